import mimetypes

import pytest


@pytest.mark.parametrize(
    ("file", "kind"),
    [("page.js", "text/javascript"), ("page.css", "text/css"), ("icon.svg", "image/svg+xml")],
)
def test_the_pages_files_keep_their_types_whatever_the_registry_says(
    reviewer, located, monkeypatch, file, kind
):
    mimetypes.init()
    for suffix in (".js", ".css", ".svg"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    person = reviewer(located)
    assert person.client.get(f"/static/{file}?token={person.tokens.full}").mimetype == kind
