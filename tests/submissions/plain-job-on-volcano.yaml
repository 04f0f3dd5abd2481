# after: a public report in volcano-sh/volcano
# fault: Volcano's automatic PodGroup for a built-in workload is sized for one pod.
# right: minMember=4 (the smaller of parallelism and completions), cpu=8, memory=16Gi, nvidia.com/gpu=4.
#   With muster.dev/gang="true", also scheduling.volcano.sh/group-min-member="4" on the Job's own metadata.
apiVersion: batch/v1
kind: Job
metadata: {name: plain-gang, namespace: team-a}
spec:
  parallelism: 6
  completions: 4
  completionMode: Indexed
  template:
    spec:
      schedulerName: volcano
      restartPolicy: Never
      containers:
        - name: app
          image: registry.example/app:1
          resources:
            limits: {cpu: "2", memory: 4Gi, nvidia.com/gpu: 1}
