"""Writing a synthetic Japanese report that states exactly the labels that it is given."""

from dataclasses import dataclass
from random import Random

from nodule_pl.labels import OPACITIES, PRESENT_ONLY_CLASSES
from nodule_pl.sources.synthetic.findings import Nodule, draw_place
from nodule_pl.sources.synthetic.phrasebook import Form, Phrasebook

# Findings that a nodule has or lacks, and the list that says where in the nodule they lie.
THING_SITES = {
    "spiculated": "at_rim",
    "lobulated": "at_rim",
    "air_bronchogram": "inside",
    "cavity": "inside",
    "calcification": "inside",
    "pleural_indentation": "beside",
    "unlabelled_things": "inside",
}
QUALITIES = ["well_defined", "ill_defined", "smooth", "irregular"]
OPPOSITES = {"ill_defined": "well_defined", "irregular": "smooth"}
SIGNS = {"present": "(+)", "absent": "(-)"}


@dataclass(frozen=True)
class Clause:
    """One or more subjects and their shared predicate, each the name of a list of phrases."""

    subjects: tuple[str, ...]
    predicate: str


def write_report(nodule: Nodule, stated: set[str], random: Random) -> str:
    return _Writer(nodule, stated, random).report()


class _Writer:
    def __init__(self, nodule: Nodule, stated: set[str], random: Random) -> None:
        self.nodule, self.stated, self.random = nodule, stated, random
        self.ending = random.choice([Form.POLITE, Form.POLITE, Form.PLAIN])
        other = draw_place(random, "左" if nodule.place.side == "右" else "右")
        facts = {
            **vars(nodule.place),
            "other_place": other.side + other.lobe,
            "mm": f"{nodule.diameter_mm:.0f}",
            "short": f"{nodule.diameter_mm * random.uniform(0.6, 0.95):.0f}",
            "cm": f"{nodule.diameter_mm / 10:.1f}",
        }
        self.book = Phrasebook(random, facts)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def report(self) -> str:
        def some(name: str, *chances: float) -> list[str]:
            return [self.book.draw(name, self.ending) for each in chances if self.chance(each)]

        sentences = [
            *some("opening", 0.15),
            *some("elsewhere", 0.05),
            *self.description(),
            *some("history", 0.2),
            *some("elsewhere", 0.45, 0.2),
            *some("closing", 0.45),
        ]
        stop = self.random.choice(["。", "。", "。", "。\n", "．"])
        return "".join(each + ("\n" if each[-1] in "】：" else stop) for each in sentences).strip()

    def description(self) -> list[str]:
        """A sentence that introduces the nodule, and others for what that one leaves out."""
        clauses, noun = self.clauses(), "lesion"
        for opacity in self.stated.intersection(OPACITIES):
            if self.chance(0.9):
                noun = opacity
            else:
                clauses.insert(0, Clause((f"{opacity}_shape",), "shaped"))
        modifiers = [self.book.draw("size")]
        later = []
        for clause in clauses:
            if (
                len(modifiers) < 4
                and not clause.subjects[0].startswith(tuple(OPACITIES))
                and self.chance(0.35)
            ):
                modifiers.append(self.say(clause, Form.BEFORE_NOUN))
            else:
                later.append(clause)
        self.random.shuffle(modifiers)
        lesion = self.book.draw("place") + self.random.choice(["に", "に", "に、", "には"])
        lesion += self.random.choice(["", "", "、"]).join(filter(None, modifiers))
        lesion += self.book.draw(noun)

        sentences = [lesion]
        going_on = bool(later) and self.chance(0.2)
        sentences[0] += self.book.draw("exists", Form.CONTINUING if going_on else self.ending)
        for remaining, clause in zip(range(len(later), 0, -1), later, strict=True):
            opening = sentences.pop() + "、" if going_on else ""
            going_on = remaining > 1 and self.chance(0.45)
            sentences.append(
                opening + self.say(clause, Form.CONTINUING if going_on else self.ending)
            )
        return sentences

    def clauses(self) -> list[Clause]:
        clauses = []
        for quality in filter(self.stated.__contains__, QUALITIES):
            if quality in OPPOSITES and self.chance(0.15):
                clauses.append(Clause((OPPOSITES[quality],), "negated_copula"))
            else:
                clauses.append(Clause((quality,), "copula"))
        if self.chance(0.1):
            clauses.append(Clause(("unlabelled_qualities",), "copula"))
        if self.chance(0.1):
            clauses.append(Clause(("unlabelled_shapes",), "shaped"))

        things: dict[str, list[str]] = {"present": [], "absent": [], "open": []}
        for thing in self.random.sample(list(THING_SITES), len(THING_SITES)):
            if thing == "lobulated" and thing in self.stated and self.chance(0.6):
                clauses.append(Clause(("lobulated_shape",), "shaped"))
            elif predicate := self.predicate_of(thing):
                things[predicate].append(thing)
        for predicate, subjects in things.items():
            while subjects:
                count = self.random.choice([1, 1, 2, 3])
                clauses.append(Clause(tuple(subjects[:count]), predicate))
                subjects = subjects[count:]
        self.random.shuffle(clauses)
        return clauses

    def predicate_of(self, thing: str) -> str | None:
        if thing in self.stated or f"{thing}_present" in self.stated:
            return "present"
        if f"{thing}_absent" in self.stated:
            return "absent"
        # The rest state no label: other findings, denials that have no label, open questions.
        if thing == "unlabelled_things":
            return self.random.choice(["present", "absent"]) if self.chance(0.25) else None
        if thing in PRESENT_ONLY_CLASSES and thing not in self.nodule.classes and self.chance(0.08):
            return "absent"
        return "open" if self.chance(0.02) else None

    def say(self, clause: Clause, form: Form) -> str:
        subjects = [self.book.draw(subject, form) for subject in clause.subjects]
        if clause.predicate in SIGNS and form != Form.BEFORE_NOUN and self.chance(0.08):
            return "、".join(subject + SIGNS[clause.predicate] for subject in subjects)
        lead = ""
        if clause.predicate in SIGNS:
            sites = {THING_SITES[subject] for subject in clause.subjects}
            lead = self.book.draw(sites.pop()) if len(sites) == 1 else ""
            lead += self.book.draw("clearly") if clause.predicate == "absent" else ""
        link = self.book.draw("and" if clause.predicate == "present" else "or")
        return lead + link.join(subjects) + self.book.draw(clause.predicate, form)
