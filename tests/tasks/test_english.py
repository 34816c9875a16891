"""`report_sentences.txt` is model-written and model-labelled, apart from the built-in templates."""

import json
import re
from pathlib import Path

import pandas as pd
import pytest
from sklearn.metrics import f1_score

from nodule_pl.labels.lung import REPORT_LABELS
from nodule_pl.sources.synthetic.english import builtin_sentences
from tests.helpers import QUICK, QUIET, metrics_of, only_run, refusal, run_here, runs_in

pytestmark = pytest.mark.slow

SMALL = ["attributes.builtin_sentences=2000", "attributes.epochs=4"]
TAG = re.compile(r"\[([RUI]):(.*?)\]")


def write_lines(path, records):
    path.write_text("".join(f"{json.dumps(each)}\n" for each in records), encoding="utf-8")
    return path


def tagged(line):
    mentions = []
    for tag in TAG.finditer(line):
        start = len(TAG.sub(r"\2", line[: tag.start()]))
        mentions.append(
            {"start": start, "end": start + len(tag[2]), "term": tag[2], "gold": tag[1]}
        )
    return {"sentence_id": line[:9], "text": TAG.sub(r"\2", line), "mentions": mentions}


@pytest.fixture
def english(parser, cache_dir):
    return [*QUIET, *SMALL, f"cache_dir={cache_dir}"]


@pytest.fixture
def detect(english, tmp_path):
    def run(records, *arguments):
        source, output = write_lines(tmp_path / "in.jsonl", records), tmp_path / "out.jsonl"
        making = [] if any(each.startswith("model=") for each in arguments) else english
        run_here("task=attributes", *making, f"input={source}", f"output={output}", *arguments)
        return [json.loads(line) for line in output.read_text(encoding="utf-8").splitlines()]

    return run


def test_the_default_detector_reads_report_sentences(detect):
    lines = (
        (Path(__file__).parents[1] / "text/attributes/report_sentences.txt")
        .read_text()
        .splitlines()
    )
    mentions = pd.DataFrame(
        each for line in detect(map(tagged, lines)) for each in line["mentions"]
    )
    assert (
        f1_score(mentions["gold"], mentions["relation"].str[0].str.upper(), average="macro") > 0.8
    )


def test_mentions_are_found_with_our_vocabulary_or_the_users_however_long_the_sentence(
    detect, tmp_path
):
    records = [
        {
            "sentence_id": 1,
            "text": "Calcified nodules BOOKMARK" + ", and so on" * 80 + ", near the liver.",
            "mine": 2,
        },
        {"sentence_id": 2, "text": "BOOKMARK"},
    ]
    long, bare = detect(records)
    assert [each["term"] for each in long["mentions"]] == ["calcified", "nodule", "liver"]
    assert (long["mentions"][1]["relation"], long["mine"], bare["mentions"]) == ("relevant", 2, [])
    (tmp_path / "terms.csv").write_text("Term,Category,Synonyms\nspot,type,nodule|speck\n")
    long, _ = detect(records, f"attributes.vocabulary={tmp_path / 'terms.csv'}")
    assert [each["term"] for each in long["mentions"]] == ["spot"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (
            {"text": "A cyst BOOKMARK", "mentions": [{"start": 2, "end": 99}]},
            "do not lie in the text",
        ),
        ({"text": "A cyst BOOKMARK", "mentions": [{"start": 3, "end": 6}]}, "not whole words"),
        ({"text": "A cyst BOOKMARK", "mentions": [{"start": 2.0, "end": "6"}]}, "whole numbers"),
        ({"text": "A cyst OTHER_BMK"}, "has no BOOKMARK"),
        ({}, 'and "text"'),
    ],
)
def test_a_faulty_line_is_refused_with_its_number(tmp_path, capsys, line, message):
    source = write_lines(
        tmp_path / "in.jsonl", [{"sentence_id": 1, "text": "BOOKMARK"}, {"sentence_id": 2, **line}]
    )
    printed = refusal(
        capsys, "task=attributes", f"input={source}", f"output={tmp_path / 'out.jsonl'}"
    )
    assert "in.jsonl, line 2: " in printed
    assert message in printed


def test_a_missing_parser_gets_the_command_that_installs_it(tmp_path, capsys):
    printed = refusal(
        capsys, "task=train_attributes", "attributes.parser=none", f"output_dir={tmp_path}"
    )
    assert "python -m spacy download en_core_web_sm" in printed


