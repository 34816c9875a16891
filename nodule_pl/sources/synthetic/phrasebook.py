"""Drawing phrases from the `phrases_*.yaml` files."""

import re
from enum import IntEnum
from functools import cache
from importlib.resources import files
from random import Random

import yaml

SLOT = re.compile(r"\{(\w+)\}")


class Form(IntEnum):
    """The forms of a predicate, in the order that the file gives them."""

    POLITE = 0
    PLAIN = 1
    CONTINUING = 2
    BEFORE_NOUN = 3


@cache
def load_phrases(name: str) -> dict[str, list[str]]:
    return dict(yaml.safe_load(files(__package__).joinpath(f"{name}.yaml").read_bytes()))


class Phrasebook:
    """Draws phrases for one text. `facts` fill the slots that are the same throughout it."""

    def __init__(
        self, random: Random, phrases: dict[str, list[str]], facts: dict[str, str]
    ) -> None:
        self.random, self.phrases, self.facts = random, phrases, facts

    def draw(self, name: str, form: Form = Form.PLAIN) -> str:
        if name in self.facts:
            return self.facts[name]
        options = self.phrases[name]
        phrase = options[int(len(options) * self.random.random() ** 1.5)]
        if "|" in phrase:
            phrase = phrase.split("|")[form]
        topic = form != Form.BEFORE_NOUN and self.random.random() < 0.7
        phrase = phrase.replace("[は]", "は" if topic else "")
        return SLOT.sub(lambda slot: self.draw(slot[1], form), phrase)
