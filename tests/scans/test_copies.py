from itertools import combinations

import numpy as np

from nodule_pl.scans.pixel_fingerprints import TOLERANCE_SHADES, matching_fingerprints


def test_of_many_fingerprints_at_one_place_just_the_near_ones_match():
    random = np.random.default_rng(0)
    originals = random.integers(3, 12, (100, 49))
    rounded = originals + random.integers(-TOLERANCE_SHADES, TOLERANCE_SHADES + 1, originals.shape)
    one_point_off = originals + (TOLERANCE_SHADES + 1) * np.eye(49, dtype=int)[np.arange(100) % 49]
    shades = random.permutation(np.concatenate([originals, rounded, one_point_off]))
    near = {
        (one, other)
        for one, other in combinations(range(len(shades)), 2)
        if np.abs(shades[one] - shades[other]).max() <= TOLERANCE_SHADES
    }
    assert len(near) >= 100
    rows = [{"0 0 0": own.astype(np.uint8).tobytes().hex()} for own in shades]
    assert {*matching_fingerprints(rows)} == near


def test_the_same_shades_match_only_at_the_same_place():
    shades = bytes(range(49)).hex()
    rows = [{"0 0 0": shades}, {"80 0 0": shades}, {}, {"0 0 0": shades}]
    assert [*matching_fingerprints(rows)] == [(0, 3)]
