"""Telling a list's numbers from the sizes that they run into: 1.9mmの結節 before 2.肺気腫."""

import re

# One that a particle follows, as in ①は増大, points back to an item.
CIRCLED = re.compile(r"([①-⑳])(?<![^\s。:：】][①-⑳])(?![ぁ-ん①-⑳、,])")
NUMBER = re.compile(r"([0-9])\.(?<![^\s。】\]>:]\d\.)")
# Nobody measures to a hundredth of a millimetre, nor writes two decimal points.
NO_DECIMAL = re.compile(r"[1-9]\d ?mm|\d+\.\d")
ITEM_START = re.compile(r"(?:^|[\n。】\]>]|(?:診断|結論|まとめ|所見|impression|imp):?) ?$")


def without_circles(text: str) -> str:
    """Folding would leave a bare digit."""
    return CIRCLED.sub(lambda number: _as_item(number[1], text[: number.start()]), text)


def with_list_numbers(text: str) -> str:
    """Each number of a list ends in a bracket, and starts a sentence."""
    for run in reversed(_runs(text)):
        for number in reversed(run) if len(run) > 1 or NO_DECIMAL.match(text, run[0].end()) else []:
            before = text[: number.start()]
            text = before + _as_item(number[1], before) + text[number.end() :]
    return text


def _runs(text: str) -> list[list[re.Match[str]]]:
    """A list counts up from one."""
    runs: list[list[re.Match[str]]] = []
    for number in NUMBER.finditer(text):
        goes_on = runs and int(number[1]) == int(runs[-1][-1][1]) + 1
        is_in_line = (
            goes_on and len(runs[-1]) > 1 and "\n" not in text[runs[-1][0].end() : number.start()]
        )
        is_bare = not text[number.end() : number.end() + 1].isdigit()
        if (
            is_bare
            or is_in_line
            or ITEM_START.search(text, max(number.start() - 12, 0), number.start())
        ):
            if goes_on:
                runs[-1].append(number)
            elif number[1] == "1":
                runs.append([number])
    return runs


def _as_item(number: str, before: str) -> str:
    return f"{number})" if ITEM_START.search(before[-12:]) else f"。{number})"
