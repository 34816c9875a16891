"""Sharing out a report's clauses among the lung lesions that it describes."""

from dataclasses import dataclass, field, replace

from nodule_pl.places import Place, find_place, find_size_mm
from nodule_pl.text.labeller import LARGER, SMALLER, STABLE
from nodule_pl.text.reading import groups
from nodule_pl.text.reading.addenda import Amendment
from nodule_pl.text.reading.change import change_in, change_of
from nodule_pl.text.reading.description import Description
from nodule_pl.text.reading.grammar import About, Clause, Grammar
from nodule_pl.text.reading.identity import Naming, same_size
from nodule_pl.text.reading.measurements import measure
from nodule_pl.text.reading.references import last_named, pointed_to
from nodule_pl.text.reading.sections import AMENDING, Passage, Section
from nodule_pl.text.reading.sentence import clauses_of

# After a mass in another organ, this many sentences are taken to be about that organ.
ORGAN_REACH = 2
FOREVER = 10**9
VIEWS = ["another_view", "radiograph"]


@dataclass
class Tracker:
    """Follows the topic from clause to clause. It is `None` while that is not a lung lesion."""

    grammar: Grammar
    lesions: list[Description] = field(default_factory=list)
    # The clauses that went to no lesion, each with the number of its sentence.
    skipped: list[tuple[int, Clause]] = field(default_factory=list)
    known_nodules: str = ""

    def __post_init__(self) -> None:
        self.lexicon = self.grammar.lexicon
        self.opening = Description()  # Holds what is said before any lesion is named.
        self.topic: Description | None = self.opening
        self.also: list[Description] = []  # Those that "these lesions" made the topic too.
        self.group: Description | None = None  # The plural whose members may be listed next.
        self.recalled: list[Description] = []  # Those that this section has named again.
        self.before_addendum: list[Description] = []
        self.was_given = False  # Whether the last clause went to a lesion.
        self.other_noun = self.sentence = ""
        self.elsewhere_until = -1
        self.in_organ = False  # Whether an organ, and not the lung, was the last to be named.
        self.last_place = self.heading_place = Place()
        self.advising = self.summarising = self.denied_a_lesion = self.correcting = False

    def read(self, passage: Passage) -> None:
        self.sentence, place = passage.text, find_place(passage.text)
        if passage.opens:
            group = self.group if passage.heads_a_place else None
            self._enter(passage.opens)
            self.group = group
            self.heading_place = Place(place.side) if passage.heads_a_place else Place()
        if passage.amends and self._amend(passage):
            return
        if not place.side and self.lexicon["general"].search(passage.text):
            self.advising, self.topic = True, None
        located = self.opening.place and (self.opening.size_mm or ":" in self.opening.text)
        if not (self.lesions or located or self.lexicon["inside"].match(self.opening.text)):
            self.opening.clauses.clear()  # Earlier sentences were only a preamble.
        aside, count = False, len(self.lesions)
        for clause in clauses_of(passage.text, self.grammar):
            if not clause.parts:
                self._recall(clause, passage.number)
                continue
            if self.group and self.lexicon.finds("list_follows", self.group.text):
                clause = groups.as_item(clause, self.lexicon)
            aside = self._follow(clause, passage.number, aside)
            self.was_given = bool(self.topic and not aside)
            if self.was_given:
                self._give(clause, passage.number)
            else:
                self.skipped.append((passage.number, clause))
        added = self.lesions[count:]
        for lesion in added:
            # Of two in a sentence, one that has its own side does not lie in the other's lobe.
            if not (lesion.several or (len(added) > 1 and lesion.place.side)):
                self._place_by_context(lesion, place)
        self.last_place = place

    def described(self) -> list[Description]:
        """The lesions, less the headings of lists: "Solid nodules:"."""
        named = [
            lesion
            for lesion in self.lesions
            if not (lesion.is_heading or lesion.is_past)
            and (lesion.size_mm or lesion.place or not lesion.text.endswith(":"))
        ]
        distinct = [lesion for lesion in named if not groups.is_bare(lesion, self.lexicon)]
        return distinct or named or self._unnamed_lesion()

    def _amend(self, passage: Passage) -> bool:
        """Returns whether the sentence amended a lesion, and so needs no other reading."""
        self.correcting |= self.lexicon.finds("correction", passage.text)
        amendment = Amendment(passage.number, passage.text, self.correcting, self.grammar)
        # A report that is headed "amended" does not amend itself.
        earlier = self.before_addendum if passage.in_addendum else self.lesions
        lesions = [lesion for lesion in self._listed() if lesion in earlier]
        if (lesion := amendment.target(lesions, self.topic)) is None:
            return False
        if amendment.retracts:
            self.lesions.remove(lesion)
            self.before_addendum, self.topic, self.denied_a_lesion = [], None, True
            return True
        amendment.apply_to(lesion, [other for other in lesions if other is not lesion])
        self.topic = lesion
        # The findings and the impression may have put one lesion on two sides.
        for twin in lesions if self.correcting and find_place(amendment.right).side else []:
            if same_size(twin, lesion) and twin.place.side == lesion.place.opposite().side:
                self.lesions.remove(twin)
        return True

    def _listed(self) -> list[Description]:
        return [lesion for lesion in self.lesions if not lesion.is_heading]

    def _recall(self, past: Clause, number: int) -> None:
        """A sentence that is wholly about the last study gives a lesion its earlier size."""
        there = [lesion for lesion in self._listed() if not lesion.place.conflicts_with(past.place)]
        lesion = self.topic if self.topic in there else there[-1] if there and past.place else None
        if lesion is None and past.noun:
            lesion = Description(past.noun, past.place, clauses=[(number, "")], is_past=True)
            self.lesions.append(lesion)
        if lesion:
            lesion.take_history(past)
            self.topic = lesion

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
        self.recalled, self.also = [], []
        if section in AMENDING:
            self.before_addendum, self.correcting = [*self.lesions], section is Section.CORRECTION

    def _follow(self, clause: Clause, number: int, aside: bool) -> bool:
        """Moves the topic. Returns whether the clause is an aside, as the one before it may be."""
        if clause.in_lung and not clause.in_organ:
            self.elsewhere_until, self.in_organ = -1, False
        if clause.about is not About.SAME or clause.pointer or clause.member:
            self.also = []
        if clause.gone:
            self._forget(clause)
            return True
        if self.lesions and not clause.in_organ and self._point_back(clause, number):
            return self.topic is None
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

    def _point_back(self, clause: Clause, number: int) -> bool:
        """Returns whether it only points to lesions that are known, which become the topic."""
        is_of_none = clause.about is About.NO_LESION and not self.lexicon["neither"].match(
            clause.text
        )
        if is_of_none or number <= self.elsewhere_until or self.advising:
            return False
        if clause.pointer or (clause.member and clause.about is About.SAME):
            if self.topic and self.topic.several and self._singles_out(clause):
                return False
            lesion = pointed_to(clause, self.lesions, self.topic)
            has_room = lesion is None and self._is_of_the_group(
                Description(), replace(clause, noun="")
            )
            if has_room and not self._singles_out(clause):
                lesion = self._add(self._named(clause, number), replace(clause, noun=""))
            if lesion:
                self.topic = lesion
                self.recalled.append(lesion)
            return lesion is not None
        lesions = self._listed()
        is_specific = clause.place.lobe or measure(clause.text, self.lexicon).size_mm
        if self.lexicon.finds("the_others", clause.text) and not is_specific:
            self._note_of_the_patient(clause)
            others = [lesion for lesion in lesions if lesion not in self.recalled]
            meant = others if self.recalled else []
        elif not (self.was_given or clause.about is About.LESION):
            return False
        elif self.lexicon.finds("these_lesions", clause.text) and not is_specific:
            self._note_of_the_patient(clause)
            meant = lesions if self.summarising else last_named(lesions)
        elif (
            self.topic
            and clause.about is About.SAME
            and self.lexicon["all_of_them"].match(clause.text)
        ):
            meant = [self.topic] if self.topic.several else last_named(lesions)
        elif (
            clause.several
            and self.summarising
            and (meant := groups.members_among(lesions, clause, self.lexicon))
        ):
            self._note_of_the_patient(clause)
        else:
            return False
        self.topic, self.also = meant[0] if meant else None, meant[1:]
        return True

    def _note_of_the_patient(self, clause: Clause) -> None:
        is_of_all = self.lexicon.finds("known_nodules", clause.text)
        if is_of_all and change_in(clause.text, self.grammar) == STABLE:
            self.known_nodules = STABLE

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
            lacks_its_size = not (self.lesions[0].size_mm or clause.inside)
            is_its = self.lexicon.finds("of_a_nodule", clause.text) or (
                lacks_its_size and find_size_mm(clause.text)
            )
            self.topic = self.lesions[0] if is_its else None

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
        elif not (self.also or (lesion.several and self.summarising)):
            is_bare_place = self.lexicon["listed_place"].fullmatch(clause.text)
            place = find_place(clause.text) if is_bare_place else clause.place
            lesion.place = lesion.place.completed_by(place)
        if self._has_changed_to(measured.size_mm, lesion, clause):
            measured = replace(measured, previous_size_mm=lesion.size_mm)
            lesion.measured = measured.completed_by(lesion.measured)
        elif not self.also:
            lesion.measured = lesion.measured.completed_by(measured)
        lesion.precedes_findings = False
        if lesion.is_past:
            lesion.is_past = not (
                clause.noun or measured.size_mm or self.lexicon.finds("is_there_now", clause.text)
            )
        lesion.listed_in = number if clause.member else lesion.listed_in
        if self.summarising and lesion.place.lobe and not (lesion.several or self.also):
            lesion.heads_impression |= not any(other.heads_impression for other in self.lesions)
        for meant in (lesion, *self.also):
            meant.clauses += [(number, part) for part in clause.parts]
            meant.take_history(clause)

    def _has_changed_to(self, size_mm: float | None, lesion: Description, clause: Clause) -> bool:
        """A history may give a lesion's first size, and then "it shrank to 21 mm"."""
        if not (size_mm and lesion.size_mm) or size_mm == lesion.size_mm or self.summarising:
            return False
        change = LARGER if size_mm > lesion.size_mm else SMALLER
        return (
            not lesion.measured.previous_size_mm and change_in(clause.text, self.grammar) == change
        )

    def _singles_out(self, clause: Clause) -> bool:
        return self.lexicon.finds("largest", clause.text)

    def _named(self, clause: Clause, number: int) -> Description:
        views = (
            view
            for text in (clause.text, self.sentence)
            for view in VIEWS
            if self.lexicon.finds(view, text)
        )
        return Description(
            clause.noun,
            clause.place or (find_place(clause.text) if clause.pointer else Place()),
            measure(clause.text, self.lexicon),
            number=clause.number,
            several=clause.several,
            another=bool(self.lesions)
            and (clause.another or self.lexicon.finds("opposite_side", clause.text)),
            first_named=number,
            refers_back=clause.refers_back,
            view=next(views, ""),
        )

    def _lesion_for(self, clause: Clause, number: int) -> Description | None:
        """A known lesion, a new one, or `None` where the clause is not about this lung."""
        named = self._named(clause, number)
        naming = Naming(
            clause, named, number, self.topic, self.summarising, self.recalled, self.grammar
        )
        known = naming.best_known(self._listed())
        recalls = clause.refers_back and known is not None
        is_general = self.advising and self.lexicon.finds("general", clause.text)
        if self.advising and not (clause.place.side or (recalls and not is_general)):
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
        if not clause.place.lobe:
            self._note_of_the_patient(clause)
        if self.topic and self.topic.several and not (self.topic.singled_out or clause.member):
            is_placed = known and known.place.lobe and known.place.lobe == named.place.lobe
            if (
                self._singles_out(clause)
                and (clause.refers_back or not clause.several)
                and not is_placed
            ):
                return self.topic
        is_listed = known is self.group and (clause.member or (known and known.members))
        if known is None or is_listed or not naming.is_again(known):
            return self._add(named, clause)
        if naming.outdoes(known):
            known.place = named.place.completed_by(known.place)
            known.measured, known.view = named.measured.completed_by(known.measured), named.view
            known.several, known.noun = named.several, named.noun
        if known.first_named < number:
            self.recalled.append(known)
        return known

    def _add(self, lesion: Description, clause: Clause) -> Description:
        if self.topic is self.opening:
            # In 境界明瞭で、分葉状の結節, the first clause comes before the noun.
            lesion.clauses = self.opening.clauses
            lesion.place = lesion.place or find_place(self.opening.text)
            lesion.measured = lesion.measured.completed_by(self.opening.measured)
        elif self._is_of_the_group(lesion, clause):
            assert self.group is not None
            groups.join(lesion, self.group, clause, self.lexicon)
            lesion.change = change_of(self.group, self.grammar)
        elif self.topic and self.lexicon.finds("opposite_side", clause.text):
            lesion.place = lesion.place.completed_by(Place(self.topic.place.opposite().side))
        elif (
            self.topic
            and self.lexicon.finds("same_lobe", clause.text)
            and not self.lexicon.finds("both_lungs", clause.text)
        ):
            lesion.place = lesion.place.completed_by(replace(self.topic.place, segment=None))
        self.group = lesion.group or lesion
        self.lesions.append(lesion)
        return lesion

    def _is_of_the_group(self, lesion: Description, clause: Clause) -> bool:
        group = self.group
        return bool(
            group
            and groups.announces(group, self.lexicon)
            and groups.is_member(lesion, clause, group, self.lexicon)
        )
