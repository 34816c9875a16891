from dataclasses import replace
from pathlib import Path

import pytest

from nodule_pl.scans.series import Series
from nodule_pl.scans.series_choice import best_first

THIN = Series(Path(), "1", count=300, length_mm=299, thickness_mm=1, width_mm=350)


@pytest.mark.parametrize(
    "rival",
    [
        {"count": 60, "thickness_mm": 5},
        {"thickness_mm": 0.6, "count": 500, "description": "Abdomen"},
        {"thickness_mm": 0.6, "count": 100, "length_mm": 60},
        {"thickness_mm": 0.6, "count": 500, "width_mm": 180},
        {"upright": 0},
        {"description": "Lung MIP"},
        {"description": "呼気"},
    ],
)
def test_the_thin_axial_series_of_the_whole_chest_is_chosen(rival):
    usual = replace(THIN, count=150, thickness_mm=2, uid="9")
    assert best_first([replace(THIN, **rival), usual])[0] == usual
