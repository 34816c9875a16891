"""Following a report's topic from clause to clause, to share the clauses among its lesions."""

from dataclasses import replace
from itertools import pairwise

from nodule_pl.places import HILUM, Place, find_place, find_size_mm
from nodule_pl.text.labeller import STABLE
from nodule_pl.text.reading import groups
from nodule_pl.text.reading.addenda import Addendum
from nodule_pl.text.reading.change import change_in
from nodule_pl.text.reading.description import Description
from nodule_pl.text.reading.grammar import About, Clause, Grammar
from nodule_pl.text.reading.identity import Naming
from nodule_pl.text.reading.references import pointed_to, referred_to
from nodule_pl.text.reading.roster import Roster
from nodule_pl.text.reading.sections import AMENDING, Passage, Section
from nodule_pl.text.reading.sentence import clauses_of

# After a mass in another organ, this many sentences are taken to be about that organ.
ORGAN_REACH = 2
FOREVER = 10**9


class Tracker:
    """`skipped` are the clauses that went to no lesion, each with the number of its sentence."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar, self.lexicon, self.roster = grammar, grammar.lexicon, Roster(grammar)
        self.skipped: list[tuple[int, Clause]] = []
        self.known_nodules = ""
        self.addendum = Addendum(self.roster)
        self.other_noun = self.last_sentence = ""
        self.elsewhere_until = -1
        self.in_organ = False  # Whether an organ, and not the lung, was the last to be named.
        self.was_given = False  # Whether the last clause went to a lesion.
        self.advising = False
        self.heading_place = Place()

    def read(self, passage: Passage) -> None:
        roster = self.roster
        if passage.opens:
            self._enter(passage)
        if not passage.text:  # It was a heading, or was skimmed.
            self.last_sentence = ""
            return
        if passage.amends and self.addendum.amend(passage):
            return
        if self.lexicon.finds("general", passage.text) and not find_place(passage.text).side:
            self.advising, roster.topic = True, None
        if roster.opening.clauses and not roster.named:
            self._drop_a_preamble(roster.opening)
        aside, count = False, len(roster.named)
        for clause in clauses_of(passage.text, self.grammar):
            if not clause.parts:
                roster.give_history(clause, passage.number)
                continue
            if roster.group:
                clause = groups.as_item(clause, roster.group, self.lexicon)
            aside = self._follow(clause, passage, aside)
            self.was_given = bool(roster.topic and not aside)
            if self.was_given:
                roster.give(clause, passage.number)
            else:
                self.skipped.append((passage.number, clause))
        added = roster.named[count:]
        for before, lesion in pairwise(added):
            if lesion.place.lobe and not (lesion.place.side or lesion.several):
                lesion.place = replace(lesion.place, side=before.place.side)
        for lesion in added:
            # Of two in a sentence, one that has its own side does not lie in the other's lobe.
            if not (lesion.several or (lesion.place.side and (lesion.place.lobe or added[1:]))):
                self._place_by_context(lesion, passage.text)
        self.last_sentence = passage.text

    def _drop_a_preamble(self, opening: Description) -> None:
        is_located = opening.place and (opening.size_mm or ":" in opening.text)
        if not (is_located or self.lexicon["inside"].match(opening.text)):
            opening.clauses.clear()

    def _place_by_context(self, lesion: Description, sentence: str) -> None:
        """In "beyond the collapsed left upper lobe lies a mass", the place is another's too."""
        before = find_place(self.last_sentence)
        is_there = self.lexicon["there"].search(lesion.text) or lesion.place.lobe == before.lobe
        places = [find_place(sentence), self.heading_place]
        if is_there and before.lobe and not lesion.change:
            places.append(before)
        if HILUM.search(lesion.text):
            places = [Place(place.side) for place in places]
        for place in places:
            if not (lesion.place.side and lesion.place.lobe):
                lesion.place = lesion.place.completed_by(place)

    def _enter(self, passage: Passage) -> None:
        roster, section = self.roster, passage.opens
        self.advising = section is Section.ADVICE
        if section is Section.FINDINGS and not roster.summarising:
            for lesion in roster.named:
                lesion.precedes_findings = True
        if section in AMENDING:
            self.addendum = Addendum(roster, [*roster.named], section is Section.CORRECTION)
        roster.summarising |= section is Section.IMPRESSION
        self.in_organ = section is Section.OTHER_ORGAN
        self.elsewhere_until = FOREVER if self.in_organ else -1
        awaits_a_lesion = not roster.named and section in (Section.FINDINGS, Section.LUNGS)
        roster.topic = roster.opening if awaits_a_lesion else None
        roster.recalled, roster.also = [], []
        if passage.heads_a_place:
            # "Lower lobe:" may stand under "Left lung".
            place = find_place(passage.text).completed_by(Place(self.heading_place.side))
            self.heading_place = place if passage.text.endswith(":") else Place(place.side)
        else:
            self.heading_place, roster.group = Place(), None

    def _follow(self, clause: Clause, passage: Passage, aside: bool) -> bool:
        """Moves the topic. Returns whether the clause is an aside, as the one before it may be."""
        roster, number = self.roster, passage.number
        if clause.in_lung and not clause.in_organ:
            self.elsewhere_until, self.in_organ = -1, False
        if clause.about is not About.SAME or clause.pointer or clause.member:
            roster.also = []
        if clause.gone:
            # "A nodule was seen in the lingula" may be followed by "It has resolved".
            roster.remove(roster.topic if clause.about is About.SAME else None)
            return True
        if not clause.in_organ and roster.lesions and self._point_back(clause, passage):
            return roster.topic is None
        if clause.about is About.LESION:
            lesion = self._lesion_for(Naming.of(clause, passage, roster))
            roster.topic = lesion or roster.topic
            return lesion is None
        if clause.about is About.SAME:
            self._return_to_a_lesion(clause)
            began_here = roster.topic and roster.topic.last_sentence == number
            return aside and not (clause.inside and (began_here or number > self.elsewhere_until))
        if clause.about is About.NO_LESION:
            roster.denied_a_lesion, roster.group = True, None
        if clause.about is About.OTHER:
            roster.topic, self.other_noun = None, clause.noun or self.other_noun
        if clause.in_organ:
            self.in_organ = True
            reach = ORGAN_REACH if clause.about is About.OTHER and clause.noun else 0
            self.elsewhere_until = max(self.elsewhere_until, number + reach)
        return True

    def _point_back(self, clause: Clause, passage: Passage) -> bool:
        """Returns whether it only points to lesions that are known, which become the topic."""
        roster = self.roster
        if self.advising or passage.number <= self.elsewhere_until:
            return False
        if clause.about is About.NO_LESION and not self.lexicon["neither"].match(clause.text):
            return False
        if not (clause.pointer or (clause.member and clause.about is About.SAME)):
            meant = referred_to(clause, roster, goes_on=self.was_given)
            if meant is not None:
                self._note_of_the_patient(clause)
                roster.topic, roster.also = meant[0] if meant else None, meant[1:]
            return meant is not None
        if roster.is_singled_out_by(clause):
            return False
        lesion = pointed_to(clause, roster)
        if lesion is None and roster.has_room_for(clause):
            member = replace(clause, noun="", place=clause.place or find_place(clause.text))
            lesion = roster.add(Naming.of(member, passage, roster).named, member)
        if lesion:
            roster.topic = lesion
            roster.recalled.append(lesion)
        return lesion is not None

    def _note_of_the_patient(self, clause: Clause) -> None:
        finds, text = self.lexicon.finds, clause.text
        if change_in(text, self.grammar) == STABLE and (
            finds("known_nodules", text) or finds("the_others", text)
        ):
            self.known_nodules = STABLE

    def _return_to_a_lesion(self, clause: Clause) -> None:
        """A bare place turns to the lesion that lies there, and spicules can only be a lesion's."""
        roster, place = self.roster, clause.place
        if place.lobe and (not roster.topic or roster.topic.place.conflicts_with(place)):
            there = (
                it for it in roster.lesions if it.place.lobe and not it.place.conflicts_with(place)
            )
            roster.topic = next(there, roster.topic)
        elif not (roster.topic or self.in_organ or self.advising) and len(roster.named) == 1:
            (only,) = roster.named
            is_its_size = not (only.size_mm or clause.inside) and find_size_mm(clause.text)
            if is_its_size or self.lexicon.finds("of_a_nodule", clause.text):
                roster.topic = only

    def _lesion_for(self, naming: Naming) -> Description | None:
        """A known lesion, a new one, or `None` where the clause is not about this lung."""
        roster, clause, named = self.roster, naming.clause, naming.named
        known = naming.best_known()
        if not self._is_of_this_lung(naming, recalls=clause.refers_back and known is not None):
            return None
        self.advising = False
        if not clause.place.lobe:
            self._note_of_the_patient(clause)
        if roster.is_singled_out_by(clause) and (clause.refers_back or not clause.several):
            is_placed = known and known.place.lobe and known.place.lobe == named.place.lobe
            if not (is_placed or clause.member):
                return roster.topic
        if known is None or not naming.is_again(known):
            return roster.add(named, clause)
        if naming.outdoes(known):
            known.give_way_to(named)
        if known.first_named < named.first_named:
            roster.recalled.append(known)
        return known

    def _is_of_this_lung(self, naming: Naming, *, recalls: bool) -> bool:
        clause, named = naming.clause, naming.named
        if self.advising and not clause.place.side:
            return recalls and not self.lexicon.finds("general", clause.text)
        is_elsewhere = named.first_named <= self.elsewhere_until or (self.in_organ and clause.vague)
        returns = recalls and clause.noun != self.other_noun and self.elsewhere_until < FOREVER
        if is_elsewhere and not (clause.in_lung or returns):
            return False
        # "The described lesions" may be anything that was described.
        is_specific = clause.noun != "lesion" or named.size_mm or named.place.lobe or named.another
        return bool(is_specific or self.roster.named or not clause.refers_back)
