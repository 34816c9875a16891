from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nodule_pl.cohort.reasons import Reason
from nodule_pl.detection.candidates import distinct
from nodule_pl.detection.nodule import Nodule
from nodule_pl.locating.choosing import choose
from nodule_pl.locating.clues import Clues
from nodule_pl.places import Place
from nodule_pl.scans.series import Plane

RUL, LLL = Place("right", "upper"), Place("left", "lower")
POSITIONS = {
    RUL: {"left": 0, "outward": 0.5, "backward": 0.5, "downward": 0.2},
    LLL: {"left": 1, "outward": 0.5, "backward": 0.8, "downward": 0.7},
}


def candidate(place, diameter_mm, z=0, probability=0.95, opacity="solid"):
    opacities = {name: float(name == opacity) for name in ("solid", "part_solid", "ground_glass")}
    found = {"probability": probability, "opacity": opacities, "position": POSITIONS[place]}
    return Nodule(np.array([0.0, 0, z]), diameter_mm, **found)


def chosen(clues, candidates):
    return [
        candidates.index(choice.ranked[0][0]) if choice.confidence >= 0.8 else choice.doubt
        for choice in choose(clues, candidates)
    ]


def image(z):
    return (Plane((0, 0, 1), z, 5),)


@pytest.mark.parametrize(
    ("clues", "candidates", "expected"),
    [
        ([Clues(LLL, 10)], [candidate(RUL, 10), candidate(LLL, 11)], [1]),
        ([Clues(RUL, 20)], [candidate(RUL, 6), candidate(RUL, 18, 40)], [1]),
        ([Clues(RUL, 10)], [candidate(RUL, 10), candidate(RUL, 11, 40)], [Reason.SEVERAL_FIT]),
        ([Clues(RUL, 10, planes=image(39))], [candidate(RUL, 10), candidate(RUL, 11, 40)], [1]),
        (
            [Clues(RUL, 10, planes=image(90))],
            [candidate(RUL, 10, probability=0.5)],
            [Reason.NO_FIT],
        ),
        ([Clues(RUL, 15)], [candidate(LLL, 15), candidate(RUL, 4)], [Reason.NO_FIT]),
        ([Clues(RUL, 15)], [candidate(RUL, 15, probability=0.01)], [Reason.NO_FIT]),
        ([Clues(RUL, 15)], [], [Reason.NO_FIT]),
        (
            [Clues(RUL, 10, "ground_glass")],
            [candidate(RUL, 10), candidate(RUL, 10, 40, opacity="ground_glass")],
            [1],
        ),
        # The second lesion's image settles the first, which has none.
        (
            [Clues(RUL, 10), Clues(RUL, 10, planes=image(0))],
            [candidate(RUL, 10), candidate(RUL, 10, 40)],
            [1, 0],
        ),
        ([Clues(RUL, 10), Clues(RUL, 10)], [candidate(RUL, 10)], [Reason.NO_FIT, Reason.NO_FIT]),
    ],
)
def test_a_lesion_gets_the_one_candidate_that_fits_or_none(clues, candidates, expected):
    assert chosen(clues, candidates) == expected


SIZES = st.lists(st.floats(4, 30), min_size=1, max_size=3, unique=True)


@given(SIZES, SIZES)
def test_no_candidate_goes_to_two_lesions_whatever_their_order(stated, measured):
    candidates = [candidate(RUL, size, 50 * number) for number, size in enumerate(measured)]
    clues = [Clues(RUL, size) for size in stated]
    placed = [one for one in chosen(clues, candidates) if isinstance(one, int)]
    assert len(placed) == len({*placed})
    confidences = [choice.confidence for choice in choose(clues, candidates)]
    for order in permutations(range(len(clues))):
        again = choose([clues[at] for at in order], candidates)
        assert [one.confidence for one in again] == pytest.approx(np.take(confidences, order))


def test_a_nodule_found_twice_and_the_pieces_of_a_mass_count_once():
    mass, piece, again = candidate(RUL, 60), candidate(RUL, 8, 15, 0.99), candidate(RUL, 55, 4, 0.5)
    neighbour = candidate(RUL, 8, 45, 0.9)
    assert distinct([again, neighbour, piece, mass]) == [mass, neighbour]
