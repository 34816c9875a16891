"""Words, lemmas, tags, chunks and dependencies, from spaCy."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from typing import Any

from nodule_pl.errors import InputError
from nodule_pl.storage import digest, file_digest
from nodule_pl.text.attributes.sentences import BOOKMARK, BOOKMARKS, OTHER_BOOKMARK

# The parser takes a raw bookmark for punctuation, so it is shown this instead.
PLAIN_NOUN = "lesion"


@dataclass(frozen=True)
class Parsed:
    """One entry per word. `words` are in lower case, but for bookmarks. A root heads itself."""

    words: list[str]
    spans: list[tuple[int, int]]
    lemmas: list[str]
    tags: list[str]
    chunks: list[str]
    heads: list[int]

    def words_in(self, start: int, end: int) -> range:
        inside = [at for at, span in enumerate(self.spans) if span[0] < end and start < span[1]]
        return range(inside[0], inside[-1] + 1)

    def path(self, source: int, target: int) -> list[int]:
        """The shortest dependency path, with both ends."""
        up, down = self._ancestors(source), self._ancestors(target)
        meeting = next((word for word in up if word in down), None)
        if meeting is None:
            return up + down[::-1]
        return up[: up.index(meeting) + 1] + down[: down.index(meeting)][::-1]

    def _ancestors(self, word: int) -> list[int]:
        line = [word]
        while self.heads[line[-1]] != line[-1]:
            line.append(self.heads[line[-1]])
        return line


class Parser:
    """`name` is an installed spaCy package, or a model's folder."""

    def __init__(self, name: str) -> None:
        self.nlp = _load(name)

    def parse(self, texts: Sequence[str]) -> list[Parsed]:
        tokenised = [self._tokenise(text) for text in texts]
        documents = self.nlp.pipe((self._document(words) for words in tokenised), batch_size=64)
        return [
            _parsed(tokens, document) for tokens, document in zip(tokenised, documents, strict=True)
        ]

    def _tokenise(self, text: str) -> list[tuple[str, int]]:
        """Bookmarks are cut out first, so that whatever touches one, it stays one word."""
        tokens, offset = [], 0
        for number, piece in enumerate(BOOKMARKS.split(text)):
            if number % 2:
                tokens.append((piece, offset))
            else:
                tokens += [
                    (token.text, offset + token.idx)
                    for token in self.nlp.tokenizer(piece)
                    if not token.is_space
                ]
            offset += len(piece)
        return tokens

    def _document(self, tokens: list[tuple[str, int]]) -> Any:
        from spacy.tokens import Doc

        words = [PLAIN_NOUN if BOOKMARKS.fullmatch(word) else word for word, _ in tokens]
        # One tree for the whole line, so that there is a path between any two words.
        return Doc(self.nlp.vocab, words, sent_starts=[at == 0 for at in range(len(words))])


def parser_digest(name: str) -> str | None:
    """Of the model's files, wherever they lie. `None` if there is no such parser."""
    package = find_spec(name) if name.isidentifier() else None
    place = Path(package.origin).parent if package and package.origin else Path(name).expanduser()
    config = next(chain(place.glob("config.cfg"), place.glob("*/config.cfg")), None)
    if config is None:
        return None
    files = (file for file in config.parent.rglob("[!.]*") if file.is_file())
    return digest(sorted(file_digest(file) for file in files if file.name != "Thumbs.db"))


def _parsed(tokens: list[tuple[str, int]], document: Any) -> Parsed:
    words = [
        word if word == BOOKMARK else OTHER_BOOKMARK if BOOKMARKS.fullmatch(word) else word.lower()
        for word, _ in tokens
    ]
    chunks = ["O"] * len(words)
    for chunk in document.noun_chunks:
        chunks[chunk.start : chunk.end] = "B" + "I" * (len(chunk) - 1)
    return Parsed(
        words,
        [(start, start + len(word)) for word, start in tokens],
        [
            word if word.isupper() else token.lemma_.lower()
            for word, token in zip(words, document, strict=True)
        ],
        [token.pos_ for token in document],
        chunks,
        [token.head.i for token in document],
    )


@cache
def _load(name: str) -> Any:
    try:
        import spacy
    except ImportError as error:
        raise InputError(
            "English needs spaCy. In the clone, run: pip install '.[english]'"
        ) from error
    try:
        return spacy.load(
            Path(name).expanduser() if name.startswith("~") else name, exclude=["ner"]
        )
    except OSError as error:
        raise InputError(
            f"The English parser {name} is not installed. Run: python -m spacy download "
            "en_core_web_sm\nOr install conda-forge's spacy-model-en_core_web_sm, and name the "
            "folder with its config.cfg in attributes.parser=."
        ) from error
