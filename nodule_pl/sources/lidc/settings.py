"""Which of LIDC's nodules to take, and whether to write reports for them."""

from pydantic import Field, NonNegativeFloat

from nodule_pl.settings import Probability, Settings


class LidcSettings(Settings):
    min_diameter_mm: NonNegativeFloat
    min_readers: int = Field(ge=1, le=4)
    reports: bool
    report_share: Probability
