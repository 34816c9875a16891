import subprocess
import sys
import tomllib

import pytest
from hatchling.build import build_wheel
from packaging.specifiers import SpecifierSet

from tests.helpers import REPOSITORY


@pytest.mark.parametrize("inside_checkout", [False, True])
def test_the_wheel_carries_its_configs_and_phrases(tmp_path, monkeypatch, inside_checkout):
    monkeypatch.chdir(REPOSITORY)
    site = tmp_path / "site"
    subprocess.run(
        [sys.executable, "-m", "zipfile", "-e", tmp_path / build_wheel(tmp_path), site], check=True
    )
    monkeypatch.setenv("PYTHONPATH", str(site))
    monkeypatch.chdir(REPOSITORY if inside_checkout else tmp_path)
    shown = subprocess.check_output(
        [sys.executable, "-m", "nodule_pl", "recipe=paper", "--help"], encoding="utf-8"
    )
    assert "table_one" in shown
    assert (site / "nodule_pl/conf/config.yaml").exists()
    assert (site / "nodule_pl/sources/synthetic/phrases_ja.yaml").exists()
    for shipped in (
        "detection/presence.pt",
        "detection/outliner.pt",
        "detection/finder.pt",
        "text/attributes/detector.pt",
        "text/en/lexicon_en.yaml",
        "app/static/page.js",
        "app/templates/page.html",
    ):
        assert (site / "nodule_pl" / shipped).exists()


def test_python_versions_that_gensim_has_no_wheel_for_are_not_promised():
    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]
    promised = SpecifierSet(project["requires-python"])
    assert list(promised.filter(["3.10", "3.11", "3.13", "3.14"])) == ["3.11", "3.13"]


def test_it_starts_beside_a_folder_named_dl(tmp_path):
    (tmp_path / "dl").mkdir()
    shown = subprocess.check_output([sys.executable, "-m", "nodule_pl", "--help"], cwd=tmp_path)
    assert b"task=predict" in shown
