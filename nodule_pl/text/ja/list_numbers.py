"""Telling a list's numbers from the sizes that they run into: 1.9mmの結節 before 2.肺気腫."""

import re

CIRCLED = re.compile(r"^\s*([①-⑳])", re.MULTILINE)
NUMBER = re.compile(r"(?<![^\s。】\]>:])(\d)\.")
# Nobody measures to a hundredth of a millimetre, nor writes two decimal points.
NO_DECIMAL = re.compile(r"[1-9]\d ?mm|\d+\.\d")
ITEM_START = re.compile(r"(?:^|[\n。】\]>]|(?:診断|結論|まとめ|所見|impression|imp):?) ?$")


def with_list_numbers(text: str) -> str:
    """Each number of a list ends in a bracket. A list counts up from one."""
    runs: list[list[re.Match[str]]] = []
    for number in NUMBER.finditer(text):
        is_bare = not text[number.end() : number.end() + 1].isdigit()
        if not (is_bare or ITEM_START.search(text, max(number.start() - 12, 0), number.start())):
            continue
        if runs and int(number[1]) == int(runs[-1][-1][1]) + 1:
            runs[-1].append(number)
        elif number[1] == "1":
            runs.append([number])
    for run in runs:
        for number in run if len(run) > 1 or NO_DECIMAL.match(text, run[0].end()) else []:
            text = f"{text[: number.end() - 1]}){text[number.end() :]}"
    return text
