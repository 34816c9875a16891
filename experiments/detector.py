"""Train the default attribute detector on the built-in sentences, and put it in the package.

python -m experiments.detector
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from experiments.common import config_for
from nodule_pl.console import say, showing
from nodule_pl.supervision.attribute_models import AttributeSource
from nodule_pl.text.attributes.shipped import SHIPPED_FILE, ShippedDetector
from nodule_pl.training.hardware import prepare_process

# The weights depend on it.
THREADS = 2


def default_source() -> AttributeSource:
    config = config_for("task=attributes")
    return AttributeSource(config.attribute_model, config.attributes, None, config.seed)


def main() -> None:
    prepare_process(THREADS)
    source = default_source()
    with showing(), TemporaryDirectory() as cache_dir:
        detector, _ = source.model(Path(cache_dir))
        shipped = ShippedDetector(detector.contents(), source.recipe_digest(), source.text_digest())
        shipped.save(source.seed)
        say(f"{SHIPPED_FILE}: {SHIPPED_FILE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
