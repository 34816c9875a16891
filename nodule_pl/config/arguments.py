"""Making what a user types in a shell acceptable to Hydra's override grammar."""

import re
from collections.abc import Iterable
from pathlib import Path

PATH_SETTINGS = {
    "input",
    "output",
    "reports",
    "locate.candidates",
    "model",
    "output_dir",
    "cache_dir",
    "label_set",
    "data.root",
    "data.extra_root",
    "text.lexicon",
    "attributes.parser",
    "attributes.vocabulary",
    "attributes.vectors",
}
DIRECTION = "hydra.sweeper.direction"
OVERRIDE = re.compile(r"(?P<prefix>\+{0,2})(?P<key>[\w.]+)=(?P<value>.*)", re.DOTALL)


def for_hydra(arguments: list[str]) -> list[str]:
    others = [argument for argument in arguments if argument not in ("-m", "--multirun")]
    sweeping = len(others) < len(arguments)
    if "hydra/sweeper=optuna" in others and not any(DIRECTION in argument for argument in others):
        place = others.index("hydra/sweeper=optuna")
        others.insert(place + 1, f"{DIRECTION}=maximize")  # Optuna's default would find the worst.
    # Hydra takes no flag between two settings.
    flags = ["-m"] if sweeping else []
    return flags + [_rewrite(argument, sweeping) for argument in others]


def given_settings(overrides: Iterable[str]) -> list[str]:
    """The names of those that were given a value."""
    parts = (re.fullmatch(r"\+*([\w.]+)=(.*)", override, re.DOTALL) for override in overrides)
    return [part[1] for part in parts if part and part[2] != "null"]


def _rewrite(argument: str, sweeping: bool) -> str:
    override = OVERRIDE.fullmatch(argument)
    if override is None:
        return argument
    prefix, key, value = override.groups()
    key = re.sub(r"^image\.(?=network\b)", "", key)  # As a saved config has it.
    if key.startswith(("trainer.", "data.columns.", "locate.detector.", "labeller.")):
        prefix = "++"  # These take any name, whether or not our YAML mentions it.
    if value == "null" or re.fullmatch(r"""(['"]).*\1""", value):
        return f"{prefix}{key}={value}"
    if key in PATH_SETTINGS:
        # In a sweep a comma separates values, unless it is part of a path that exists.
        several = sweeping and key != "output_dir" and not Path(value).exists()
        value = ",".join(map(_quote, value.split(",") if several else [value]))
    elif key.startswith("data.columns.") and not value.startswith("["):
        value = _quote(value)
    elif key == "trainer.devices" and re.fullmatch(r"(\d+,)+\d*", value) and not sweeping:
        value = f"[{value.rstrip(',')}]"
    elif not value.isascii():
        value = re.sub(r"[^\[\],]+", lambda word: _quote(word[0].strip()), value)
    return f"{prefix}{key}={value}"


def _quote(text: str) -> str:
    """Backslashes are special only before an interpolation, a quote or the end."""
    text = re.sub(r"(\\*)\$\{", r"\1\1\\${", text)
    return "'" + re.sub(r"(\\*)('|\Z)", lambda at: at[1] * 2 + (at[2] and "\\'"), text) + "'"
