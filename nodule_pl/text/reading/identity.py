"""Whether a clause names a lesion that the report has named before."""

from typing import NamedTuple

from nodule_pl.text.labeller import NEW
from nodule_pl.text.reading.change import change_in, change_of
from nodule_pl.text.reading.description import Description
from nodule_pl.text.reading.grammar import Clause
from nodule_pl.text.reading.measurements import measure
from nodule_pl.text.reading.roster import Roster
from nodule_pl.text.reading.sections import Passage

REMEMBERED_LESIONS, MASS_MM = 40, 30
VIEWS = ["another_view", "radiograph"]
# Two sizes are one lesion's if they differ by less than this share, as after rounding.
SAME_SIZE_SHARE = 0.1


class Naming(NamedTuple):
    """A clause that names a lesion, and the lesion that it would be if it were new."""

    clause: Clause
    named: Description
    roster: Roster

    @classmethod
    def of(cls, clause: Clause, passage: Passage, roster: Roster) -> "Naming":
        finds = roster.lexicon.finds
        named = Description(
            clause.noun,
            clause.place,
            measure(clause.text, roster.lexicon),
            number=clause.number,
            several=clause.several,
            another=bool(roster.named) and (clause.another or finds("opposite_side", clause.text)),
            first_named=passage.number,
            refers_back=clause.refers_back,
            only_summed_up=roster.summarising and any(not it.only_summed_up for it in roster.named),
            context=(clause.text, passage.text),
        )
        return cls(clause, named, roster)

    def best_known(self) -> Description | None:
        """Of those in the same place, the one that fits best, and else the topic or the first."""
        named, lexicon = self.named, self.roster.lexicon

        def fit(lesion: Description) -> tuple[bool, ...]:
            terms = lexicon.words("any_term", self.clause.text)
            return (
                bool(named.number) and named.number == lesion.number,
                same_size(named, lesion),
                bool(named.place.lobe) and named.place.lobe == lesion.place.lobe,
                not lesion.another and lexicon.finds("main_lesion", self.clause.text),
                named.several == lesion.several,
                not lexicon.words("any_term", lesion.opening_words).isdisjoint(terms),
                named.noun == lesion.noun,
                lesion is self.roster.topic,
            )

        known = [*filter(self._may_be, self.roster.lesions[-REMEMBERED_LESIONS:])]
        return max(known, key=fit) if len(known) > 1 else next(iter(known), None)

    def is_again(self, known: Description) -> bool:
        clause, named = self.clause, self.named
        if known is self.roster.group and (clause.member or known.members):
            return False
        if self.outdoes(known) or (known.is_past and not named.another):
            return True
        if named.size_mm and known.size_mm and not same_size(named, known):
            is_in_hand = self.roster.topic in (known, None) and len(self.roster.lesions) == 1
            return (
                clause.refers_back
                and not clause.another
                and (is_in_hand or known is self.roster.topic)
            )
        if self._is_on_another_image(known) and not clause.refers_back:
            return False
        if named.number and (
            named.number == known.number or not (named.size_mm or named.place or known.number)
        ):
            return True
        if self._has_another_change(known):
            return False
        # An impression's "smaller RUL nodule" is smaller than it was.
        is_there = named.place.lobe and named.place.lobe == known.place.lobe and not named.size_mm
        is_summed_up = same_size(named, known) or (is_there and known not in self.roster.recalled)
        if named.another and not (self.roster.summarising and is_summed_up):
            return False
        if not (named.noun or known.several or known.size_mm or known.place.lobe):
            # A form gives the place and size on a later line, and so does a list.
            is_a_title = known is self.roster.group and known.first_named < named.first_named
            return not (is_a_title and named.size_mm and named.place)
        if clause.member and not known.several and known.place.lobe:
            return self.roster.summarising or clause.refers_back or same_size(named, known)
        if named.several != known.several or not (named.noun or clause.refers_back):
            return (clause.refers_back and known.several) or same_size(named, known)
        if clause.refers_back or not clause.introduces:
            return True
        return self._is_introduced_again(known)

    def _view(self, lesion: Description) -> str:
        """The entry that knows the window or the modality on which it was first seen."""
        finds = self.roster.lexicon.finds
        return next((view for text in lesion.context for view in VIEWS if finds(view, text)), "")

    def outdoes(self, known: Description) -> bool:
        """CT places and measures better than the radiograph that first showed the lesion."""
        named = self.named
        if named.another or not self.roster.lexicon.finds("radiograph", known.context[-1]):
            return False
        is_later = named.first_named > known.last_sentence or self._view(named) == "another_view"
        is_first_on_ct = self._view(known) == "radiograph" != self._view(named) and is_later
        return is_first_on_ct and (named.several or not known.several)

    def _may_be(self, lesion: Description) -> bool:
        if (
            self.clause.member
            and self.clause.member[0]
            and lesion.listed_in == self.named.first_named
        ):
            return False
        if self.outdoes(lesion):
            return len({self.named.place.side, lesion.place.side} - {None}) < 2
        return not lesion.place.conflicts_with(self.named.place)

    def _is_introduced_again(self, known: Description) -> bool:
        clause, named = self.clause, self.named
        are_masses = all(self.roster.lexicon.finds("large", it.noun) for it in (named, known))
        is_vague = are_masses or (clause.vague and not clause.in_lung)
        if same_size(named, known) or (is_vague and not (named.place or named.size_mm)):
            return True
        is_there = named.place.side == known.place.side
        if are_masses and named.place.lobe == known.place.lobe:
            return True
        is_on_another_view = self._view(named) or (not known.size_mm and self._view(known))
        is_later = named.first_named > known.first_named
        if is_on_another_view and is_later and (is_there or not (named.place and known.place)):
            return True
        if self._is_of_another_kind(known):
            return False
        # An impression, with or without its heading, restates what lies some way back.
        restates = self.roster.summarising or self.named.first_named - known.last_sentence > 1
        only_announced = not known.size_mm and (not known.place or named.size_mm is not None)
        return (restates and (self.roster.summarising or is_there)) or only_announced

    def _has_another_change(self, known: Description) -> bool:
        """As a new nodule beside an old one has, or one that grew among others that did not."""
        grammar, named = self.roster.grammar, self.named
        change = self.clause.change or change_in(self.clause.text, grammar)
        is_singled_out = (named.size_mm or named.place.lobe) and not (known.size_mm or known.place)
        if not (change == NEW or (change and is_singled_out)):
            return False
        return change_of(known, grammar) not in (change, "")

    def _is_of_another_kind(self, known: Description) -> bool:
        """A calcified granuloma is not the mass in the same lobe."""
        lexicon, clause = self.roster.lexicon, self.clause
        distinct, calcified = lexicon["distinct"].search, lexicon["calcification"].search
        differs = bool(distinct(clause.noun)) != bool(distinct(known.noun))
        is_newly_calcified = calcified(clause.text) and not calcified(known.text)
        differs |= lexicon.finds("small", clause.text) and (known.size_mm or 0) > MASS_MM
        return bool((differs or is_newly_calcified) and (known.place or known.size_mm))

    def _is_on_another_image(self, known: Description) -> bool:
        """Of the same series, and with a size of its own."""
        now, then = self.named.measured, known.measured
        pairs = [(now.size_mm, then.size_mm), (now.image_number, then.image_number)]
        is_same_series = now.series_number == then.series_number
        return is_same_series and all(a and b and a != b for a, b in pairs)


def same_size(one: Description, other: Description) -> bool:
    if not (one.size_mm and other.size_mm):
        return False
    return abs(one.size_mm - other.size_mm) < SAME_SIZE_SHARE * max(one.size_mm, other.size_mm)
