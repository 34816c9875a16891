"""One line of the check's table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    what: str
    found: str
    wanted: str
    passed: bool

    @classmethod
    def at_most(cls, what, value, limit):
        """NaN fails."""
        return cls(what, f"{value:.2g}", f"at most {limit:g}", bool(value <= limit))
