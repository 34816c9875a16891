"""The base of every group of settings."""

from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

_PACKAGE = Path(__file__).parent
# A wheel carries the configs inside the package. A checkout has them beside it.
CONF = _PACKAGE / "conf" if (_PACKAGE / "conf").is_dir() else _PACKAGE.parent / "conf"

Probability = Annotated[float, Field(ge=0, le=1)]


class Settings(BaseModel):
    """Plain typed values that are checked when they are built, and never change afterwards."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)
