"""Finding the middle of a nodule near the centre that was given for it."""

import numpy as np

from nodule_pl.scans.geometry import Array
from nodule_pl.scans.sampling import lattice_lps_mm, sample_lattice
from nodule_pl.scans.volumes import Volume

# The two Gaussians whose difference matches a ball, and how far they reach, in diameters.
INNER_SIGMA, OUTER_SIGMA, FILTER_REACH = 0.2, 0.32, 0.9
# Brighter than this is bone or calcium, which would pull too hard.
CEILING_HU = 400
CANDIDATES = 17
# Candidates within this share of the best response still count, so that noise cannot flip it.
SOFTNESS = 0.05


def search_reach_mm(diameter_mm: float, within_mm: float) -> float:
    return within_mm + FILTER_REACH * diameter_mm if within_mm else 0


def recentred(volume: Volume, centre_lps_mm: Array, diameter_mm: float, within_mm: float) -> Array:
    """The place within `within_mm` of the centre that looks most like a bright ball."""
    if not within_mm:
        return centre_lps_mm
    step_mm = max(0.5, diameter_mm / 12)
    steps = int(search_reach_mm(diameter_mm, within_mm) / step_mm)
    axis_mm = np.linspace(-steps * step_mm, steps * step_mm, 2 * steps + 1)
    hu = sample_lattice(volume, centre_lps_mm, [axis_mm] * 3, pad=False)
    hu = hu.clip(max=CEILING_HU)
    moves_mm = np.linspace(-within_mm, within_mm, CANDIDATES)

    def blurred(sigma: float) -> Array:
        weights = np.exp(-0.5 * ((moves_mm[:, None] - axis_mm) / (sigma * diameter_mm)) ** 2)
        weights /= weights.sum(axis=1, keepdims=True)
        return np.asarray(np.tensordot(weights, weights @ (hu @ weights.T), 1))

    moves = lattice_lps_mm([moves_mm] * 3)
    response = blurred(INNER_SIGMA) - blurred(OUTER_SIGMA)
    near = np.linalg.norm(moves, axis=-1) <= within_mm + 1e-9
    votes = np.exp((response[near] - response.max()) / (SOFTNESS * max(np.ptp(response), 1)))
    return np.asarray(centre_lps_mm + np.average(moves[near], axis=0, weights=votes))
