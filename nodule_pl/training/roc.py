"""ROC curves on one grid, so that they can be averaged and say nothing about any one nodule."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.metrics import roc_curve

FALSE_POSITIVE_RATES = np.linspace(0, 1, 101)


def true_positive_rates(scores: pd.Series, truth: pd.Series) -> NDArray[np.float64]:
    known = truth.dropna()
    false_rates, true_rates, _ = roc_curve(known, scores[known.index])
    return np.asarray(np.interp(FALSE_POSITIVE_RATES, false_rates, true_rates))
