"""`task=attributes`: give each mention in English sentences its relation to the bookmark."""

import json
from collections import Counter
from itertools import islice

from nodule_pl.config.config import Config
from nodule_pl.console import counted, progress_bar, say
from nodule_pl.errors import InputError
from nodule_pl.supervision.attribute_models import AttributeSource
from nodule_pl.text.attributes.detector import Detection, Detector
from nodule_pl.text.attributes.parsing import Parser
from nodule_pl.text.attributes.sentences import RELATIONS, Sentence, read_sentences
from nodule_pl.text.attributes.vocabulary import Vocabulary, read_terms
from nodule_pl.text.labeller import MODEL_FILE

CHUNK = 500


def run(config: Config) -> None:
    path, output = config.needs("input", "sentences.jsonl"), config.output_file("relations.jsonl")
    count = sum(1 for _ in read_sentences(path))  # Any fault stops it before the slow work.
    if not count:
        raise InputError(f"{path} is empty. Give one sentence a line.")
    own_terms = config.attributes.vocabulary
    finder = Vocabulary(read_terms(own_terms)) if own_terms else None
    detector, sentences = _detector_for(config), read_sentences(path)
    relations = Counter[str | None]()
    with (
        config.outputs.writing(output) as written,
        written.draft.open("w", encoding="utf-8") as lines,
        progress_bar() as bar,
    ):
        task = bar.add_task("Reading sentences", total=count)
        while chunk := list(islice(sentences, CHUNK)):
            for sentence, detections in zip(chunk, detector.detect(chunk, finder), strict=True):
                print(json.dumps(_record(sentence, detections), ensure_ascii=False), file=lines)
                relations.update(detection.mention.relation for detection in detections)
            bar.advance(task, len(chunk))
    found = ", ".join(f"{relations[relation]:,} {relation}" for relation in RELATIONS)
    say(f"{counted(count, 'sentence')}, with mentions {found}: {written.path}")


def _detector_for(config: Config) -> Detector:
    if config.model:
        return Detector.load(config.model_file(MODEL_FILE), Parser(config.attributes.parser))
    source = AttributeSource(
        config.attribute_model, config.attributes.with_builtin_files(), None, config.seed
    )
    detector = source.detector(config.cache_dir)
    say(source.describe())
    return detector


def _record(sentence: Sentence, detections: list[Detection]) -> dict[str, object]:
    given = sentence.record.get("mentions") or [{}] * len(detections)
    mentions = [
        {**own, **vars(detection.mention), "confidence": round(detection.confidence, 3)}
        for own, detection in zip(given, detections, strict=True)
    ]
    return {**sentence.record, "mentions": mentions}
