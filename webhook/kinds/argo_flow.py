"""A workflow's steps, DAGs and loops, from its entrypoint on."""

import re

from webhook import records
from webhook.fields import Object, Path, as_int, as_list, as_map, as_text, brief, get, maps_in
from webhook.kinds.flow import Flow, Step
from webhook.kinds.layers import by_name
from webhook.kinds.pod_set import UNBOUNDED, PodSet
from webhook.kinds.reader import whole_number
from webhook.kinds.workload import Workload
from webhook.pacing import count_work

_DEEPEST = 50
_PARAMETER = re.compile(r"\{\{\s*workflow\.parameters\.([\w-]+)\s*\}\}")
_TASK = re.compile(r"(?<![\w.-])[a-zA-Z0-9][-a-zA-Z0-9]*")


def read_flow(workload: Workload, at: Path, unread: list[str]) -> Flow:
    """`at` leads to the workflow's spec. The parts that cannot be followed are added to `unread`."""
    return _Reading(workload, at, unread).whole()


class _Reading:
    def __init__(self, workload: Workload, at: Path, unread: list[str]) -> None:
        self._spec, self._unread = workload.at(at), unread
        self._templates = by_name(self._spec.get("templates"))
        self._parameters = by_name(get(self._spec, ("arguments", "parameters")))
        self._pods = {id(workload.at(each.path)): each for each in workload.pod_sets}
        self._parallelism = _limit(self._spec)
        self._read: dict[str, Flow | PodSet] = {}
        self._open: list[str] = []
        # A daemon runs on until the template that started it ends.
        self._with_daemons: set[int] = set()

    def whole(self) -> Flow:
        spec = self._spec
        if reference := as_map(spec.get("workflowTemplateRef")):
            self._unread.append(f"WorkflowTemplate {brief(reference.get('name'))}")
            return Flow()
        # A WorkflowTemplate with no entrypoint may be entered anywhere.
        names = [as_text(spec["entrypoint"])] if spec.get("entrypoint") else list(self._templates)
        hooks = dict(as_map(spec.get("hooks")))
        last = [self._called(each) for each in (hooks.pop("exit", None), {"template": spec.get("onExit")})]
        turns = [*map(self._named, names), *last]
        steps = [Step(runs, after=(1 << position) - 1) for position, runs in enumerate(turns)]
        steps += [Step(self._called(hook)) for hook in hooks.values()]
        return Flow(steps, most_pods=self._parallelism)

    def _called(self, call: object) -> Flow | PodSet:
        call = as_map(call)
        if reference := as_map(call.get("templateRef")):
            self._unread.append(f"WorkflowTemplate {brief(reference.get('name'))}")
        elif call.get("inline"):
            self._unread.append(f"the inline template of {brief(call.get('name'))}")
        elif name := as_text(call.get("template")):
            return self._named(name)
        return Flow()

    def _named(self, name: str) -> Flow | PodSet:
        if name in self._open or name not in self._templates or len(self._open) > _DEEPEST:
            self._unread.append(f"how often template {brief(name)} runs")
            return Flow()
        if name not in self._read:
            self._open.append(name)
            template = self._templates[name]
            runs = self._read[name] = self._pods.get(id(template)) or self._flow_of(template)
            self._open.pop()
            if template.get("daemon") is True:
                self._with_daemons.add(id(runs))
        return self._read[name]

    def _flow_of(self, template: Object) -> Flow:
        limits = filter(None, (_limit(template), self._parallelism))
        flow = Flow(most_steps=min(limits, default=0))
        for group in as_list(template.get("steps")):
            earlier = (1 << len(flow.steps)) - 1
            flow.steps += [self._step(call, earlier) for call in maps_in(group)]
        flow.steps += self._tasks(maps_in(get(template, ("dag", "tasks"))))
        daemons = sum(1 << n for n, step in enumerate(flow.steps) if id(step.runs) in self._with_daemons)
        if daemons:
            # Argo counts a daemon as done once it is ready.
            flow.steps, flow.most_steps = (
                [each._replace(after=each.after & ~daemons) for each in flow.steps],
                0,
            )
        return flow

    def _tasks(self, tasks: list[Object]) -> list[Step]:
        """Argo looks at a task once all that it names have ended, whatever `depends` asks of them."""
        positions = {as_text(task.get("name")): position for position, task in enumerate(tasks)}
        named = [
            [*map(as_text, as_list(task.get("dependencies"))), *_TASK.findall(as_text(task.get("depends")))]
            for task in tasks
        ]
        awaited = [{positions[name] for name in names if name in positions} for names in named]
        after, has_changed = [0] * len(tasks), True
        while has_changed:
            has_changed = False
            for position, others in enumerate(awaited):
                count_work(1 + len(others))
                before = after[position]
                for other in others:
                    after[position] |= after[other] | 1 << other
                has_changed |= after[position] != before
        return [self._step(task, ended) for task, ended in zip(tasks, after, strict=True)]

    def _step(self, call: Object, after: int) -> Step:
        runs, hooks = self._called(call), dict(as_map(call.get("hooks")))
        if hooks or call.get("onExit"):
            last = self._called(hooks.pop("exit", None) or {"template": call.get("onExit")})
            runs = Flow(
                [Step(runs), Step(last, after=1), *(Step(self._called(each)) for each in hooks.values())]
            )
        return Step(runs, self._times(call), after)

    def _times(self, call: Object) -> int:
        if items := as_list(call.get("withItems")):
            return len(items)
        if call.get("withParam"):
            given = records.decode(f'{{"items": {self._filled_in(call["withParam"])}}}').get("items")
            return len(given) if isinstance(given, list) else UNBOUNDED
        if sequence := as_map(call.get("withSequence")):
            count, start, end = (self._number(sequence.get(key, 0)) for key in ("count", "start", "end"))
            if count is None or start is None or end is None:
                return UNBOUNDED
            return count if "count" in sequence else abs(end - start) + 1
        return 1

    def _number(self, value: object) -> int | None:
        return whole_number(self._filled_in(value))

    def _filled_in(self, value: object) -> str:
        count_work(1 + len(text := str(value)) // 100)
        parameter = _PARAMETER.fullmatch(text)
        return str(get(self._parameters, (parameter[1], "value"))) if parameter else text


def _limit(fields: Object) -> int:
    return max(as_int(fields.get("parallelism")) or 0, 0)
