"""Giving a rule a bug."""

from dataclasses import replace

from webhook.catalog import CHECKS, REPAIRS
from webhook.engine import checks, steps

SECRET = "s3cret"


def break_rule(monkeypatch, rule_id):
    """It does its work, and then raises an error that quotes a secret."""

    def with_bug(rule):
        def run(given):
            if rule.when(given):
                list(rule.run(given) or [])
            raise KeyError(SECRET)

        return replace(rule, run=run, when=lambda given: True)

    def wire_with_bug(*args, wire=steps.wire):
        wire(*args)
        raise KeyError(SECRET)

    if rule_id in REPAIRS:
        monkeypatch.setitem(REPAIRS, rule_id, with_bug(REPAIRS[rule_id]))
    elif rule_id == "gang-wiring":
        monkeypatch.setattr(steps, "wire", wire_with_bug)
    else:
        monkeypatch.setattr(checks, "CHECKS", [with_bug(c) if c.id == rule_id else c for c in CHECKS])
