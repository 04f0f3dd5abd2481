- id: muster-check
  name: muster check
  description: Find misplaced resources, and workloads that could never run.
  # The files of one commit are no cluster, and some are templates or no manifests.
  entry: muster check --as-folder
  language: python
  types_or: [yaml, json]
  # One run, so that a kustomization's files are seen together.
  require_serial: true
- id: muster-fix
  name: muster fix
  description: Repair misplaced resources in place.
  entry: muster fix --in-place --as-folder
  language: python
  types_or: [yaml, json]
  require_serial: true
