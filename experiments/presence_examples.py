"""Views with and without a nodule, from which the presence network learns."""

from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
from scipy.ndimage import binary_fill_holes, gaussian_filter, label

from nodule_pl.detection.nodule import Nodule
from nodule_pl.detection.presence import presence_axes_mm
from nodule_pl.scans.geometry import Geometry
from nodule_pl.scans.sampling import PADDING_HU, lattice_lps_mm, sample_hu
from nodule_pl.scans.volumes import Volume, open_scan, read_volumes
from nodule_pl.sources.synthetic.findings import draw_nodule
from nodule_pl.sources.synthetic.phantom import render_phantom

TISSUES = ["air", "lung", "wall", "liver"]


def whole(path):
    scan = open_scan(Path(path))
    (volume,) = read_volumes(scan, [range(scan.geometry.size[2])])
    return volume


def nodules_of(folder):
    table = pd.read_csv(folder / "nodules.csv")
    return table.assign(
        **{c: [folder / n for n in table[c]] for c in table.filter(["image", "outline"])}
    )


class Chest:
    """A whole scan, and places in each of its tissues that are away from its lesions."""

    def __init__(self, lesions):
        self.volume, self.lesions = whole(lesions["image"].iloc[0]), lesions
        hu = self.volume.hu[:, ::2, ::2]
        body = np.array([binary_fill_holes(_largest(plane > -400)) for plane in hu])
        lung = body & (hu < -500)
        # Vessels count as lung, so that a draw may land on one.
        lung = np.array([binary_fill_holes(plane) for plane in lung])
        smooth = gaussian_filter(hu.astype(np.float32), (0, 2, 2))
        index = np.moveaxis(np.indices(hu.shape)[::-1], 0, -1) * [2, 2, 1]
        masks = {"air": ~body, "lung": lung, "wall": body & ~lung}
        places = {name: index[mask][::7].astype(float) for name, mask in masks.items()}
        places["liver"] = index[masks["wall"] & (smooth > 30) & (smooth < 150)][::3].astype(float)
        self.places = {name: self.volume.geometry.to_lps_mm(at) for name, at in places.items()}
        liver = self.places["liver"]
        low, middle = np.percentile(self.places["lung"][:, 2], 15), self.places["lung"][:, 0].mean()
        self.places["liver"] = liver[(liver[:, 2] < low) & (liver[:, 0] < middle - 20)]

    def draw(self, tissue, diameter_mm, random):
        centres = self.lesions[["x_lps", "y_lps", "z_lps"]].to_numpy()
        clear_mm = (self.lesions["diameter_mm"].to_numpy() + min(diameter_mm, 40)) / 2 + 8
        while True:
            place = self.places[tissue][random.integers(len(self.places[tissue]))]
            if (np.linalg.norm(centres - place, axis=1) > clear_mm).all():
                return place


def crop_examples(row, random):
    """The nodule as people might mark it, and the same crop with a wrong place or size."""
    volume, centre, size = whole(row["image"]), Nodule.of(row).centre_lps_mm, row["diameter_mm"]
    yield from _marked(volume, centre, size, random, count=12)
    for _ in range(2):
        aside = centre + _direction(random, tilt=0.1) * (size + random.uniform(5, 10))
        if volume.geometry.holds(aside) and size < 12:
            yield _view(volume, aside, size, random), 0
    if size >= 9:
        yield _view(volume, centre, max(1, size * random.uniform(0.08, 0.2)), random), 0
    if size <= 7:
        yield _view(volume, centre, size * random.uniform(5, 10), random), 0


def phantom_examples(number, random):
    """A synthetic nodule, and a plain ball with little or no noise, as people make for a trial."""
    nodule = draw_nodule(Random(f"presence-{number}"))
    hu, placing = render_phantom(nodule, np.zeros(3), random)
    volume = _volume(hu, placing[:, 3], np.diag(placing))
    yield from _marked(volume, np.zeros(3), nodule.diameter_mm, random, count=3)
    yield _view(volume, np.zeros(3), nodule.diameter_mm * random.uniform(0.1, 0.2), random), 0

    size, lung_hu = np.exp(random.uniform(np.log(4), np.log(40))), random.uniform(-1000, -750)
    step = max(0.7, size / 16)
    depth = size / 2 - np.linalg.norm(np.indices((49, 49, 49)) - 24, axis=0) * step
    inside = 1 / (1 + np.exp(-(depth / (size * random.uniform(0.005, 0.15))).clip(-30, 30)))
    noise = random.choice([0, 10, 30]) * random.standard_normal(depth.shape)
    ball_hu = random.uniform(lung_hu + 200, 400)
    ball = _volume(lung_hu + inside * (ball_hu - lung_hu) + noise, [-24 * step] * 3, [step] * 3)
    yield from _marked(ball, np.zeros(3), size, random, count=1)
    flat = _volume(random.uniform(-1024, 100) + noise, [-24 * step] * 3, [step] * 3)
    yield _view(flat, np.zeros(3), size, random), 0


