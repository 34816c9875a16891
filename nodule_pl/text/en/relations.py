"""Blanking out what only locates a lesion, as "abutting the calcified aorta" does."""

import re

from nodule_pl.places import SIZE, find_place
from nodule_pl.text.en.nouns import Noun
from nodule_pl.text.reading.lexicon import Lexicon

INDEFINITE = re.compile(r"\ban? ")
DENIED = ("not ", "without ", "no ", "nor ")


def without_relations(sentence: str, lexicon: Lexicon) -> str:
    """In "calcification along the aorta", nothing else says whose it is, so that stays."""
    if not (lexicon.finds("hint_of_a_lesion", sentence) or lexicon["inside"].match(sentence)):
        return sentence
    if fronted := lexicon["fronted_relation"].match(sentence):
        sentence = f"{fronted[0]};{sentence[fronted.end() :]}"
    return lexicon["related_phrase"].sub(lambda phrase: _blanked(phrase, lexicon), sentence)


def _blanked(phrase: re.Match[str], lexicon: Lexicon) -> str:
    relative = phrase["relative"] or ""
    words, sentence = phrase[0].removesuffix(relative), phrase.string
    if lexicon.finds("finding_with_a_neighbour", words) or (
        relative and lexicon.finds("pleural_indentation", phrase[0])
    ):
        return phrase[0]
    if lesion := lexicon["lesion"].search(words) or _sized_lesion(words, lexicon):
        if lexicon.finds("definite", Noun.at(lesion, lexicon).modifiers) and not SIZE.search(words):
            # "Pneumonitis surrounds the lingular nodule, which measures 11 mm" describes it here.
            article = lexicon["definite"].search(words)
            if article and find_place(words).lobe and SIZE.search(relative):
                return f"_; {words[article.end() :].lstrip()}{relative}"
            return f"_ {relative}"
        # "Distal to a 4 cm mass" is how some reports first name it.
        return f"; {phrase[0]}"
    is_other = lexicon.finds("other_thing", words)
    if relative and not _is_the_lesions(relative, words, lexicon):
        relative = ""
    if is_other and (organ := _host_organ(words, sentence, lexicon)):
        return f"in the {organ} {relative}"
    if not (is_other or _misleads(words, phrase, lexicon)):
        return words + relative
    # These words tell that the size before them is a distance, or that the margin is not seen.
    entry = "distance_word" if sentence.endswith("m ", 0, phrase.start()) else "not_told_from"
    kept = lexicon[entry].match(words)
    return f"{kept[0]} _ {relative}" if kept else f"_ {relative}"


def _is_the_lesions(relative: str, words: str, lexicon: Lexicon) -> bool:
    """Whether "which is smooth" or "measuring 9 mm" reaches past the neighbour in the words."""
    if not any(
        lexicon.finds(entry, words) for entry in ("other_thing", "pleura", "consolidation_word")
    ):
        return True
    if lexicon.finds("of_the_neighbour", relative):
        return False
    if relative.lstrip().startswith(("that", "measuring")):
        return not INDEFINITE.search(words)
    return lexicon.finds("of_its_shape", relative) or lexicon.finds("of_its_course", relative)


def _sized_lesion(words: str, lexicon: Lexicon) -> re.Match[str] | None:
    return lexicon["names_a_lesion"].search(words) if SIZE.search(words) else None


def _host_organ(words: str, sentence: str, lexicon: Lexicon) -> str:
    """A mass "around the pancreas", or "replacing the thymus", is not in the lung."""
    entry = "other_structure" if lexicon["replacing_terms"].match(words) else "remote_organ_terms"
    organ = lexicon[entry].search(words)
    return organ[0] if organ and not lexicon.finds("lesion_in_the_lung", sentence) else ""


def _misleads(words: str, phrase: re.Match[str], lexicon: Lexicon) -> bool:
    """Whether its place or its terms could be taken for the lesion's."""
    if lexicon["causing_terms"].match(words):
        return lexicon.finds("haze", words) and not lexicon.finds("glass_part", words)
    if find_place(words):
        own = find_place(phrase.string.replace(words, ""))
        is_denied = phrase.string.endswith(DENIED, 0, phrase.start())
        if own.lobe or is_denied or (own.side and "bronchus" in words):
            return True
    return lexicon.finds("any_term", words) or lexicon.finds("sized_neighbour", words)
