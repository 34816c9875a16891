"""Which of a study's series is likeliest to be thin, axial and through the lungs, by its header.

Geometry and ImageType decide first. A description's words count only where those leave a doubt.
"""

import re
from itertools import filterfalse

from nodule_pl.scans.heading import AXIAL_FROM
from nodule_pl.scans.series import Series

FEWEST_SLICES, SHORTEST_MM, WIDEST_SPACING_MM = 8, 30, 10.5
# A series that is shorter or narrower than this cannot hold both lungs.
WHOLE_LENGTH_MM, WHOLE_WIDTH_MM = 160, 255
# Thinner slices than this are no better, and only slower.
THIN_ENOUGH_MM = 1.25
# Slices thicker than this may be slabs, whatever their ImageType says.
SLAB_MM = 3
# The chest is the top of a series of the trunk. A longer series starts at the head.
CHEST_MM, TRUNK_MM = 300, 750
# Shares of the chest. A scan of the neck or the abdomen takes in about a third.
MOST, SOME = 0.6, 0.4


def _words(*patterns: str) -> re.Pattern[str]:
    """Whole words, between which a scanner may put any sign."""
    either = "|".join(patterns).replace(" ", r"[\W_]*")
    return re.compile(rf"(?<![a-z])(?:{either})(?![a-z])", re.IGNORECASE)


# Projections and maps of materials, which are not slices in Hounsfield units.
NOT_SLICES = _words(
    *["[a-z]*mips?", "minips?", "(?:max|min) ip", "(?:max|min)imum(?!.(?:insp|exp))", "最大値投影"],
    *["(?<!back.)projection", "vrt?", "volume render", "screen save", "dose report", "fused"],
    *["mat specific", "mat fractional", "mg (?:ml|cc)", "noise map", "electron density"],
    *[r"iodine(?!.?(?:\d{3}|contrast|removed))", "ヨード(?:マップ|密度)", "実効原子番号"],
    *["z eff(?:ective)?", "eff(?:ective)? (?:z|atomic num)"],
)
# Slices from which a material has been taken, and perhaps a nodule's calcification with it.
ALTERED = _words(
    *["hu mod", "mat modified", "(?:mat|iodine) removed", "(?:ca|calcium|vessel) supp[a-z]*"],
    *["vnca?", "(?<!iso.)vue", "virtual (?:non|un)[a-z]*", "仮想単純", "subtraction"],
)
# As in THINS FOR MIP, which names what is to be made of the series.
PURPOSE = re.compile(r"(?<![a-z])for(?![a-z]).*|[a-z/]+用", re.IGNORECASE)
CHEST = re.compile(r"lung|chest|th?orax|thora|mediast|pulm|hrct|(?<![a-z])cap(?![a-z])|肺|胸|縦隔")
ELSEWHERE = re.compile(
    r"head|brain|neck|abd|pelvi|liver|kidney|pancrea|spine|cardiac|heart|頭|頸|腹|骨盤|肝|腎|脊|心"
)
EXPIRED = _words("exp(?:ir[a-z]*)?", "prone", "呼気", "腹臥位")


def best_first(study: list[Series]) -> list[Series]:
    """Those that could be searched at all."""
    volumes = [each for each in study if _is_an_axial_stack(each) and not _is(NOT_SLICES, each)]
    guides = [each for each in volumes if _is_whole(each) and each.length_mm <= TRUNK_MM]
    chests = [*filter(_is_called_chest, guides)] or [*filterfalse(_is_called_elsewhere, guides)]
    return sorted(volumes, key=lambda each: (_lies_elsewhere(each, chests), _drawbacks(each)))


def _is_an_axial_stack(series: Series) -> bool:
    is_a_stack = series.count >= FEWEST_SLICES and series.length_mm >= SHORTEST_MM
    return is_a_stack and series.upright >= AXIAL_FROM and series.spacing_mm <= WIDEST_SPACING_MM


def _is(kind: re.Pattern[str], series: Series) -> bool:
    """By its ImageType; or by its description, unless it is thin and says that it is original."""
    is_plain = series.image_type.startswith("ORIGINAL") and _coarseness_mm(series) <= SLAB_MM
    return bool(kind.search(series.image_type)) or (_is_called(kind, series) and not is_plain)


def _is_called(kind: re.Pattern[str], series: Series) -> bool:
    return bool(kind.search(PURPOSE.sub("", series.description)))


def _drawbacks(series: Series) -> tuple[object, ...]:
    """The gravest comes first."""
    # One whose name belies its ImageType is used only to avoid thick slices.
    is_doubtful = _is_called(NOT_SLICES, series) or _is_called(ALTERED, series)
    return (
        not _is_whole(series),
        _is(ALTERED, series),
        bool(EXPIRED.search(series.description)),
        max(_coarseness_mm(series), SLAB_MM if is_doubtful else THIN_ENOUGH_MM),
        is_doubtful,
        series.image_type.startswith("DERIVED"),
        not _is_called_chest(series),
        -round(series.length_mm, -1),
        series.count,
        series.uid,
    )


def _coarseness_mm(series: Series) -> float:
    return round(max(series.spacing_mm, series.thickness_mm), 1)


def _is_whole(series: Series) -> bool:
    return series.length_mm >= WHOLE_LENGTH_MM and series.width_mm >= WHOLE_WIDTH_MM


def _is_called_chest(series: Series) -> bool:
    return bool(CHEST.search(series.description.lower()))


def _is_called_elsewhere(series: Series) -> bool:
    """BodyPartExamined is often the protocol's, so the description comes first."""
    for text in (series.description.lower(), series.body_part.lower()):
        if CHEST.search(text) or ELSEWHERE.search(text):
            return not CHEST.search(text)
    return False


def _lies_elsewhere(series: Series, chests: list[Series]) -> bool:
    """The study's series of the chest show where it is, whatever this one is called."""
    if _is_called_elsewhere(series):
        return not any(_covers(series, chest, MOST) for chest in chests)
    if not chests or _is_called_chest(series) or not _is_called_chest(chests[0]):
        return False
    return not any(chest.frame != series.frame or _covers(series, chest, SOME) for chest in chests)


def _covers(series: Series, chest: Series, share: float) -> bool:
    if series.top_mm is None or chest.top_mm is None:
        return False
    length_mm = min(chest.length_mm, CHEST_MM)
    bottom_mm = max(series.top_mm - series.length_mm, chest.top_mm - length_mm)
    return min(series.top_mm, chest.top_mm) - bottom_mm >= share * length_mm
