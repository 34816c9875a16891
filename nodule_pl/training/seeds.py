"""Seeds that follow from a place in the run, so that a resumed run draws what it would have."""

import numpy as np


def derive_seed(*place: int) -> int:
    return int(np.random.SeedSequence(place).generate_state(1)[0])
