"""What is known of each row's patient and scanner, from the user's columns or the DICOM headers."""

import pandas as pd

# Each fact, and the other headings under which a table may give it.
FACTS = {
    "age": ["patient_age", "年齢"],
    "sex": ["patient_sex", "gender", "性別"],
    "manufacturer": ["vendor", "メーカー"],
    "scanner_model": ["model", "scanner", "manufacturer_model_name", "機種"],
    "kernel": ["convolution_kernel", "再構成関数"],
    "thickness_mm": ["slice_thickness", "slice_thickness_mm", "スライス厚"],
    "dose_mas": [],
    "contrast": [],
}
NUMBERS = ["age", "thickness_mm", "dose_mas"]
# As in 63, 063Y, 63歳 or 1.25 mm.
NUMBER_WITH_UNIT = r"(?i)^(\d+(?:\.\d+)?)\s*(?:y|years?|歳|才|mm|mas)?$"
SEXES = dict.fromkeys(["m", "man", "男", "男性"], "male")
SEXES |= dict.fromkeys(["f", "woman", "女", "女性"], "female")


def facts_of(nodules: pd.DataFrame) -> pd.DataFrame:
    """A column for each of `FACTS`, NaN where it is unknown. A filled cell overrules the header."""
    seen = nodules.get("seen_facts", pd.Series(dtype=object)).dropna()
    headers = pd.DataFrame(seen.tolist(), seen.index, [*FACTS]).reindex(nodules.index)
    facts = {}
    for name, others in FACTS.items():
        known = headers[name].astype(float if name in NUMBERS else object)
        for heading in nodules.filter([*others, name]):
            given = _read(name, nodules[heading])
            known = known.mask(given.notna(), given)
        facts[name] = known
    return pd.DataFrame(facts)


def _read(name: str, cells: pd.Series) -> pd.Series:
    text = cells.fillna("").astype(str).str.normalize("NFKC").str.strip()
    if name in NUMBERS:
        return text.str.extract(NUMBER_WITH_UNIT, expand=False).astype(float)
    if name == "sex":
        text = text.str.lower().replace(SEXES)
    return text.mask(text == "")
