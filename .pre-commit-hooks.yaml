- id: muster-check
  name: muster check
  description: Find misplaced resources, and workloads that could never run.
  entry: muster check
  language: python
  types_or: [yaml, json]
  # Helm templates are not YAML until they are rendered.
  exclude: (^|/)templates/
  # One run, so that a quota or a runtime in one file counts for the others.
  require_serial: true
- id: muster-fix
  name: muster fix
  description: Repair misplaced resources in place.
  entry: muster fix --in-place
  language: python
  types_or: [yaml, json]
  exclude: (^|/)templates/
  require_serial: true
