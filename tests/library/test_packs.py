import zipfile
from pathlib import Path

import pytest
from PIL import Image

from diedrop import DiedropError, load_grid
from diedrop.cli import run
from diedrop.games.duel import load_character
from diedrop.library import unpacking
from diedrop.library.packing import pack
from diedrop.library.unpacking import unpack

CLUB = "# Heavy\nimage: art/p.png  # mine\ntechniques: {X: {damage: %d}}\nlayout: X .\n"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def club(folder, damage):
    Path(folder, "art").mkdir(parents=True)
    Image.new("RGB", (2, 2), (damage, 0, 0)).save(Path(folder, "art/p.png"))
    Path(folder, "club.yaml").write_text(CLUB % damage)


def zipped(*names, data=b"kind: table"):
    with zipfile.ZipFile("p.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name in names:
            archive.writestr(name, data)
    return "p.zip"


def test_a_pack_opens_elsewhere_with_its_weapons_and_pictures(tmp_path):
    club("one", 1), club("two", 2)
    Path("ada.yaml").write_text(f"Weapon: '{tmp_path / 'one/club.yaml'}'  # far off\nhp: 9\n")
    Path("one/bo.yml").write_text("{weapon: ../two/club, hp: 8}")
    Path("cy.yaml").write_text("weapon: shipped:axe")
    Path("two/di.yaml").write_text("weapon:\n  image: art/p.png\n  layout: . .")
    sources = ["ada.yaml", "one/bo.yml", "cy.yaml", "two/di.yaml"]
    assert run(["pack", *sources, "-o", "set.zip"]) == run(["unpack", "set.zip"]) == 0
    with zipfile.ZipFile("set.zip") as archive:
        assert not any(tmp_path.name.encode() in archive.read(name) for name in archive.namelist())
        assert archive.read("club.yaml") == Path("one/club.yaml").read_bytes()
    before = [load_character(source) for source in sources]
    Path("away").mkdir()
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir("away")
        for old in before:
            new = load_character(old.name)
            assert (new.hp, new.weapon.but(image="")) == (old.hp, old.weapon.but(image=""))
            assert not old.weapon.image or new.weapon.picture.read_bytes() == old.weapon.picture.read_bytes()


def test_a_missing_picture_stops_the_pack():
    Path("club.yaml").write_text(CLUB % 1)
    with pytest.raises(DiedropError, match="no picture"):
        pack(["club"], "set.zip")
    assert not Path("set.zip").exists()


def test_unpacking_replaces_nothing_unasked():
    zipped("a.yaml", "b.yaml")
    assert run(["unpack", "p.zip", "out"]) == run(["unpack", "p.zip", "out"]) == 0
    Path("out/a.yaml").unlink()
    Path("out/b.yaml").write_text("name: Mine")
    assert run(["unpack", "p.zip", "out"]) == 1
    assert (Path("out/a.yaml").exists(), load_grid("out/b").name) == (False, "Mine")
    assert run(["unpack", "p.zip", "out", "--force"]) == 0
    assert load_grid("out/b").kind == "table"


@pytest.mark.parametrize(
    "name",
    ["../x.yaml", "a/../../x.yaml", "..\\x.yaml", "C:x.yaml", "nul.yaml", "a:b.yaml", "OK.yaml", "ok.yaml/a.png"],
)
def test_a_pack_with_an_unsafe_name_writes_nothing(name, tmp_path):
    with pytest.raises(DiedropError, match="nothing was unpacked"):
        unpack(zipped("ok.yaml", name), "in/out")
    assert [path.name for path in tmp_path.iterdir()] == ["p.zip"]


def test_unpacking_stays_inside_its_folder(tmp_path, link):
    with pytest.raises(DiedropError, match="outside"):
        unpack(zipped(f"{tmp_path}/x.yaml"), "out")
    Path("out").mkdir()
    link(Path("out/art"), tmp_path)
    with pytest.raises(DiedropError, match="link"):
        unpack(zipped("a.yaml", "art/x.png"), "out", force=True)
    assert not Path("x.png").exists()


def test_limits_and_damage_are_named(monkeypatch):
    with pytest.raises(DiedropError, match="500 files"):
        unpack(zipped(*(f"{number}.yaml" for number in range(501))))
    monkeypatch.setattr(unpacking, "MAX_MEGABYTES", 1)
    with pytest.raises(DiedropError, match="1 MB"):
        unpack(zipped("a.yaml", "b.png", data=bytes(600_000)))
    Path("p.zip").write_bytes(Path(zipped("a.yaml")).read_bytes()[:-30])
    with pytest.raises(DiedropError, match="damaged"):
        unpack("p.zip")


def test_a_folder_zipped_by_hand_is_a_pack():
    unpacked = unpack(zipped("Set/a.yaml", "Set/run.exe", "Set/.DS_Store", "__MACOSX/Set/._a.yaml"))
    assert ([path.name for path in unpacked.folder.iterdir()], unpacked.left_out) == (["a.yaml"], ["Set/run.exe"])
    assert load_grid("a").kind == "table"
