import pytest

from storage.database import DatabaseUnavailable, open_database


def test_a_damaged_file_is_named_and_left_alone(tmp_path):
    file, damaged = tmp_path / "proeftijd.sqlite3", b"no database at all" * 100
    file.write_bytes(damaged)
    with pytest.raises(DatabaseUnavailable, match=r"proeftijd\.sqlite3: file is not a database"):
        open_database(f"sqlite:///{file}")
    assert file.read_bytes() == damaged
