"""`task=predict`: score a table of nodules with a trained run."""

from nodule_pl.cohort.nodules import has_image_labels, read_nodules
from nodule_pl.cohort.problems import Problems
from nodule_pl.cohort.tables import write_table
from nodule_pl.console import counted, say
from nodule_pl.errors import InputError
from nodule_pl.image.model import ImageModel
from nodule_pl.labels import IMAGE_CLASSES
from nodule_pl.study.prediction import predict
from nodule_pl.study.report.html import write_page
from nodule_pl.tasks.config import Config
from nodule_pl.tasks.score_tables import SYNTHETIC_NOTE, print_aucs
from nodule_pl.training.hardware import choose_device, prepare_process
from nodule_pl.training.metrics import auc_summary


def run(config: Config) -> None:
    table, output = config.needs("input", "nodules.csv"), config.output_file("scores.csv")
    model = ImageModel.load(config.model_file("model.pt"))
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
    write_table(output, scores.reindex(nodules.index).reset_index())
    page = output.with_suffix(".review.html")
    write_page(
        page,
        "predictions.html.jinja",
        name=output.name,
        cards=cards,
        total=len(nodules),
        cautions=notes + failures,
    )

    scored = nodules.loc[scores.index]
    if has_image_labels(scored).any():
        print_aucs("AUC on the labelled nodules", auc_summary(scores, scored[IMAGE_CLASSES]))
    say(
        "\n".join(
            [
                *notes,
                f"Scored {counted(len(scores), 'nodule')}: {output}",
                f"Views and scores: {page}",
            ]
        )
    )
    if failures:
        lost = len(nodules) - len(scores)
        raise InputError(
            "\n".join([f"Left the scores of {counted(lost, 'nodule')} empty.", *failures])
        )
