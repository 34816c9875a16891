"""The ways in which a row can give a position, each with its columns."""

from nodule_pl.detection.nodule import CENTRE_COLUMNS

COORDINATES = {
    "lps": CENTRE_COLUMNS,
    "ras": ["x_ras", "y_ras", "z_ras"],
    "index": ["x_index", "y_index", "z_index"],
}
FILES = {way: [way] for way in ("mask", "ruler", "point_list")}
WAYS = COORDINATES | FILES
# The ways that give no diameter.
POINTS = [*COORDINATES, "point_list"]
