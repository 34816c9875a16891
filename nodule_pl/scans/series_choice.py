"""Which of a study's series is likeliest to be thin, axial and through the lungs, by its header."""

import re

from nodule_pl.scans.series import Series

AXIAL_FROM, FEWEST_SLICES, SHORTEST_MM, WIDEST_SPACING_MM = 0.85, 8, 30, 10.5
# A series that is shorter or narrower than this cannot hold both lungs.
WHOLE_LENGTH_MM, WHOLE_WIDTH_MM = 160, 255
# Thinner slices than this are no better, and only slower.
THIN_ENOUGH_MM = 1.25
PROJECTION = re.compile(
    r"(?<![a-z])(?:mip|minip|vrt?|3d|projection|dose report|screen save)(?![a-z])"
)
CHEST = re.compile(r"lung|chest|thora|hrct|肺|胸")
ELSEWHERE = re.compile(
    r"head|brain|neck|abd|pelvi|liver|spine|cardiac|heart|頭|頸|腹|骨盤|肝|脊|心"
)
EXPIRED = re.compile(r"(?<![a-z])(?:exp(?:ir\w*)?|prone)(?![a-z])|呼気|腹臥位")


def best_first(study: list[Series]) -> list[Series]:
    """Those that could be searched at all."""
    return sorted(filter(_is_an_axial_volume, study), key=_drawbacks)


def _is_an_axial_volume(series: Series) -> bool:
    is_a_stack = series.count >= FEWEST_SLICES and series.length_mm >= SHORTEST_MM
    is_a_projection = PROJECTION.search(f"{series.image_type} {series.description}".lower())
    is_axial = series.upright >= AXIAL_FROM and series.spacing_mm <= WIDEST_SPACING_MM
    return is_a_stack and is_axial and not is_a_projection


def _drawbacks(series: Series) -> tuple[object, ...]:
    """The gravest comes first."""
    words = f"{series.description} {series.body_part}".lower()
    return (
        bool(ELSEWHERE.search(words) and not CHEST.search(words)),
        series.length_mm < WHOLE_LENGTH_MM or series.width_mm < WHOLE_WIDTH_MM,
        bool(EXPIRED.search(words)),
        round(max(series.spacing_mm, series.thickness_mm, THIN_ENOUGH_MM), 1),
        not CHEST.search(series.description.lower()),
        -round(series.length_mm, -1),
        series.count,
        series.uid,
    )
