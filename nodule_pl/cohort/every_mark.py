"""Making a row for each mark, where a row's file holds several and it names none of them."""

from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd

from nodule_pl.cohort.position_columns import FILES
from nodule_pl.cohort.positions import marked_places, read_marks, way_of
from nodule_pl.detection.nodule import CENTRE_COLUMNS
from nodule_pl.errors import InputError
from nodule_pl.interchange.marks.mark import Place
from nodule_pl.labels.label_set import LabelSet
from nodule_pl.parallel import map_in_threads
from nodule_pl.tables.names import FreeNames
from nodule_pl.tables.problems import Row


def with_every_mark(nodules: pd.DataFrame, label_set: LabelSet) -> pd.DataFrame:
    """For the rows of `read_nodules`. Marks become coordinates, so each file is read only here.

    A row that cannot be read is left as it is, for `nodules_in` to say why.
    """
    rows, by_file = nodules.to_dict("records"), dict[tuple[str, str], list[Row]]()
    for row in rows:
        if (way := way_of(row)) in FILES:
            by_file.setdefault((way, row[way]), []).append(row)
    if not by_file:
        return nodules
    places: dict[str, dict[str, Place]] = {}

    def read(file: tuple[str, str]) -> None:
        with suppress(InputError, PermissionError):
            marks = read_marks(file[0], Path(file[1]))
            for row in by_file[file]:
                with suppress(InputError):
                    places[row["nodule_id"]] = marked_places(row, marks)

    map_in_threads(read, [*by_file], "Reading marks")
    ids, expanded = FreeNames(nodules["nodule_id"]), []
    for row in rows:
        its_places = places.get(row["nodule_id"], {})
        for name, (centre_lps_mm, diameter_mm) in its_places.items():
            placed = row | dict(zip(CENTRE_COLUMNS, centre_lps_mm, strict=True))
            placed |= {"diameter_mm": diameter_mm, "position_from": "lps"}
            if len(its_places) > 1:
                # The row's labels were one nodule's, and nothing says whose.
                placed |= dict.fromkeys(label_set.classes, np.nan)
                placed["nodule_id"] = ids.take(f"{row['nodule_id']}/{name}")
            expanded.append(placed)
        if not its_places:
            expanded.append(row)
    return pd.DataFrame(expanded)
