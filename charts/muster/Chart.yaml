apiVersion: v2
name: muster
description: An admission webhook that repairs, sizes and checks batch and ML workloads
type: application
version: 0.5.0
appVersion: "0.5.0"
# matchConditions are on by default from 1.28.
kubeVersion: ">=1.28.0-0"
