from pathlib import Path

import pytest

from diedrop import DiedropError, Tray, load_table
from diedrop.files import atomic_write, cache_folder, data_folder, replacing, save


def test_format_version_1_of_a_table_still_opens():
    table = load_table(Path(__file__).parents[1] / "formats" / "v1" / "table.yaml")
    assert table.tray_for() == Tray(bounce=0.25, friction=0.6, wall=45.5, size=(230, 320), die_size=12)
    assert table.height == 180
    assert table.on("Wood").tray_for().bounce == 0.5


def test_the_default_tray_fits_any_sheet():
    assert load_table().tray_for().inside == (220, 310)
    assert load_table().tray_for((100, 400)).inside == (110, 413)


def test_a_table_as_people_type_it_is_saved_in_their_style(tmp_path):
    file = tmp_path / "lid.yaml"
    file.write_text("Tray: 23 x 32 cm  # the lid\nDie size: 12,5 mm\nbounce: 0,25  # a guess\n")
    table = load_table(file)
    assert (table.tray, table.die_size, table.bounce) == ((230, 320), 12.5, 0.25)
    save(file, table.but(bounce=0.4, friction=0.5))
    assert file.read_text() == "Tray: 23 x 32 cm  # the lid\nDie size: 12,5 mm\nbounce: 0.4  # a guess\nfriction: 0.5\n"


def test_a_tables_faults_come_together(tmp_path):
    (tmp_path / "lid.yaml").write_text("wal: 5\nsurface: ice\nbounce: 2\n")
    with pytest.raises(DiedropError, match=r"(?s):1: .*'wall'.*:2: .*card, felt or wood.*:3: .*from 0 to 0\.9"):
        load_table(tmp_path / "lid.yaml")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"# nothing\n", ":1: the file is empty"),
        ("wall: 5\n# fête\n".encode("cp1252"), ":2: .*save the file as UTF-8"),
        (b"wall: 5\n---\nwall: 6\n", ":3: a second document"),
        (b"- wall\n", ":1: expected keys with values"),
    ],
)
def test_a_file_that_is_not_one_yaml_mapping(tmp_path, content, cause):
    (tmp_path / "lid.yaml").write_bytes(content)
    with pytest.raises(DiedropError, match=cause):
        load_table(tmp_path / "lid.yaml")


def test_an_interrupted_write_leaves_nothing_behind(tmp_path):
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "out.csv") as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert not list(tmp_path.iterdir())


def test_a_write_keeps_links_and_permissions(tmp_path, link):
    with pytest.raises(DiedropError, match="folder"):
        atomic_write(tmp_path, "text")
    real, alias = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    mode = real.stat().st_mode
    link(alias, real)
    atomic_write(alias, "突き")
    assert (alias.is_symlink(), real.read_bytes(), real.stat().st_mode) == (True, "突き".encode(), mode)


def test_diedrop_home_holds_both_user_folders(home):
    assert data_folder().parent == cache_folder().parent == home
