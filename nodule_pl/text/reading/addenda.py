"""Addenda and corrections, which overrule the side, lobe, size or finding that they correct."""

from dataclasses import dataclass, field

from nodule_pl.places import find_place
from nodule_pl.text.reading.amendment import Amendment
from nodule_pl.text.reading.description import Description
from nodule_pl.text.reading.identity import same_size
from nodule_pl.text.reading.roster import Roster
from nodule_pl.text.reading.sections import Passage


@dataclass
class Addendum:
    """It amends only the lesions that came `before` it, so an "amended report" not its own."""

    roster: Roster
    before: list[Description] = field(default_factory=list)
    corrects: bool = False

    def amend(self, passage: Passage) -> bool:
        """Returns whether the sentence amended a lesion, and so needs no other reading."""
        roster = self.roster
        self.corrects |= roster.lexicon.finds("correction", passage.text)
        amendment = Amendment(passage.number, passage.text, self.corrects, roster.grammar)
        lesions = [it for it in roster.lesions if it in self.before or not passage.in_addendum]
        if (lesion := amendment.target(lesions, roster.topic)) is None:
            roster.topic = None if lesions and roster.topic in self.before else roster.topic
            return False
        if amendment.retracts:
            roster.remove(lesion)
            self.before = []  # What follows explains why.
            return True
        amendment.apply_to(lesion, [other for other in lesions if other is not lesion])
        # The findings and the impression may have put one lesion on two sides.
        for twin in lesions if self.corrects and find_place(amendment.right).side else []:
            if same_size(twin, lesion) and twin.place == lesion.place.opposite() != lesion.place:
                roster.remove(twin)
        roster.topic = lesion
        return True
