"""A scored nodule in words, for a viewer to show."""

from math import isnan

from nodule_pl.detection.nodule import Nodule

RESEARCH_ONLY = "For research only. Not for diagnosis."


def caution(nodule: Nodule) -> str:
    return "" if nodule.status.is_ok else str(nodule.status)


def describe(nodule: Nodule, notes: list[str]) -> str:
    """A viewer's label may be cut short, so the size and any caution come first."""
    facts = [f"{nodule.diameter_mm:.1f} mm", caution(nodule)]
    if not isnan(nodule.probability):
        facts.append(f"nodule probability {nodule.probability:.2f}")
    facts += [
        f"{name} {score:.2f}{' (present)' if nodule.calls.get(name) else ''}"
        for name, score in sorted(nodule.scores.items(), key=lambda item: -item[1])
    ]
    return " ".join([f"{', '.join(filter(None, facts))}.", RESEARCH_ONLY, *notes])
