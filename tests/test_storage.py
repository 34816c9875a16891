import pytest

from nodule_pl.errors import InputError
from nodule_pl.storage import atomic, read_record


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    def fill_the_disk(path):
        with atomic(path) as draft:
            draft.write_text("half")
            raise OSError("No space left on device")

    path = tmp_path / "table.csv"
    path.write_text("old")
    with pytest.raises(OSError, match="No space"):
        fill_the_disk(path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("contents", "remedy"),
    [('{"format_version": 99}', "Upgrade"), ("{", "damaged"), ("[]", "no format version")],
)
def test_records_that_cannot_be_trusted_are_refused(tmp_path, contents, remedy):
    (tmp_path / "metrics.json").write_text(contents)
    with pytest.raises(InputError, match=remedy):
        read_record(tmp_path / "metrics.json")
