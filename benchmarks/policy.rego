# The same move and the same totals as muster, for the objects in objects.py. It checks nothing,
# and knows nothing of init containers, updates, quotas or nodes, all of which muster looks at.
package system

obj := input.request.object

main := {
	"apiVersion": "admission.k8s.io/v1",
	"kind": "AdmissionReview",
	"response": {
		"uid": input.request.uid,
		"allowed": true,
		"patchType": "JSONPatch",
		"patch": base64.encode(json.marshal(array.concat(moves, [annotate]))),
		"warnings": ["resources were moved from the pod to its first container"],
	},
}

pod_sets := [{"path": "/spec", "spec": obj.spec, "count": 1}] if obj.kind == "Pod"

pod_sets := array.concat([head], workers) if obj.kind == "RayCluster"

head := {"path": "/spec/headGroupSpec/template/spec", "spec": obj.spec.headGroupSpec.template.spec, "count": 1}

workers := [{
	"path": sprintf("/spec/workerGroupSpecs/%d/template/spec", [i]),
	"spec": group.template.spec,
	"count": min([max([group.replicas, group.minReplicas]), group.maxReplicas]) * group.numOfHosts,
} |
	some i, group in obj.spec.workerGroupSpecs
]

merged(spec) := object.union(object.get(spec, "resources", {}), spec.containers[0].resources)

moves := [operation |
	some pods in pod_sets
	pods.spec.resources
	some operation in [
		{"op": "add", "path": concat("", [pods.path, "/containers/0/resources"]), "value": merged(pods.spec)},
		{"op": "remove", "path": concat("", [pods.path, "/resources"])},
	]
]

requests(spec) := {name: sum([units.parse(asked[name]) | some asked in all]) | some name in names} if {
	others := [container.resources | some i, container in spec.containers; i > 0]
	all := [object.union(r.limits, r.requests) | some r in array.concat([merged(spec)], others)]
	names := {name | some asked in all; some name, _ in asked}
}

shapes := [{"count": pods.count, "resources": requests(pods.spec)} | some pods in pod_sets]

totals := {name: sum([amount | some shape in shapes; amount := shape.count * shape.resources[name]]) |
	some name in {name | some shape in shapes; some name, _ in shape.resources}
}

annotate := {"op": "add", "path": "/metadata/annotations", "value": {
	"muster.dev/min-member": format_int(sum([pods.count | some pods in pod_sets]), 10),
	"muster.dev/min-resources": json.marshal(totals),
	"muster.dev/shapes": json.marshal(shapes),
}}
