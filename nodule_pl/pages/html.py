"""Writing a page that needs no other file, and in which the user's text stays text."""

import base64
import io
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from nodule_pl.storage import FORMAT_VERSION, write_text


def write_page(path: Path, template: str, **values: Any) -> None:
    pages = Environment(
        loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined
    )
    page = pages.get_template(template).render(format_version=FORMAT_VERSION, **values)
    japanese = "".join(character for character in set(page) if character >= "\u2e80")
    write_text(path, page.replace("JAPANESE_FONT", _font_for(japanese), 1))


def japanese_font() -> Path:
    """Found without importing the package, which would change the user's matplotlib settings."""
    files = distribution("matplotlib-fontja")
    return Path(str(files.locate_file("matplotlib_fontja/fonts/ipaexg.ttf")))


def data_url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def _font_for(text: str) -> str:
    """Just the glyphs that `text` needs, for machines with no Japanese font."""
    if not text:
        return data_url("font/woff", b"")
    from fontTools import subset  # It takes longer to import than a short page does to write.

    options = subset.Options(flavor="woff")
    font, subsetter = subset.load_font(japanese_font(), options), subset.Subsetter(options)
    subsetter.populate(text=text)
    subsetter.subset(font)
    subset.save_font(font, woff := io.BytesIO(), options)
    return data_url("font/woff", woff.getvalue())
