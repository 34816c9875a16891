import sys
from types import SimpleNamespace

from nodule_pl.text.ja.tagger import tagger


def test_the_full_unidic_package_is_not_used_when_it_is_installed_too(monkeypatch, tmp_path):
    # As it is until its dictionary has been downloaded.
    monkeypatch.setitem(sys.modules, "unidic", SimpleNamespace(DICDIR=str(tmp_path)))
    fresh = tagger.__wrapped__()
    assert "unidic_lite" in fresh.dictionary_info[0]["filename"]
    assert [word.feature.lemma for word in fresh("結節を認めた")] == ["結節", "を", "認める", "た"]