def chest_examples(chest, cubes, count, random):
    """Places with no nodule, and real nodules set into the lung at sizes up to those of masses."""
    for row in chest.lesions.to_dict("records"):
        yield from _marked(
            chest.volume, Nodule.of(row).centre_lps_mm, row["diameter_mm"], random, count=20
        )
    for _ in range(count):
        tissue = random.choice(TISSUES, p=[0.08, 0.62, 0.24, 0.06])
        size = _any_size(random)
        yield _view(chest.volume, chest.draw(tissue, size, random), size, random), 0
    for _ in range(count // 2):
        yield _pasted(chest, cubes[random.integers(len(cubes))], random), 1


def _pasted(chest, cube, random):
    volume, outline, centre, own_size = cube
    size = own_size * random.uniform(0.9, 1.5)
    if own_size > 12 and random.random() < 0.7:
        size = np.exp(random.uniform(np.log(20), np.log(120)))
    stated = size * _misjudged(random)
    offsets = _turned(lattice_lps_mm(presence_axes_mm(stated)), random) + _slip(size, random)
    hu = sample_hu(chest.volume, chest.draw("lung", size, random) + offsets, pad=True)
    within = centre + _turned(offsets, random) * own_size / size
    share = (sample_hu(outline, within, pad=True) / 1000).clip(0, 1)
    nodule = sample_hu(volume, within, pad=False)
    if size > 12 and random.random() < 0.12:  # a cavity
        hollow = np.linalg.norm(offsets, axis=-1) < size * random.uniform(0.12, 0.38)
        nodule = np.where(hollow, -980, nodule)
    blended = np.where(hu == PADDING_HU, hu, np.maximum(hu, hu + share * (nodule - hu)))
    return _cropped(blended, offsets, size, random)


def cube_of(row):
    outline = open_scan(row["outline"])
    marked = np.stack([*outline.read({*range(outline.geometry.size[2])}).values()]) > 0
    share = 1000 * (1.6 * gaussian_filter(marked.astype(np.float32), 1)).clip(0, 1)
    volume = whole(row["image"])
    volume = Volume(volume.hu.astype(np.int16), volume.geometry)
    outline = Volume(share.astype(np.int16), outline.geometry)
    return volume, outline, Nodule.of(row).centre_lps_mm, row["diameter_mm"]


def _marked(volume, centre, size, random, *, count):
    for _ in range(count):
        place = centre + _slip(size, random)
        place = place if volume.geometry.holds(place) else centre
        yield _view(volume, place, size * _misjudged(random), random), 1


def _view(volume, centre, size, random):
    offsets = _turned(lattice_lps_mm(presence_axes_mm(size)), random)
    return _cropped(sample_hu(volume, centre + offsets, pad=True), offsets, size, random)


def _cropped(hu, offsets, size, random):
    """Any view may be cut short, so that being a crop does not give a nodule away."""
    beyond = np.zeros(hu.shape, bool)
    if random.random() < 0.4:
        below, above = size * random.uniform(0.2, 0.6, 2) + random.uniform(0.5, 2)
        beyond |= (offsets[..., 2] < -below) | (offsets[..., 2] > above)
    if random.random() < 0.4:
        beyond |= np.abs(_turned(offsets, random)[..., :2]).max(axis=-1) > max(
            random.uniform(17, 26), 0.55 * size
        )
    return np.where(beyond, PADDING_HU, hu).round().astype(np.int16)


def _any_size(random):
    low, high = (3, 30) if random.random() < 0.85 else (1.5, 120)
    return np.exp(random.uniform(np.log(low), np.log(high)))


def _misjudged(random):
    return np.exp(np.clip(random.normal(0, 0.22), -0.55, 0.55))


def _slip(size, random):
    return _direction(random, tilt=0.6) * random.uniform(0, 1) * max(2, 0.25 * size)


def _direction(random, *, tilt):
    vector = random.normal(size=3) * [1, 1, tilt]
    return vector / np.linalg.norm(vector)


def _turned(offsets, random):
    angle = random.uniform(0, 2 * np.pi)
    cosine, sine = np.cos(angle), np.sin(angle)
    return offsets @ np.array([[cosine, sine, 0], [-sine, cosine, 0], [0, 0, 1]])


def _volume(hu, origin, spacing):
    step = np.array([0, 0, spacing[2]], float)
    origins = origin + np.arange(len(hu))[:, None] * step
    return Volume(hu, Geometry(hu.shape[:0:-1], np.diag(spacing)[:, :2], origins, step))


def _largest(mask):
    regions, _ = label(mask)
    return regions == 1 + np.bincount(regions.ravel(), minlength=2)[1:].argmax()
