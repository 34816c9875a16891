"""Sharing out a report's clauses among the lung lesions that it describes."""

from dataclasses import dataclass, field, replace

from nodule_pl.places import Place, find_place
from nodule_pl.text.reading.description import Description
from nodule_pl.text.reading.grammar import About, Clause, Grammar
from nodule_pl.text.reading.measurements import Measurements, measure
from nodule_pl.text.reading.sections import Passage, Section
from nodule_pl.text.reading.statements import ANY_TERM

# After a mass in another organ, this many sentences are taken to be about that organ.
ORGAN_REACH = 2
FOREVER = 10**9
REMEMBERED_LESIONS = 40
# Two sizes are one lesion's if they differ by less than this share, as after rounding.
SAME_SIZE_SHARE = 0.1


@dataclass
class Tracker:
    """Follows the topic from clause to clause. It is `None` while that is not a lung lesion."""

    grammar: Grammar
    lesions: list[Description] = field(default_factory=list)
    # The clauses that went to no lesion, each with the number of its sentence.
    passed_over: list[tuple[int, Clause]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.lexicon = self.grammar.lexicon
        self.opening = Description()  # Holds what is said before any lesion is named.
        self.topic: Description | None = self.opening
        self.group: Description | None = None  # The plural whose members are being listed.
        self.other_noun = ""
        self.elsewhere_until = -1
        self.in_organ = False  # Whether an organ, and not the lung, was the last to be named.
        self.last_place = self.heading_place = Place()
        self.advising = self.summarising = self.denied_a_lesion = False

    def read(self, passage: Passage) -> None:
        place = find_place(passage.text)
        if passage.opens:
            self._enter(passage.opens)
            self.heading_place = Place(place.side) if passage.heads_a_place else Place()
        if not place.side and self.lexicon["general"].search(passage.text):
            self.advising, self.topic = True, None
        located = self.opening.size_mm and self.opening.place
        if not (self.lesions or located or self.lexicon["inside"].match(self.opening.text)):
            self.opening.clauses.clear()  # Earlier sentences were only a preamble.
        aside, count = False, len(self.lesions)
        for clause in self.grammar.clauses(passage.text):
            aside = self._follow(clause, passage.number, aside)
            if self.topic and not aside:
                self._give(clause, passage.number)
            else:
                self.passed_over.append((passage.number, clause))
        if len(self.lesions) == count + 1 and not self.lesions[-1].several:
            self._place_by_context(self.lesions[-1], place)
        self.last_place = place

    def described(self) -> list[Description]:
        """The lesions, less the headings of lists: "Solid nodules:"."""
        named = [lesion for lesion in self.lesions if not _is_heading(lesion)]
        return named or self._unnamed_lesion()

    def _place_by_context(self, lesion: Description, in_sentence: Place) -> None:
        """In "beyond the collapsed left upper lobe lies a mass", the place is another's too."""
        before = self.last_place
        is_there = self.lexicon["there"].search(lesion.text) or lesion.place.lobe == before.lobe
        for place in (
            in_sentence,
            self.heading_place,
            before if is_there and before.lobe else Place(),
        ):
            if not (lesion.place.side and lesion.place.lobe):
                lesion.place = lesion.place.completed_by(place)

    def _unnamed_lesion(self) -> list[Description]:
        """A paragraph that was cut out of a report may describe a nodule and never name it."""
        lesion = self.opening
        lesion.place = find_place(lesion.text)
        described = (lesion.place and lesion.size_mm) or self.lexicon["nodular"].search(lesion.text)
        return [lesion] if described and not self.denied_a_lesion else []

    def _enter(self, section: Section) -> None:
        self.advising = section is Section.ADVICE
        if section is Section.FINDINGS and not self.summarising:
            for lesion in self.lesions:
                lesion.precedes_findings = True
        self.summarising |= section is Section.IMPRESSION
        self.in_organ = section is Section.OTHER_ORGAN
        self.elsewhere_until = FOREVER if section is Section.OTHER_ORGAN else -1
        awaits_a_lesion = not self.lesions and section in (Section.FINDINGS, Section.LUNGS)
        self.topic, self.group = self.opening if awaits_a_lesion else None, None

    def _follow(self, clause: Clause, number: int, aside: bool) -> bool:
        """Moves the topic. Returns whether the clause is an aside, as the one before it may be."""
        if clause.in_lung and not clause.in_organ:
            self.elsewhere_until, self.in_organ = -1, False
        if clause.gone:
            self._forget(clause)
            return True
        if clause.about is About.LESION:
            lesion = self._lesion_for(clause, number)
            self.topic = lesion or self.topic
            return lesion is None
        if clause.about is About.SAME:
            self._return_to_a_lesion(clause)
            began_here = self.topic and self.topic.clauses and self.topic.clauses[-1][0] == number
            return aside and not (clause.inside and (began_here or number > self.elsewhere_until))
        self.denied_a_lesion |= clause.about is About.NO_LESION
        self.group = None if clause.about is About.NO_LESION else self.group
        if clause.about is About.OTHER:
            self.topic, self.other_noun = None, clause.noun or self.other_noun
        if clause.in_organ:
            self.in_organ = True
            reach = ORGAN_REACH if clause.about is About.OTHER and clause.noun else 0
            self.elsewhere_until = max(self.elsewhere_until, number + reach)
        return True

    def _return_to_a_lesion(self, clause: Clause) -> None:
        """A bare place turns to the lesion that lies there, and spicules can only be a lesion's."""
        if clause.place.lobe and (not self.topic or self.topic.place.conflicts_with(clause.place)):
            there = (
                lesion
                for lesion in self.lesions
                if lesion.place.lobe and not lesion.place.conflicts_with(clause.place)
            )
            self.topic = next(there, self.topic)
        elif self.topic is None and len(self.lesions) == 1 and not (self.in_organ or self.advising):
            self.topic = (
                self.lesions[0] if self.lexicon["of_a_nodule"].search(clause.text) else None
            )

    def _forget(self, clause: Clause) -> None:
        """As when "A nodule was seen in the lingula" is followed by "It has resolved"."""
        if self.topic in self.lesions and clause.about is About.SAME:
            self.lesions.remove(self.topic)
        self.topic, self.denied_a_lesion = None, True

    def _give(self, clause: Clause, number: int) -> None:
        assert self.topic is not None
        lesion, measured = self.topic, measure(clause.text, self.lexicon)
        if lesion.several and not lesion.singled_out and self._singles_out(clause):
            lesion.place, lesion.singled_out = clause.place or lesion.place, True
            lesion.measured = measured.completed_by(lesion.measured)
        elif not (lesion.several and self.summarising):
            lesion.place = lesion.place.completed_by(clause.place)
        lesion.measured = lesion.measured.completed_by(measured)
        lesion.precedes_findings = False
        if self.summarising and lesion.place.lobe and not lesion.several:
            lesion.heads_impression |= not any(one.heads_impression for one in self.lesions)
        everyone = clause.about is About.SAME and self.lexicon["all_of_them"].match(clause.text)
        for one in self.lesions if everyone and self.lesions and not lesion.several else [lesion]:
            one.clauses += [(number, part) for part in clause.parts]

    def _singles_out(self, clause: Clause) -> bool:
        return self.lexicon.finds("largest", clause.text)

    def _lesion_for(self, clause: Clause, number: int) -> Description | None:
        """A known lesion, a new one, or `None` where the clause is not about this lung."""
        named = Description(
            clause.noun,
            clause.place,
            measure(clause.text, self.lexicon),
            number=clause.number,
            several=clause.several,
            another=clause.another and bool(self.lesions),
        )
        known = self._known_lesion(named, clause.text)
        recalls = clause.refers_back and known is not None
        if self.advising and not (clause.place.side or (recalls and not self._is_general(clause))):
            return None
        is_elsewhere = number <= self.elsewhere_until or (self.in_organ and clause.vague)
        returns = recalls and clause.noun != self.other_noun and self.elsewhere_until < FOREVER
        if is_elsewhere and not (clause.in_lung or returns):
            return None
        # "The described lesions" may be anything that was described.
        is_unspecific = clause.noun == "lesion" and not (
            named.size_mm or named.place.lobe or named.another
        )
        if is_unspecific and clause.refers_back and not self.lesions:
            return None
        self.advising = False
        if self.topic and self.topic.several and not self.topic.singled_out:
            is_placed = known and known.place.lobe and known.place.lobe == named.place.lobe
            if (
                self._singles_out(clause)
                and (clause.refers_back or not clause.several)
                and not is_placed
            ):
                return self.topic
        if known and self._is_again(clause, named, known, number):
            return known
        return self._add(named, clause)

    def _is_general(self, clause: Clause) -> bool:
        return self.lexicon.finds("general", clause.text)

    def _known_lesion(self, named: Description, text: str) -> Description | None:
        """Of those in the same place, the one that fits best, and else the topic or the first."""

        terms = {*self.lexicon[ANY_TERM].findall(text)}

        def fit(lesion: Description) -> tuple[bool, ...]:
            return (
                bool(named.number) and named.number == lesion.number,
                _same_size(named, lesion),
                bool(named.place.lobe) and named.place.lobe == lesion.place.lobe,
                named.several == lesion.several,
                bool(terms & {*self.lexicon[ANY_TERM].findall(lesion.opening_words)}),
                named.noun == lesion.noun,
                lesion is self.topic,
            )

        recent = self.lesions[-REMEMBERED_LESIONS:]
        known = [lesion for lesion in recent if not lesion.place.conflicts_with(named.place)]
        return max(known, key=fit, default=None)

    def _is_again(
        self, clause: Clause, named: Description, known: Description, number: int
    ) -> bool:
        if named.size_mm and known.size_mm and not _same_size(named, known):
            return clause.refers_back and not clause.another and known is self.topic
        if _is_on_another_image(named, known) and not clause.refers_back:
            return False
        if named.number and (
            named.number == known.number or not (named.size_mm or named.place or known.number)
        ):
            return True
        if named.another and not (self.summarising and _same_size(named, known)):
            return False
        if not (named.noun or known.several or known.size_mm or known.place):
            return True  # A form gives the place and size on a later line.
        if named.several != known.several or not (named.noun or clause.refers_back):
            return (clause.refers_back and known.several) or _same_size(named, known)
        if clause.refers_back or not clause.introduces:
            return True
        says_nothing_new = clause.vague and not (named.place or named.size_mm or clause.in_lung)
        if _same_size(named, known) or says_nothing_new:
            return True
        if self._is_of_another_kind(clause, known):
            return False
        # An impression, with or without its heading, restates what lies some way back.
        restates = self.summarising or number - known.clauses[-1][0] > 1
        is_there = self.summarising or named.place.side == known.place.side
        only_announced = not known.size_mm and (not known.place or named.size_mm is not None)
        return (restates and is_there) or only_announced

    def _is_of_another_kind(self, clause: Clause, known: Description) -> bool:
        """A calcified granuloma is not the mass in the same lobe."""
        distinct, calcified = self.lexicon["distinct"].search, self.lexicon["calcification"].search
        differs = bool(distinct(clause.noun)) != bool(distinct(known.noun))
        is_newly_calcified = calcified(clause.text) and not calcified(known.text)
        return bool((differs or is_newly_calcified) and (known.place or known.size_mm))

    def _add(self, lesion: Description, clause: Clause) -> Description:
        if self.topic is self.opening:
            # In 境界明瞭で、分葉状の結節, the first clause comes before the noun.
            lesion.clauses = self.opening.clauses
            lesion.place = lesion.place or find_place(self.opening.text)
            lesion.measured = lesion.measured.completed_by(self.opening.measured)
        elif self.group and not lesion.several and (not clause.noun or _is_heading(self.group)):
            # A list's bare "5 mm, right upper lobe" is of the kind that its first line names.
            lesion.clauses = self.group.clauses[:1]
            series = Measurements(series_number=self.group.measured.series_number)
            lesion.measured = lesion.measured.completed_by(series)
        elif self.topic and clause.another and self.lexicon["same_lobe"].search(clause.text):
            lesion.place = lesion.place.completed_by(replace(self.topic.place, segment=None))
        self.group = lesion if lesion.several else None if clause.noun else self.group
        self.lesions.append(lesion)
        return lesion


def _is_heading(lesion: Description) -> bool:
    return lesion.text.endswith(":") and not (lesion.size_mm or lesion.place)


def _is_on_another_image(named: Description, known: Description) -> bool:
    """Of the same series, and with a size of its own."""
    now, then = named.measured, known.measured
    pairs = [(now.size_mm, then.size_mm), (now.image_number, then.image_number)]
    return now.series_number == then.series_number and all(a and b and a != b for a, b in pairs)


def _same_size(one: Description, other: Description) -> bool:
    if not (one.size_mm and other.size_mm):
        return False
    return abs(one.size_mm - other.size_mm) < SAME_SIZE_SHARE * max(one.size_mm, other.size_mm)
