from functools import cache

from nodule_pl.labels.lung import REPORT_LABELS
from nodule_pl.text.labelling import LungLabeller
from nodule_pl.text.languages import grammar_of
from nodule_pl.text.model import TextModel


@cache
def rules(language):
    return LungLabeller(TextModel("rules", grammar_of(language)))


def lesions_of(text, language=None, changes=None):
    language = language or ("en" if text.isascii() else "ja")
    if changes:
        return LungLabeller(TextModel("rules", grammar_of(language, changes))).read([text])[0]
    return rules(language).read([text])[0]


def stated(lesion):
    return {label for label, value in zip(REPORT_LABELS, lesion.labels, strict=True) if value}
