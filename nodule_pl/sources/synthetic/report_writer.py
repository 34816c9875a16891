"""Writing a synthetic Japanese report that states exactly the labels that it is given."""

from dataclasses import dataclass
from random import Random

from nodule_pl.labels.lung import OPACITIES, PRESENT_ONLY_CLASSES
from nodule_pl.sources.synthetic.findings import Nodule, draw_place
from nodule_pl.sources.synthetic.phrasebook import Form, Phrasebook, load_phrases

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
PART_SITES = {"solid_part": "inside", "rim_glass": "nowhere", "glass_part": "nowhere"}
QUALITIES = ["well_defined", "ill_defined", "smooth", "irregular"]
OPPOSITES = {"ill_defined": "well_defined", "irregular": "smooth"}
PREFIXES = ["cavity_present", "calcification_present", "lobulated", "irregular"]
TAKE_A_PREFIX = ["lesion", "ground_glass_shadow"]
SIGNS = {"present": "(+)", "absent": "(-)"}


@dataclass(frozen=True)
class Clause:
    """One or more subjects and their shared predicate, each the name of a list of phrases."""

    subjects: tuple[str, ...]
    predicate: str


# For each opacity: (the list that names the lesion, the clauses that must follow), and how often.
NAMINGS: dict[str, list[tuple[tuple[str, list[Clause]], int]]] = {
    "lesion": [(("lesion", []), 1)],
    "solid": [
        (("solid", []), 16),
        (("lesion", [Clause(("solid_shape",), "shaped")]), 3),
        (("solid", [Clause(("glass_part",), "absent")]), 1),
    ],
    "part_solid": [
        (("part_solid", []), 12),
        (("ground_glass_shadow", [Clause(("solid_part",), "present")]), 5),
        (("lesion", [Clause(("rim_glass",), "present")]), 2),
        (("lesion", [Clause(("part_solid_shape",), "shaped")]), 1),
    ],
    "ground_glass": [
        (("ground_glass", []), 10),
        (("ground_glass_shadow", []), 4),
        (("ground_glass_shadow", [Clause(("solid_part",), "absent")]), 4),
        (("lesion", [Clause(("ground_glass_shape",), "shaped")]), 2),
    ],
}


def write_report(nodule: Nodule, stated: set[str], random: Random, *, held_out: bool) -> str:
    return _Writer(nodule, set(stated), random, held_out).report()


class _Writer:
    def __init__(self, nodule: Nodule, stated: set[str], random: Random, held_out: bool) -> None:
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
        phrases = load_phrases("phrases_ja") | (
            load_phrases("phrases_ja_held_out") if held_out else {}
        )
        self.book = Phrasebook(random, phrases, facts)

    def happens(self, probability: float) -> bool:
        return self.random.random() < probability

    def report(self) -> str:
        def some(name: str, *shares: float) -> list[str]:
            return [self.book.draw(name, self.ending) for share in shares if self.happens(share)]

        sentences = [
            *some("opening", 0.15),
            *some("elsewhere", 0.05),
            *self.description(),
            *some("remark", 0.6, 0.4, 0.25),
            *some("history", 0.15),
            *some("elsewhere", 0.35, 0.1),
            *some("closing", 0.3),
        ]
        stop = self.random.choice(["。", "。", "。", "。\n", "．"])
        return "".join(
            sentence + ("\n" if sentence[-1] in "】：" else stop) for sentence in sentences
        ).strip()

    def description(self) -> list[str]:
        """A sentence that introduces the nodule, and others for what that one leaves out."""
        noun, later = self.noun()
        modifiers: list[str] = []
        for clause in self.clauses():
            if len(modifiers) < 2 and self.happens(0.3):
                modifiers.append(self.say(clause, Form.BEFORE_NOUN))
            else:
                later.insert(self.random.randint(0, len(later)), clause)
        if self.happens(0.15):
            noun += f"（{self.book.draw('measure')}）"
        else:
            modifiers.insert(self.random.randint(0, len(modifiers)), self.book.draw("size"))
        lesion = self.random.choice(["", "", "、"]).join(filter(None, modifiers)) + noun
        place = self.book.draw("place")

        going_on = bool(later) and self.happens(0.4)
        if going_on and self.happens(0.5):
            sentences = [f"{place}の{lesion}{self.random.choice(['は', 'は', 'には'])}"]
        else:
            exists = self.book.draw("exists", Form.CONTINUING if going_on else self.ending)
            sentences = [place + self.random.choice(["に", "に", "に、", "には"]) + lesion + exists]
        for remaining, clause in zip(range(len(later), 0, -1), later, strict=True):
            opening = sentences.pop() + "、" if going_on else ""
            going_on = remaining > 1 and self.happens(0.45)
            sentences.append(
                opening + self.say(clause, Form.CONTINUING if going_on else self.ending)
            )
        return sentences

    def noun(self) -> tuple[str, list[Clause]]:
        """What the lesion is called, and the clauses that its opacity needs beyond that."""
        opacity = next(iter(self.stated.intersection(OPACITIES)), "lesion")
        name, clauses = self.random.choices(*zip(*NAMINGS[opacity], strict=True))[0]
        noun = self.book.draw(name)
        for label in PREFIXES:
            if label in self.stated and self.happens(0.15) and name in TAKE_A_PREFIX:
                self.stated.remove(label)
                return self.book.draw(f"{label}_prefix") + noun, list(clauses)
        return noun, list(clauses)

    def clauses(self) -> list[Clause]:
        clauses = []
        for quality in filter(self.stated.__contains__, QUALITIES):
            if quality in OPPOSITES and self.happens(0.15):
                clauses.append(Clause((OPPOSITES[quality],), "negated_copula"))
            else:
                clauses.append(Clause((quality,), "copula"))
        if self.happens(0.1):
            clauses.append(Clause(("unlabelled_qualities",), "copula"))
        if self.happens(0.1):
            clauses.append(Clause(("unlabelled_shapes",), "shaped"))

        things: dict[str, list[str]] = {"present": [], "absent": [], "open": []}
        for thing in self.random.sample(list(THING_SITES), len(THING_SITES)):
            if thing == "lobulated" and thing in self.stated and self.happens(0.6):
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
            return self.random.choice(["present", "absent"]) if self.happens(0.25) else None
        if (
            thing in PRESENT_ONLY_CLASSES
            and thing not in self.nodule.classes
            and self.happens(0.08)
        ):
            return "absent"
        return "open" if self.happens(0.02) else None

    def say(self, clause: Clause, form: Form) -> str:
        subjects = [self.book.draw(subject, form) for subject in clause.subjects]
        if clause.predicate in SIGNS and form != Form.BEFORE_NOUN and self.happens(0.08):
            return "、".join(subject + SIGNS[clause.predicate] for subject in subjects)
        lead = ""
        if clause.predicate in SIGNS:
            sites = {(THING_SITES | PART_SITES)[subject] for subject in clause.subjects}
            lead = self.book.draw(sites.pop()) if len(sites) == 1 else ""
            lead += self.book.draw("clearly") if clause.predicate == "absent" else ""
        link = self.book.draw("and" if clause.predicate == "present" else "or")
        return lead + link.join(subjects) + self.book.draw(clause.predicate, form)
