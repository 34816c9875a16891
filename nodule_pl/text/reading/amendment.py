"""One sentence of an addendum: what it takes back, and what it puts in its place."""

from dataclasses import dataclass, replace
from functools import cached_property

from nodule_pl.places import Place, find_place, find_size_mm
from nodule_pl.text.reading.change import change_in
from nodule_pl.text.reading.description import Description
from nodule_pl.text.reading.grammar import About, Clause, Grammar, Stance
from nodule_pl.text.reading.measurements import Measurements, measure
from nodule_pl.text.reading.sentence import clauses_of
from nodule_pl.text.reading.statements import CONCERNS, TERMS, terms_in

# A margin that turns out to be one of these was not the other.
OPPOSITES = {"spiculated": ["smooth"], "smooth": ["spiculated"]}
# A part is added to what was said of the whole.
PARTS = {"solid_part", "glass_part", "dense_part"}


@dataclass(frozen=True)
class Amendment:
    """One sentence of an addendum. It `corrects` if it, or its heading, says that it does."""

    number: int
    sentence: str
    corrects: bool
    grammar: Grammar

    @cached_property
    def masked(self) -> str:
        """With § for each place, size and image, and ¶ for each term, as its patterns expect."""
        lexicon = self.grammar.lexicon
        text = lexicon.masked(self.sentence, "¶", "any_term")
        return lexicon.masked(text, "§", "size", "listed_image", "listed_place")

    @cached_property
    def wrong(self) -> str:
        """The words that it takes back: the left of "right, not left"."""
        taken_back = self.grammar.lexicon["taken_back"].finditer(self.masked)
        return "; ".join(self.sentence[slice(*words.span())] for words in taken_back)

    @cached_property
    def right(self) -> str:
        text = self.sentence
        for words in [*self.grammar.lexicon["taken_back"].finditer(self.masked)][::-1]:
            text = f"{text[: words.start()]} {text[words.end() :]}"
        return text.strip()

    @cached_property
    def clauses(self) -> list[Clause]:
        """Those that may be about the lesion."""
        clauses = clauses_of(self.right, self.grammar)
        return [clause for clause in clauses if not clause.in_organ or clause.in_lung]

    def target(self, lesions: list[Description], topic: Description | None) -> Description | None:
        """The lesion that it amends, unless it adds one or is about something else."""
        lexicon = self.grammar.lexicon
        named = next((clause for clause in self.clauses if clause.about is About.LESION), None)
        if not lesions or (lexicon.finds("addition", self.sentence) and not self.wrong):
            return None
        is_in_a_lobe = any(place.lobe for place in self._places(self.right))
        if lexicon.finds("other_finding", self.sentence) and not (
            named or is_in_a_lobe or self.retracts
        ):
            return None
        if not (self.wrong or self.retracts or self._tells_something()):
            return None
        if not (self.wrong or self.corrects or self._restates(named, lesions)):
            return None
        best = max(lesions, key=lambda it: (self._fit(it), it is topic, it.size_mm or 0))
        if self.retracts:
            return None if best.place.conflicts_with(find_place(self.sentence)) else best
        is_reworded = self.wrong or lexicon.finds("outright_correction", self.sentence)
        if is_reworded or not (named and named.introduces and named.place):
            return best
        is_another_size = find_size_mm(named.text) not in (None, best.size_mm) and not self.corrects
        return None if is_another_size or self._fit(best) <= 0 else best

    @cached_property
    def retracts(self) -> bool:
        """As when the nodule turns out to be a vessel, or to lie outside the lung."""
        lexicon = self.grammar.lexicon
        if lexicon.finds("no_lesion_after_all", self.masked):
            return True
        if lexicon.finds("any_term", self.sentence) or lexicon.finds("addition", self.sentence):
            return False
        kinds = {clause.about for clause in self.clauses if not clause.gone}
        is_denied = About.NO_LESION in kinds or any(clause.gone for clause in self.clauses)
        return is_denied and About.LESION not in kinds

    def apply_to(self, lesion: Description, others: list[Description]) -> None:
        self._move(lesion, others)
        self._remeasure(lesion)
        lesion.overruled_at = lesion.overruled_at or len(lesion.clauses)
        lesion.overruled |= {name for name in TERMS if self.grammar.lexicon.finds(name, self.wrong)}
        own = [clause for clause in self.clauses if clause.about is not About.OTHER or self.wrong]
        parts = [part for clause in own for part in clause.parts]
        for term in (term for part in parts for term in terms_in(part, "", self.grammar)):
            if term.stance is Stance.DENIED or term.name not in PARTS:
                lesion.overruled |= _rivals(term.name, term.stance)
        lesion.clauses += [(self.number, part) for part in parts or [""]]

    def _move(self, lesion: Description, others: list[Description]) -> None:
        """A place at which another lesion lies may only name that one."""
        taken = [] if self.wrong else [replace(other.place, segment=None) for other in others]
        before = lesion.place
        places = [place for place in self._places(self.right) if place not in taken]
        # In "typed as upper instead of lower", the place that it does not have is the right one.
        is_turned = places and not any(map(before.conflicts_with, places))
        for stated in self._places(self.wrong) if is_turned and self.wrong else places:
            is_elsewhere = before.conflicts_with(stated)
            lesion.place = (
                _moved(lesion.place, stated) if is_elsewhere else lesion.place.completed_by(stated)
            )
        if self.grammar.lexicon.finds("sides_swapped", self.sentence) and not lesion.overruled_at:
            lesion.place = before.opposite()

    def _tells_something(self) -> bool:
        """As a note that the ward was telephoned does not."""
        lexicon, text = self.grammar.lexicon, self.right
        is_measured = measure(text, lexicon) != Measurements() or find_size_mm(text)
        is_described = lexicon.finds("any_term", text) or change_in(text, self.grammar)
        return bool(
            is_measured or is_described or find_place(text) or lexicon.finds("sides_swapped", text)
        )

    def _restates(self, named: Clause | None, lesions: list[Description]) -> bool:
        if named is None:
            has_term = self.grammar.lexicon.finds("any_term", self.right)
            return self.retracts or any(
                it.about is About.SAME or (has_term and not it.place) for it in self.clauses
            )
        is_unplaced = not (named.place or find_size_mm(named.text) or named.several)
        is_known = named.refers_back or is_unplaced or any(self._fit(it) > 0 for it in lesions)
        return is_known and not (named.another or named.member)

    def _places(self, text: str) -> list[Place]:
        details = self.grammar.lexicon["listed_place"].finditer(text)
        return [place for words in details if (place := find_place(words[0]))]

    def _fit(self, lesion: Description) -> int:
        """How much of what the sentence names the lesion already has."""
        lexicon, fit = self.grammar.lexicon, 0
        for text, worth in ((self.wrong, 2), (self.right, 1)):
            places = self._places(text)
            fit += worth * max((_shared(lesion.place, place) for place in places), default=0)
            fit += worth * 2 * (lesion.size_mm in map(find_size_mm, lexicon["size"].findall(text)))
        terms = lexicon.words("any_term", self.wrong) & lexicon.words("any_term", lesion.text)
        return fit + bool(terms)

    def _remeasure(self, lesion: Description) -> None:
        """Where it gives two sizes, the one that the lesion does not have is the new one."""
        lexicon = self.grammar.lexicon
        text = "; ".join(clause.text for clause in self.clauses)
        fresh = lexicon["size"].sub(
            lambda size: " " if find_size_mm(size[0]) == lesion.size_mm else size[0], text
        )
        earlier = next(filter(None, (clause.previous_size_mm for clause in self.clauses)), None)
        measured = measure(fresh, lexicon)
        if lexicon.finds("of_the_last_study", self.sentence) and not (self.wrong or earlier):
            earlier, measured = measured.size_mm, Measurements()  # It only compares.
        if not (self.wrong and earlier == lesion.size_mm):
            measured = replace(measured, previous_size_mm=earlier)
        lesion.measured = measured.completed_by(lesion.measured)


def _shared(place: Place, other: Place) -> int:
    parts = zip(vars(place).values(), vars(other).values(), strict=True)
    return 0 if place.conflicts_with(other) else sum(bool(a) and a == b for a, b in parts)


def _moved(place: Place, stated: Place) -> Place:
    """What the correction does not mention stays, if it still can."""
    lobe = stated.lobe or place.lobe
    side = stated.side or place.side
    lobe = None if (side, lobe) == ("left", "middle") else lobe
    return Place(side, lobe, stated.segment or (place.segment if lobe == place.lobe else None))


def _rivals(name: str, stance: Stance) -> set[str]:
    """The earlier terms that this one overrules."""
    if stance is not Stance.AFFIRMED:
        return {name, "part_solid"} if name == "solid_part" else {name}
    alike = {other for other in TERMS if CONCERNS[other] == CONCERNS[name]}
    return alike | {*OPPOSITES.get(name, [])}
