"""How a clause names its lung lesion: as a new one, a known one, or a diagnosis."""

import re
from dataclasses import replace

from nodule_pl.places import Place, find_place, find_size_mm
from nodule_pl.text.ja.clauses import NEAR_IT
from nodule_pl.text.ja.sides import last_side
from nodule_pl.text.reading.grammar import About, Clause
from nodule_pl.text.reading.lexicon import Lexicon

REST_OF_PHRASE = re.compile("(?:[^、]|(?<=[がをは])、)*")
# A clause is found in its sentence by its start, since a shared noun may have been added to it.
CLAUSE_START = 8


def naming_clause(
    parts: tuple[str, ...], noun: re.Match[str], sentence: str, inside: bool, lexicon: Lexicon
) -> Clause:
    text, before = noun.string, noun.string[: noun.start()]
    earlier = sentence[: max(sentence.find(parts[0].removeprefix(NEAR_IT)[:CLAUSE_START]), 0)]
    if _is_a_diagnosis(noun, lexicon):
        if lexicon.finds("lesion", earlier) or lexicon.finds("satellite", text):
            return Clause(parts, About.SAME, inside=inside)
        return Clause(parts, About.LESION, noun[0], vague=True, inside=inside, refers_back=True)
    if lexicon["oblique"].match(text, noun.end()) and not find_size_mm(before):
        # In 舌区は腫瘍によって圧迫, the place is not the tumour's.
        if lexicon["topic"].match(before) and not inside:
            return Clause(parts, About.ASIDE)
        place = find_place(lexicon["topic"].sub("", before))
        in_lung = bool(place.lobe)
        return Clause(parts, About.LESION, noun[0], place, in_lung, inside=inside, refers_back=True)
    place, introduces = _place_of(noun, earlier, lexicon), lexicon.finds("introduces", before)
    is_known = lexicon["refers_back"].match(text, noun.end())
    refers_back = bool(is_known) and not (introduces or find_size_mm(before))
    satellite = lexicon["satellite"].search(text, 0, noun.end())
    is_satellite_again = satellite and refers_back and not find_size_mm(text)
    return Clause(
        parts,
        About.LESION,
        satellite[0] if satellite and satellite.end() == noun.end() else noun[0],
        place,
        in_lung=lexicon.finds("lung_by_name", text),
        inside=inside,
        several=lexicon.finds("several", text),
        another=_is_another(text, sentence, lexicon) and not is_satellite_again,
        introduces=introduces and (bool(place) or lexicon.finds("both_lungs", before)),
        number=label[0][-1] if (label := lexicon["label"].search(text)) else "",
        refers_back=refers_back,
    )


def _is_a_diagnosis(noun: re.Match[str], lexicon: Lexicon) -> bool:
    """副腫瘍結節を疑います says what the lesion in hand is, and names no other."""
    clause = noun.string
    if not lexicon["as_diagnosis"].match(clause, noun.end()):
        return False
    return not (find_size_mm(clause) or lexicon.finds("own_lobe", clause))


def _is_another(clause: str, sentence: str, lexicon: Lexicon) -> bool:
    """So is a nodule that its sentence goes on to call a satellite."""
    is_called_so = "、" in sentence and lexicon["called_a_satellite"].match(sentence)
    return bool(is_called_so) or lexicon.finds("another", clause)


def _place_of(noun: re.Match[str], earlier: str, lexicon: Lexicon) -> Place:
    text = noun.string
    place = find_place(text[: noun.start()])
    place = place or find_place(REST_OF_PHRASE.findall(text, noun.end())[0])
    if largest := lexicon["largest"].search(text):
        place = find_place(text[largest.start() :]) or place
    if place.lobe and not (place.side or lexicon.finds("both_lungs", earlier + text)):
        return replace(place, side=find_place(last_side(earlier)).side)
    if not place and find_size_mm(text) and lexicon.finds("in_the_lung", earlier):
        return replace(find_place(earlier), segment=None)  # 左下葉には腫瘤のほか、4mmの結節もある
    return place
