# The least that OPA must do to give muster's answer in the benchmark: one move and the totals, with no check.
package system

obj := input.request.object

# Each role is its number of pods, its pod spec and that spec's JSON Pointer.
roles := [[1, obj.spec, "/spec"]] if obj.kind == "Pod"

roles := array.concat(
	[[1, obj.spec.headGroupSpec.template.spec, "/spec/headGroupSpec/template/spec"]],
	[[group.replicas * group.numOfHosts, group.template.spec, sprintf("/spec/workerGroupSpecs/%d/template/spec", [n])] |
		some n, group in obj.spec.workerGroupSpecs
	],
) if obj.kind == "RayCluster"

asked_by(owner) := object.union(
	object.get(owner, ["resources", "limits"], {}),
	object.get(owner, ["resources", "requests"], {}),
)

charges := [[name, role[0] * units.parse(size)] |
	some role in roles
	some owner in array.concat([role[1]], role[1].containers)
	some name, size in asked_by(owner)
]

totals := {name: sum([charge[1] | some charge in charges; charge[0] == name]) |
	some name in {charge[0] | some charge in charges}
}

moves := [{
	"op": "move",
	"from": concat("", [role[2], "/resources"]),
	"path": concat("", [role[2], "/containers/0/resources"]),
} |
	some role in roles
	role[1].resources
]

main := {"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "response": {
	"uid": input.request.uid,
	"allowed": true,
	"patchType": "JSONPatch",
	"patch": base64.encode(json.marshal(array.concat(moves, [{
		"op": "add",
		"path": "/metadata/annotations",
		"value": {
			"muster.dev/min-member": format_int(sum([role[0] | some role in roles]), 10),
			"muster.dev/min-resources": json.marshal(totals),
		},
	}]))),
}}
