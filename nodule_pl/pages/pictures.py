"""Nodules' views as images for a page."""

import io
from typing import Any

import numpy as np
from matplotlib import colormaps
from numpy.typing import NDArray
from PIL import Image

from nodule_pl.pages.html import data_url


def picture(pixels: NDArray[Any]) -> str:
    Image.fromarray(pixels).save(jpeg := io.BytesIO(), "jpeg", quality=85)
    return data_url("image/jpeg", jpeg.getvalue())


def with_heat(grey: NDArray[np.uint8], heat: NDArray[np.float64]) -> NDArray[np.uint8]:
    opacity = 0.7 * heat[..., None]
    colours = 255 * colormaps["inferno"](0.25 + 0.7 * heat)[..., :3]
    return np.asarray(grey[..., None] * (1 - opacity) + colours * opacity, np.uint8)