@pytest.mark.usefixtures("parser")
@pytest.mark.parametrize("recipe", ["compact", "paper"])
def test_the_five_systems_are_swept_and_compared(tmp_path, recipe):
    records = [
        {"sentence_id": number, "text": each.text, "mentions": list(map(vars, each.mentions))}
        for number, each in enumerate(builtin_sentences(150, first=9000))
    ]
    source = write_lines(tmp_path / "mine.jsonl", records)
    common = [f"output_dir={tmp_path}", "wandb.mode=disabled"]
    short = [f"recipe={recipe}", "attributes.added_builtin_sentences=0", "attributes.epochs=3"]
    systems = "attribute_model=rules,cnn,cnn_rules,multi_head,multi_head_rules"
    run_here("-m", "task=train_attributes", f"input={source}", systems, "seed=0,1", *short, *common)
    assert (len(runs_in(tmp_path)), len(list(tmp_path.glob("cache/attribute_models/[cm]*")))) == (
        10,
        4,
    )
    run_here("task=compare", *common)
    table = pd.read_csv(tmp_path / "report_files" / "table_attributes.csv", index_col="score")
    scores = [
        metrics_of(run)["scores"]["macro"]["F"] for run in tmp_path.glob("*/*/cnn_rules-seed?")
    ]
    assert table.loc["macro F", "CNN + rules"].startswith(f"{sum(scores) / 2:.3f}")
    assert (
        table.loc["decided by a rule", "CNN"]
        == "0"
        != table.loc["decided by a rule", "CNN + rules"]
    )


REPORTS = {
    (
        "There is a 14 mm spiculated solid nodule in the right upper lobe. No cavitation "
        "or calcification."
    ): "spiculated solid cavity_absent calcification_absent",
    (
        "Noncalcified ground-glass nodule in the lingula, with a small solid component."
    ): "part_solid calcification_absent",
    (
        "A lobulated mass abuts the aorta. It contains air bronchograms. Calcified hilar "
        "lymph nodes."
    ): "lobulated air_bronchogram_present",
    "Smooth nodule BOOKMARK and a cavitary mass OTHER_BOOKMARK.": "smooth",
    (
        "Irregular left lower lobe nodule. Another calcified nodule is seen in the right "
        "upper lobe."
    ): "irregular",
    "A nodule with possible cavitation.": "",
    "A solid or part-solid nodule.": "",
    "No pulmonary nodule. Coronary calcification.": "",
    "右上葉に充実性結節。": "",
}


@pytest.mark.parametrize("model", ["hybrid", "detector"])
def test_english_reports_get_the_sixteen_labels_with_evidence(english, tmp_path, model):
    pd.DataFrame({"report_id": range(len(REPORTS)), "text": list(REPORTS)}).to_csv(
        tmp_path / "in.csv", index=False
    )
    run_here(
        "task=label",
        "data.language=en",
        f"text_model={model}",
        *english,
        f"input={tmp_path / 'in.csv'}",
        f"output={tmp_path / 'out.csv'}",
    )
    labels = pd.read_csv(tmp_path / "out.csv")
    stated = [{name for name in REPORT_LABELS if row[name]} for _, row in labels.iterrows()]
    assert stated == [set(each.split()) for each in REPORTS.values()]
    assert labels["cavity_absent_evidence"][0] == "No cavitation or calcification."
    assert labels["label_status"].tolist()[-2:] == ["no nodule", "other language"]


def test_english_reports_train_the_image_classifier_and_a_doubt_is_never_a_negative(
    english, tmp_path
):
    run_here(
        *QUICK, *english, "data.language=en", "data.synthetic.nodules=300", f"output_dir={tmp_path}"
    )
    run = only_run(tmp_path)
    labels = pd.read_csv(run / "pseudo_labels.csv", index_col="report_id")
    cohort = Path(json.loads((run / "provenance.json").read_bytes())["cohort"])
    reports = pd.read_csv(cohort / "reports.csv", index_col="report_id")
    assert (
        f1_score(
            reports[REPORT_LABELS],
            labels[[f"report_{name}" for name in REPORT_LABELS]],
            average="micro",
        )
        > 0.95
    )
    doubted = reports["text"].str.contains("possible|excluded")
    assert doubted.any()
    assert labels.loc[doubted, "pleural_indentation"].isna().all()
    assert (labels["pleural_indentation"] == 0).any()
