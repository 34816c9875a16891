"""`task=predict`: score a table of nodules with one or several trained runs."""

from nodule_pl.cohort.nodules import has_image_labels, read_nodules
from nodule_pl.cohort.problems import Problems
from nodule_pl.cohort.tables import write_table
from nodule_pl.console import counted, say
from nodule_pl.errors import InputError
from nodule_pl.image.calibration import calls, uncalibrated_note
from nodule_pl.image.ensemble import Ensemble
from nodule_pl.image.model import ImageModel
from nodule_pl.labels import IMAGE_CLASSES
from nodule_pl.study.prediction import predict
from nodule_pl.study.report.html import write_page
from nodule_pl.tasks.config import Config
from nodule_pl.tasks.score_tables import SYNTHETIC_NOTE, print_aucs
from nodule_pl.training.hardware import choose_device, prepare_process
from nodule_pl.training.metrics import auc_summary, call_rates


def run(config: Config) -> None:
    table, output = config.needs("input", "nodules.csv"), config.output_file("scores.csv")
    calls_file, page = (output.with_suffix(each) for each in (".calls.csv", ".review.html"))
    if calls_file.resolve() == table.resolve():
        raise InputError(f"The calls beside {output} would overwrite the input. Name another file.")
    model = Ensemble([ImageModel.load(file) for file in config.model_files("model.pt")])
    prepare_process(config.threads)
    problems = Problems()
    nodules = read_nodules(table, problems, config.data, for_training=False).set_index("nodule_id")
    problems.raise_if_any()

    device = choose_device(config.trainer)
    scores, cards = predict(model, nodules, problems, device=device, pictured=config.review.nodules)
    failures = problems.lines(all_rows=True)
    if scores.empty:
        problems.raise_if_any()
    notes = [SYNTHETIC_NOTE] * model.synthetic
    if unlearned := [name for name in IMAGE_CLASSES if name not in model.learned_classes]:
        notes.append(f"The model had too few training labels to score {', '.join(unlearned)}.")
    notes += uncalibrated_note(model.learned_classes, model.thresholds)
    called = calls(scores, model.thresholds)
    write_table(output, scores.reindex(nodules.index).reset_index())
    write_table(calls_file, called.reindex(nodules.index).astype("Int8").reset_index())
    write_page(
        page,
        "predictions.html.jinja",
        name=output.name,
        cards=cards,
        thresholds=model.thresholds,
        total=len(nodules),
        cautions=notes + failures,
    )

    scored = nodules.loc[scores.index]
    if has_image_labels(scored).any():
        truth = scored[IMAGE_CLASSES]
        print_aucs(
            "AUC on the labelled nodules", auc_summary(scores, truth), call_rates(called, truth)
        )
    models = counted(len(model.models), "model")
    say(
        "\n".join(
            [
                *notes,
                f"Scored {counted(len(scores), 'nodule')} with {models}: {output}",
                f"Present or absent, by the thresholds: {calls_file}",
                f"Views and scores: {page}",
            ]
        )
    )
    if failures:
        lost = len(nodules) - len(scores)
        raise InputError(
            "\n".join([f"Left the scores of {counted(lost, 'nodule')} empty.", *failures])
        )
