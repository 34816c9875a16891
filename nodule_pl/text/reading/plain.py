"""A report's text with parts taken out or rewritten, which still knows where each part was."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from nodule_pl.text.labeller import Span


@dataclass(frozen=True)
class PlainText:
    """`origins` gives each character's place in the text as it was written, and then its end."""

    text: str
    origins: Sequence[int]

    def as_written(self, spans: list[Span]) -> list[Span]:
        origins, last = self.origins, len(self.text)
        if isinstance(origins, range) and all(end <= last for _, end in spans[-1:]):
            return spans  # Nothing was taken out.
        return [
            (origins[start], origins[min(end, last) - 1] + 1)
            if start < min(end, last)
            else (origins[min(start, last)],) * 2
            for start, end in spans
        ]

    def replacing(
        self, pattern: str | re.Pattern[str], by: Callable[[re.Match[str]], str]
    ) -> "PlainText":
        pieces, origins, at = [], list[int](), 0
        for found in re.finditer(pattern, self.text):
            replacement = by(found)
            pieces += [self.text[at : found.start()], replacement]
            origins += self.origins[at : found.start()]
            # A replacement is lined up with the end of what it replaces.
            first = found.end() - len(replacement)
            origins += (
                self.origins[max(place, found.start())] for place in range(first, found.end())
            )
            at = found.end()
        if not pieces:
            return self
        return PlainText("".join(pieces) + self.text[at:], [*origins, *self.origins[at:]])
