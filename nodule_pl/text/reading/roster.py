"""The lesions that a report has named so far, and what it says of each."""

from dataclasses import replace

from nodule_pl.places import SIZE, Place, find_place
from nodule_pl.text.labeller import LARGER, SMALLER
from nodule_pl.text.reading import groups
from nodule_pl.text.reading.change import change_in, change_of
from nodule_pl.text.reading.description import Description
from nodule_pl.text.reading.grammar import Clause, Grammar
from nodule_pl.text.reading.measurements import Measurements, measure


class Roster:
    """`topic` is the lesion in hand. It is `None` while the report speaks of something else."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar, self.lexicon = grammar, grammar.lexicon
        self.named: list[Description] = []
        self.opening = Description()  # Holds what is said before any lesion is named.
        self.topic: Description | None = self.opening
        self.also: list[Description] = []  # Those that "these lesions" made the topic too.
        self.group: Description | None = None  # The plural whose members may be listed next.
        self.recalled: list[Description] = []  # Those that this section has named again.
        self.summarising = self.denied_a_lesion = False

    @property
    def lesions(self) -> list[Description]:
        return [lesion for lesion in self.named if not lesion.is_heading]

    def described(self) -> list[Description]:
        """Those that are there now, less the titles of lists: "Solid nodules:"."""
        present = [
            lesion
            for lesion in self.lesions
            if not lesion.is_past and (lesion.size_mm or lesion.place or lesion.text[-1:] != ":")
        ]
        if len(present) > 1:
            return [it for it in present if not groups.is_bare(it, self.lexicon)] or present
        return present or self._unnamed_lesion()

    def add(self, lesion: Description, clause: Clause) -> Description:
        if self.topic is self.opening:
            # In 境界明瞭で、分葉状の結節, the first clause comes before the noun.
            lesion.clauses = self.opening.clauses
            lesion.place = lesion.place or find_place(self.opening.text)
            lesion.measured = lesion.measured.completed_by(self.opening.measured)
        elif self.group and groups.takes(self.group, lesion, clause, self.lexicon):
            groups.join(lesion, self.group, clause, self.lexicon)
            lesion.change = change_of(self.group, self.grammar)
            lesion.inherited = len(lesion.clauses)
        elif self.topic and self._shares_its_noun(lesion, clause):
            lesion.clauses = [(lesion.first_named, SIZE.split(self.topic.clauses[0][1])[0])]
            lesion.listed_in = lesion.first_named
            lesion.noun, self.topic.several = self.topic.noun, False
        elif self.topic:
            lesion.place = lesion.place.completed_by(self._place_by_the(self.topic, clause))
        self.group = lesion.group or lesion
        self.named.append(lesion)
        return lesion

    def remove(self, lesion: Description | None) -> None:
        if lesion in self.named:
            self.named.remove(lesion)
        self.topic, self.denied_a_lesion = None, True

    def give(self, clause: Clause, sentence: int) -> None:
        """The clause goes to the topic."""
        assert self.topic is not None
        lesion, measured = self.topic, measure(clause.text, self.lexicon)
        if not self.also:
            self._place_and_measure(lesion, clause, measured)
        if lesion.is_past:
            is_described = self.lexicon.finds("any_term", clause.text) or measured.size_mm
            lesion.is_past = not (
                clause.noun or is_described or change_in(clause.text, self.grammar)
            )
        if clause.member:
            lesion.listed_in = sentence
        if self.summarising and lesion.place.lobe and not (lesion.several or self.also):
            lesion.heads_impression |= not any(other.heads_impression for other in self.named)
        for meant in (lesion, *self.also):
            meant.precedes_findings = False
            meant.clauses += [(sentence, part) for part in clause.parts]
            meant.take_history(clause)

    def give_history(self, past: Clause, sentence: int) -> None:
        """A sentence that is wholly about the last study gives a lesion its earlier size."""
        there = [lesion for lesion in self.lesions if not lesion.place.conflicts_with(past.place)]
        lesion = self.topic if self.topic in there else there[-1] if there and past.place else None
        if lesion is None and past.noun:
            lesion = Description(past.noun, past.place, clauses=[(sentence, "")], is_past=True)
            self.named.append(lesion)
        if lesion:
            lesion.take_history(past)
            self.topic = lesion

    def has_room_for(self, pointer: Clause) -> bool:
        """Whether "the other" may be a lesion that has been counted, and not yet described."""
        if self.group and groups.announces(self.group, self.lexicon):
            return True
        size_mm = measure(pointer.text, self.lexicon).size_mm
        is_counted = self.topic and self.lexicon.finds("counted", self.topic.text)
        return bool(self.topic and is_counted and size_mm not in (None, self.topic.size_mm))

    def is_singled_out_by(self, clause: Clause) -> bool:
        """Whether the topic is a group, and the clause turns to its largest."""
        is_a_group = self.topic and self.topic.several and not self.topic.singled_out
        return bool(
            is_a_group
            and self.lexicon.finds("largest", clause.text)
            and not self._has_another_change(clause)
        )

    def _has_another_change(self, clause: Clause) -> bool:
        """In "the nodules are stable, but this one is larger", it is not the larger one."""
        assert self.topic is not None
        changes = {change_of(self.topic, self.grammar), change_in(clause.text, self.grammar)}
        return len(changes - {""}) > 1

    def _place_by_the(self, topic: Description, clause: Clause) -> Place:
        """Where "in the same lobe" or "on the other side" is."""
        finds = self.lexicon.finds
        if finds("opposite_side", clause.text) or (
            clause.pointer and finds("both_lungs", topic.text)
        ):
            return Place(topic.place.opposite().side)
        is_near = clause.pointer or finds("same_lobe", clause.text)
        return (
            replace(topic.place, segment=None)
            if is_near and not finds("both_lungs", clause.text)
            else Place()
        )

    def _shares_its_noun(self, item: Description, clause: Clause) -> bool:
        """As in "solid nodules of 5 mm in the RUL, and 3 mm in diameter in the lingula"."""
        first = self.topic
        if first is None or clause.noun or not (first.size_mm and first.clauses):
            return False
        is_listed = first.listed_in == item.first_named or (first.several and not first.singled_out)
        return is_listed and first.first_named == item.first_named

    def _place_and_measure(
        self, lesion: Description, clause: Clause, measured: Measurements
    ) -> None:
        if self.is_singled_out_by(clause):
            lesion.place, lesion.singled_out = clause.place or lesion.place, True
            lesion.measured = measured.completed_by(lesion.measured)
            return
        if not (lesion.several and self.summarising):
            is_bare_place = self.lexicon["listed_place"].fullmatch(clause.text)
            place = find_place(clause.text) if is_bare_place else clause.place
            lesion.place = lesion.place.completed_by(place)
        if self._has_changed_to(measured.size_mm, lesion, clause):
            measured = replace(measured, previous_size_mm=lesion.size_mm)
            lesion.measured = measured.completed_by(lesion.measured)
        else:
            lesion.measured = lesion.measured.completed_by(measured)

    def _has_changed_to(self, size_mm: float | None, lesion: Description, clause: Clause) -> bool:
        """A history may give a lesion's first size, and then "it shrank to 21 mm"."""
        if not (size_mm and lesion.size_mm) or size_mm == lesion.size_mm:
            return False
        if self.summarising or lesion.several or lesion.measured.previous_size_mm:
            return False
        change = LARGER if size_mm > lesion.size_mm else SMALLER
        return change_in(clause.text, self.grammar) == change or self.lexicon.finds(
            "became", clause.text
        )

    def _unnamed_lesion(self) -> list[Description]:
        """A paragraph that was cut out of a report may describe a nodule and never name it."""
        lesion = self.opening
        lesion.place = find_place(lesion.text)
        described = (lesion.place and lesion.size_mm) or self.lexicon["nodular"].search(lesion.text)
        return [lesion] if described and not self.denied_a_lesion else []
