"""Parting a list's number from the size that follows it: item 2 of "2.15 mm nodule"."""

import re

ITEM = re.compile(r"[1-9](?:(?<![^\n].)|(?<=[a-z)][.:;] .)|(?<=[A-Z)][.:] .))\.")
# After the item's full stop: what could be the rest of a decimal, and its unit.
DECIMAL = re.compile(r"\d+(?!\d|\.\d)(?:(?: ?[x×] ?[\d.]+)*[ -]?(?P<mm>mm))?", re.IGNORECASE)


def with_spaced_numbers(text: str) -> str:
    """The other items' numbers tell whether "2.15" is one."""
    items = [*ITEM.finditer(text)]
    for at, item in reversed([*enumerate(items)] if len(items) > 1 else []):
        if not text.startswith(" ", item.end()) and _is_a_number(at, items):
            text = f"{text[: item.end()]} {text[item.end() :]}"
    return text


def _is_a_number(at: int, items: list[re.Match[str]]) -> bool:
    text, number = items[at].string, int(items[at][0][0])
    if not DECIMAL.match(text, items[at].end()):
        return True
    first = at - number + 1
    run = []
    for expected, item in enumerate(items[first:] if first >= 0 else [], 1):
        if int(item[0][0]) != expected:
            break
        run.append(item)
    if len(run) < max(number, 2):
        return False
    decimals = [DECIMAL.match(text, item.end()) for item in run]
    is_tight = any(
        not (decimal or text.startswith(" ", item.end()))
        for item, decimal in zip(run, decimals, strict=True)
    )
    follower = items[at + 1 : at + 2] if len(run) == number else []
    if any(item[0] == items[at][0] for item in follower):
        return False
    # No report measures a lesion of 1.45 mm, and then one of 2.18 mm.
    are_too_small = all(decimal and decimal["mm"] for decimal in decimals[:2])
    is_in_mm = (own := decimals[number - 1]) and own["mm"]
    return (
        is_tight or are_too_small or bool((is_in_mm or number > 1) and not all(decimals[number:]))
    )
