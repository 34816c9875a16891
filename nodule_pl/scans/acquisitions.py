"""Telling apart passes over one part of the body that a scanner put in one series."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from nodule_pl.scans.dicom_headers import Slice

# Fewer slices than this are a reference image or a repeat, and no volume.
MIN_SLICES = 3
# More groups than this are the steps of one pass, or numbers in no order.
MAX_PASSES = 4
OVERLAP_SHARE = 0.5

Stack = list[Slice]


def split_acquisitions(stack: Stack) -> list[Stack]:
    """`stack` is in order of depth, and so is each part of it. Passes that only adjoin are one."""
    for groups in _groupings(stack):
        if max(map(len, groups)) >= MIN_SLICES and len(passes := _layered(groups)) > 1:
            ordered = (sorted(slices, key=lambda image: image.depth_mm) for slices in passes)
            return [part for slices in ordered for part in split_acquisitions(slices)]
    return [stack]


def _groupings(stack: Stack) -> Iterator[list[Stack]]:
    for clue in range(len(stack[0].acquisition)):
        by_value = defaultdict(list)
        for image in stack:
            by_value[image.acquisition[clue]].append(image)
        yield [by_value[value] for value in sorted(by_value, key=lambda text: (len(text), text))]
    if all(image.number is not None for image in stack):
        for groups in (_by_restarted_numbers(stack), _by_runs_of_numbers(stack)):
            if len(groups) <= MAX_PASSES and min(map(len, groups)) >= MIN_SLICES:
                yield groups


def _by_restarted_numbers(stack: Stack) -> list[Stack]:
    """Each pass counts from the same number, at different positions."""
    seen, groups = Counter[int | None](), defaultdict(list)
    for image in stack:
        groups[seen[image.number]].append(image)
        seen[image.number] += 1
    # At the same positions nothing says which slice belongs to which pass.
    told_apart = len(_positions(stack)) == len(stack)
    return list(groups.values()) if told_apart else [stack]


def _by_runs_of_numbers(stack: Stack) -> list[Stack]:
    """The numbers go on, and the table turns back."""
    numbered = sorted(stack, key=lambda image: image.number or 0)
    runs = [numbered[:1]]
    for previous, image in pairwise(numbered):
        run = runs[-1]
        if (image.depth_mm - previous.depth_mm) * (previous.depth_mm - run[0].depth_mm) < 0:
            runs.append([])
        runs[-1].append(image)
    return runs if len({image.number for image in stack}) == len(stack) else [stack]


def _layered(groups: list[Stack]) -> list[Stack]:
    """Each group joins the first pass that has not yet covered its stretch of the body."""
    # The many steps of one pass may overlap a little.
    share = OVERLAP_SHARE if len(groups) > MAX_PASSES else 0
    passes: list[list[Stack]] = []
    for group in groups:
        free = (
            members
            for members in passes
            if not any(_interleaved(group, member, share) for member in members)
        )
        if (members := next(free, None)) is None:
            passes.append(members := [])
        members.append(group)
    return [[image for group in members for image in group] for members in passes]


def _interleaved(stack: Stack, other: Stack, share: float) -> bool:
    if (shorter := min(len(stack), len(other))) < MIN_SLICES:
        return False
    # Slabs that repeat a few positions where they meet still make one evenly spaced volume.
    if _positions(stack) & _positions(other):
        share = OVERLAP_SHARE
    return min(_within(stack, other), _within(other, stack)) >= max(2, share * shorter)


def _positions(stack: Stack) -> set[float]:
    return {round(image.depth_mm, 2) for image in stack}


def _within(stack: Stack, other: Stack) -> int:
    depths = [image.depth_mm for image in other]
    low, high = min(depths), max(depths)
    return sum(low <= image.depth_mm <= high for image in stack)
