"""Writing a small imitation of the LIDC-IDRI download, for the tests and the benchmark."""

import numpy as np

from experiments.dicom_writer import write_series

RATINGS = {"margin": 5, "spiculation": 1, "lobulation": 4, "texture": 5, "calcification": 6}


def mark(x, y, radius, depths=(8, 10, 12), **changes):
    ratings = "".join(f"<{name}>{value}</{name}>" for name, value in (RATINGS | changes).items())
    corners = [(x - radius, y), (x, y - radius), (x + radius, y), (x, y + radius)]
    edges = "".join(
        f"<edgeMap><xCoord>{a}</xCoord><yCoord>{b}</yCoord></edgeMap>" for a, b in corners
    )
    rois = "".join(
        f"<roi><imageZposition>{z}</imageZposition><inclusion>TRUE</inclusion>{edges}</roi>"
        for z in depths
    )
    body = f"<noduleID>n</noduleID><characteristics>{ratings}</characteristics>{rois}"
    return f"<unblindedReadNodule>{body}</unblindedReadNodule>"


def write_xml(path, uid, *readers):
    sessions = "".join(f"<readingSession>{marks}</readingSession>" for marks in readers)
    header = f"<ResponseHeader><SeriesInstanceUid>{uid}</SeriesInstanceUid></ResponseHeader>"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        f'<LidcReadMessage xmlns="http://www.nih.gov">{header}{sessions}</LidcReadMessage>'
    )


def write_download(root, scans, *, patients):
    """With the XML apart. Each scan has a large and a small nodule, and the first a stray mark."""
    z, y, x = np.indices((10, 64, 64))
    large, small = (np.hypot(np.hypot(x - at, y - at), 4 * (z - 5)) for at in (20, 50))
    hu = np.where((large < 13) | (small < 4), 30, -850)
    for number in range(scans):
        origins = [(-100, -50, 2 * z) for z in range(10)]
        write_series(
            root / f"scan {number}" / "a",
            hu + np.random.default_rng(number).normal(0, 20, hu.shape),
            origins,
            spacing=(0.5, 0.5),
            uid=f"1.2.{number}",
            PatientID=f"P{number % patients}",
        )
        readers = [mark(20, 20, 12) + mark(50, 50, 4, texture=1), mark(22, 20, 14, margin=9)]
        write_xml(
            root / "xml" / f"{number}.xml",
            f"1.2.{number}",
            *readers,
            mark(40, 9, 4, depths=[77]) * (number == 0),
        )
