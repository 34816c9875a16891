import pandas as pd
import pytest

from nodule_pl.app.folder import Folder
from nodule_pl.app.guard import Tokens
from nodule_pl.app.review_state import ReviewState
from nodule_pl.app.routes import create_app
from nodule_pl.detection.nodule import CENTRE_COLUMNS
from nodule_pl.labels.lung import IMAGE_CLASSES, LUNG_NODULE, REPORT_LABELS
from nodule_pl.tables.format import TableFormat
from nodule_pl.text.labelling import LungLabeller
from nodule_pl.text.languages import grammar_of
from nodule_pl.text.model import TextModel


class Reviewer:
    """One person at one server's page, without a browser or a socket."""

    def __init__(self, root, name="reader1", label_set=LUNG_NODULE, labeller=None):
        self.name, self.tokens, self.classes = name, Tokens(), label_set.class_names
        self.review = ReviewState(Folder(root, TableFormat(label_set=label_set)), sample=200)
        rules = LungLabeller(TextModel("rules", grammar_of("ja")))
        self.review.reader.labeller.set_result(labeller or rules)
        self.client = create_app(self.review, self.tokens).test_client()

    def post(self, path, **body):
        return self.client.post(
            f"/api/{path}?token={self.tokens.full}", json={"by": self.name, **body}
        )

    def state(self, queue, **body):
        response = self.post(f"queue/{queue}", **body)
        assert response.status_code == 200, response.text
        return response.json

    def item(self, queue, see=None, **body):
        return self.state(queue, see=see, **body)["item"]

    def reply(self, queue, item, **answer):
        return self.state(queue, reply={"id": item["id"], "version": item["version"], **answer})

    def correct(self, report=None, lesion=1, **labels):
        item = self.item("reports", report)
        item["lesions"][lesion - 1]["labels"] |= labels
        return self.reply("reports", item, lesions=[one["labels"] for one in item["lesions"]])

    def place(self, lesion=None):
        item = self.item("positions", lesion)
        best = {name: item["candidates"][0][name] for name in ("centre", "diameter_mm")}
        return self.reply("positions", item, verdict="placed", **best)

    def rate(self, nodule=None, **answers):
        classes = dict.fromkeys(self.classes, "absent") | answers
        return self.reply("images", self.item("images", nodule), classes=classes)

    def undo(self, queue):
        return self.state(queue, undo=self.state(queue)["undo"])


@pytest.fixture
def reviewer():
    return Reviewer


@pytest.fixture
def located(cohort_root, tmp_path):
    """As `task=locate` leaves a cohort: no labels and no splits, and three lesions unplaced."""
    root = tmp_path / "located"
    root.mkdir()
    nodules = pd.read_csv(cohort_root / "nodules.csv").dropna(subset="report_id")
    nodules = nodules.drop(columns=[*IMAGE_CLASSES, "split", "location"], errors="ignore")
    nodules = nodules.drop_duplicates("report_id", keep=False).assign(lesion=1)
    nodules["nodule_id"] = nodules["report_id"] + "-1"
    nodules["image"] = [cohort_root / image for image in nodules["image"]]
    placed = nodules[3:].assign(position_confidence=[0.99 - at / 400 for at in nodules.index[3:]])
    placed.to_csv(root / "nodules.csv", index=False)
    reports = pd.read_csv(cohort_root / "reports.csv").drop(columns=REPORT_LABELS)
    reports = reports[reports["report_id"].isin(nodules["report_id"])]
    reports.to_csv(root / "reports.csv", index=False)
    best = nodules[[*CENTRE_COLUMNS, "diameter_mm"]].assign(confidence=0.5)
    unplaced = nodules[:3].filter(["report_id", "lesion", "patient_id", "image"])
    unplaced["sentences"] = unplaced["report_id"].map(reports.set_index("report_id")["text"])
    unplaced.join(best.add_prefix("candidate_1_")).to_csv(
        root / "nodules.unplaced.csv", index=False
    )
    return root
