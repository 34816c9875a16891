"""Time `task=attributes`, start-up and parsing included, on a file's sentences repeated.

python -m experiments.attribute_speed SENTENCES.jsonl COUNT
"""

import json
import sys
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from experiments.common import run_measured
from nodule_pl.text.attributes.sentences import read_sentences


def main(path: Path, count: int) -> None:
    texts = cycle([each.text for each in read_sentences(path)])
    with TemporaryDirectory() as scratch:
        source, output = Path(scratch, "in.jsonl"), Path(scratch, "out.jsonl")
        lines = (
            json.dumps({"sentence_id": number, "text": next(texts)}) for number in range(count)
        )
        source.write_text("\n".join(lines), encoding="utf-8")
        print(
            f"{count:,} sentences:",
            run_measured("task=attributes", f"input={source}", f"output={output}"),
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
