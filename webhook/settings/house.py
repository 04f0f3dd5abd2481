"""The keys `houseRules` and `exceptions`."""

from datetime import date

from webhook.catalog import CAUSES, RULES
from webhook.config import Exemption, SettingsError
from webhook.fields import Object, quoted
from webhook.house.language import Mistake
from webhook.house.rules import RuleBook, house_rule
from webhook.settings.mistakes import hint

# Findings and warnings go by these too.
_RESERVED = ("too-large", "unfinished", "would-wait")


def house_rules(entries: list[Object]) -> RuleBook | None:
    rules, taken = [], {*RULES, *CAUSES, *_RESERVED}
    for position, entry in enumerate(entries):
        where = f"houseRules[{position}] ({entry['id']})"
        if entry["id"] in taken:
            raise SettingsError(f"{where}: that id is taken; choose another")
        taken.add(entry["id"])
        try:
            rules.append(house_rule(entry["id"], entry["when"], entry["message"]))
        except Mistake as mistake:
            raise SettingsError(f"{where}: when: {mistake}") from None
    try:
        return RuleBook(rules) if rules else None
    except RuntimeError:
        raise SettingsError("houseRules: taken together they are too long or too deep for CEL") from None


def exceptions(entries: list[Object], rules: list[str]) -> tuple[Exemption, ...]:
    return tuple(
        _exception(entry, f"exceptions[{position}]", rules) for position, entry in enumerate(entries)
    )


def _exception(entry: Object, where: str, rules: list[str]) -> Exemption:
    if entry["rule"] not in rules:
        raise SettingsError(
            f"{where}.rule: there is no rule {quoted(entry['rule'])}; {hint(entry['rule'], rules)}"
        )
    try:
        # Another reader of YAML may have made a date of it.
        until = date.fromisoformat(str(entry["until"]))
    except ValueError:
        raise SettingsError(
            f"{where}.until: {quoted(entry['until'])} is not a day such as 2027-02-01"
        ) from None
    reason = " ".join(entry["reason"].split())
    return Exemption(entry["rule"], entry["namespace"], entry.get("name", "*"), until, reason)
