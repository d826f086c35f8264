"""The designer, worked through its window."""

from threading import Event

import pygame
import pytest
from PIL import Image

from diedrop.app.designer.design import Design
from diedrop.app.designer.drafts import leftovers
from diedrop.app.designer.screen import Designer
from diedrop.box import Box
from diedrop.cli import run
from diedrop.grid import Status, Upgrade, edits, find_grid, load_grid
from diedrop.render.cells import parts_of, words_of
from tests.app.designer.bench import few_throws
from tests.app.designer.test_design import TEXT, THEIRS


@pytest.fixture(autouse=True)
def quick():
    with few_throws():
        yield


@pytest.fixture
def blank(driver):
    driver.open("designer")
    driver.click("Blank weapon")
    return driver


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "sword.yaml").write_text(TEXT)
    return path


@pytest.fixture
def edited(driver, file):
    driver.open("home")
    driver.open("designer", file)
    driver.fill("Cost", "3")
    return driver


def grid(driver):
    return driver.screen.design.grid


def at(driver, place):
    """A cell's centre or a point in millimetres, on the screen."""
    return driver.screen.canvas.viewport.point(grid(driver).cell(place).centre if isinstance(place, str) else place)


def drag(driver, start, end, steps=3):
    driver.drag(at(driver, start), at(driver, end), steps=steps)


def click(driver, *places, button=1):
    for place in places:
        driver.click_at(at(driver, place), button)


def finish_saving(driver):
    driver.app.background.wait()
    driver.frame()


def filled(driver):
    return [cell.name for cell in grid(driver).cells if cell.technique]


def test_a_weapon_is_made_from_nothing_tried_saved_and_printed(blank, tmp_path):
    blank.click("New technique")
    blank.type("Jab")
    for typed in ("2", "SUM + 1"):
        blank.key("tab")
        blank.type(typed)
    blank.choose("Status", "New status…")
    blank.type("Winded")
    blank.key("enter")
    blank.click("For rounds +")
    drag(blank, "C3", "C5")
    blank.key("v")
    click(blank, "C4")
    blank.click("Damage +")
    blank.click("Sheet")
    blank.fill("Name", "Boar spear")
    blank.settle(until=lambda: blank.screen.live.settled)
    assert f"{blank.screen.live.odds.tally.damage.value:.2f}" in blank.ui.texts
    made = grid(blank)
    blank.key("f5")
    assert blank.screen.tray.grid == made
    blank.key("f5")
    for key in ("ctrl+s", "enter", "ctrl+e"):
        blank.key(key)
    blank.click("SVG")
    blank.click("Export…")
    blank.key("enter")
    blank.settle(until=lambda: not blank.screen.file_actions.exporting)

    saved = load_grid("boar-spear")
    jab = saved.techniques["J"]
    assert (jab.name, jab.cost, str(jab.damage), jab.status) == ("Jab", 2, "SUM + 1", ("winded",))
    assert saved.statuses == {"winded": Status(dice=-1, rounds=2)} and saved.upgrades == {"C4": Upgrade(damage=1)}
    assert saved == made and filled(blank) == ["C3", "C4", "C5"]
    assert "Boar spear" in (tmp_path / "boar-spear.svg").read_text()


def test_a_form_checks_as_it_is_typed_in(edited):
    edited.fill("Damage", "SUM +")
    assert "'SUM +' is not a formula." in edited.ui.texts
    edited.type(" 7")
    assert "formula" not in edited.text and str(grid(edited).techniques["T"].damage) == "SUM + 7"


def test_a_quick_stroke_misses_no_cell_and_undoes_as_one(blank):
    blank.key("b")
    drag(blank, "A1", "E1", steps=1)
    assert filled(blank) == ["A1", "B1", "C1", "D1", "E1"]
    click(blank, "B1", button=3)
    blank.key("e")
    drag(blank, "D1", "E1")
    assert filled(blank) == ["A1", "C1"]
    for left in (4, 5, 0):
        blank.key("ctrl+z")
        assert len(filled(blank)) == left
    blank.key("ctrl+y")
    assert len(filled(blank)) == 5


def test_shapes_are_drawn_moved_resized_and_restacked_with_snapping(blank):
    blank.key("r")
    drag(blank, (21, 29), (61, 69))
    assert grid(blank).regions["Rectangle"].rect == (20, 30, 40, 40)
    drag(blank, (40, 50), (51, 71))
    drag(blank, (70, 90), (400, 99))
    assert grid(blank).regions["Rectangle"].rect == (30, 50, 180, 50)
    blank.key("ctrl+z")
    assert grid(blank).regions["Rectangle"].rect == (30, 50, 40, 40)
    blank.key("c")
    drag(blank, (61, 61), (82.2, 60))
    blank.key("left")
    assert grid(blank).regions["Circle"].circle == (59, 60, 22)
    blank.fill("Radius", "900")
    assert "Off the sheet." in blank.text
    blank.click("Lower")
    assert grid(blank).cells[grid(blank).locate(59, 60)].name == "Rectangle"
    blank.key("delete")
    assert list(grid(blank).regions) == ["Rectangle"]


def test_a_polygon_is_reshaped_and_never_crosses_itself(blank):
    blank.key("p")
    click(blank, (30, 30), (130, 30), (130, 130), (80, 5))
    assert "would cross" in blank.text
    click(blank, (30, 130), (30, 30))
    drag(blank, (80, 30), (80, 20))
    click(blank, (30, 130), button=3)
    wanted = ((30, 30), (80, 20), (130, 30), (130, 130))
    assert grid(blank).regions["Polygon"].polygon == wanted
    drag(blank, (80, 20), (180, 90), steps=1)
    assert grid(blank).regions["Polygon"].polygon == wanted


def test_the_catch_of_a_shape_is_its_area_plus_a_dies_reach(blank):
    blank.key("c")
    drag(blank, (100, 100), (120, 100))
    blank.settle(until=lambda: blank.screen.canvas.caught)
    assert {"12.6 cm²", "24.6 cm²"} <= set(blank.ui.texts)  # radii of 20 and 28 mm


def test_zooming_keeps_the_point_under_the_pointer(blank):
    spot = at(blank, "B3")
    blank.wheel(spot, 5)
    assert blank.screen.canvas.viewport.zoom > 2 and at(blank, "B3") == pytest.approx(spot)


def test_a_step_too_far_in_the_sheet_form_loses_nothing(driver):
    driver.open("designer", find_grid("axe"))
    start = grid(driver)
    driver.click("Sheet")
    for label in ["Columns -"] * 3 + ["Columns +"] * 3:
        driver.click(label)
    driver.fill("Height, mm", "")
    for digit in "400":
        driver.type(digit)
    assert grid(driver) == start.but(sheet=(210, 400))


def test_a_table_takes_pasted_rows_and_a_picture(driver, tmp_path):
    picture = pygame.Surface((8, 8))
    picture.fill((0, 0, 255))
    pygame.image.save(picture, tmp_path / "sea.png")
    driver.open("designer")
    driver.click("Blank table")
    driver.click("New entry")
    driver.fill("A die here reads", "2d6 Weather\n2–6 Fog\n7\tWolves: run\n9+ Sun")
    click(driver, "C4")
    entry = grid(driver).cell("C4").technique
    assert (str(entry.roll), entry.text.as_data()) == ("2d6", {"2–6": "Fog", "7": "Wolves: run", "9+": "Sun"})
    assert "no row is for 8" in " ".join(driver.text.split())
    for label in ("Plain", "Sheet", "Choose…", "sea.png", "Open"):
        driver.click(label)
    driver.settle(until=lambda: "Share of the dice" in driver.text)
    assert "Share of the dice" in driver.text and "Mean damage" not in driver.text
    sea, margin = (driver.screenshot().get_at(at(driver, place)) for place in ((20, 100), (3, 100)))
    assert sea.b > 250 > 9 > sea.r and margin.r > 200


def test_a_phones_photograph_is_turned_on_screen_as_on_paper(driver, tmp_path):
    photo, turn = Image.new("RGB", (40, 40), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 20, 40))
    turn[0x0112] = 6  # what is stored at the left is the top
    photo.save(tmp_path / "photo.jpg", exif=turn)
    (tmp_path / "map.yaml").write_text("image: photo.jpg\n")
    driver.open("designer", tmp_path / "map.yaml")
    driver.click("Plain")
    assert driver.screenshot().get_at(at(driver, (200, 10))).r > 200


def test_a_small_cell_is_stamped_as_it_would_be_painted(driver, monkeypatch):
    def pixels():
        driver.open(Designer, Design(edits.resize_layout(load_grid("veteran"), 12, 18).but(gutter=2)))
        driver.click("Plain")
        paper = driver.ui.pixels(driver.screen.canvas.viewport.paper)
        return pygame.surfarray.array3d(driver.screenshot().subsurface(paper)).astype(int)

    stamped = pixels()
    monkeypatch.setattr("diedrop.app.tray.sheet._LARGEST_STAMP", 0)
    assert (abs(stamped - pixels()).max(axis=2) > 30).mean() < 0.002 and stamped.std() > 10


@pytest.mark.parametrize("leave", [lambda d: d.click("Back"), lambda d: d.close_window(), lambda d: d.key("ctrl+n")])
@pytest.mark.parametrize("answer", ["Save", "Discard", "Cancel"])
def test_leaving_asks_about_unsaved_work(edited, file, leave, answer):
    designer = edited.screen
    edited.app.background.wait()
    leave(edited)
    edited.click(answer)
    finish_saving(edited)
    edited.app.background.wait()
    assert "Unsaved work" not in edited.text
    assert (designer in edited.app.screens) == bool(leftovers()) == (answer == "Cancel")
    assert load_grid(file).techniques["T"].cost == (3 if answer == "Save" else 0)


def test_the_window_answers_during_a_save_and_closes_only_after_it(edited, file, monkeypatch):
    disk = Event()
    monkeypatch.setattr("os.fsync", lambda _: disk.wait(10))
    edited.key("ctrl+s")
    edited.close_window()
    assert "Saving: sword.yaml" in edited.text and not edited.ui.popups and file.read_text() == TEXT
    disk.set()
    edited.settle()
    assert not edited.app.screens and load_grid(file).techniques["T"].cost == 3


def test_closing_the_window_from_the_tray_asks_too(edited):
    edited.key("f5")
    edited.close_window()
    assert "Save your changes?" in edited.text


def test_a_failed_save_on_leaving_stays_and_says_why(edited, file, monkeypatch):
    monkeypatch.setattr("os.access", lambda *_: False)
    edited.close_window()
    edited.click("Save")
    finish_saving(edited)
    assert isinstance(edited.screen, Designer) and "read-only" in edited.text and file.read_text() == TEXT


def test_work_is_offered_again_after_a_crash(edited, file):
    edited.settle(most=1)
    edited.app.background.wait()
    edited.app.screens.pop()
    edited.open("designer", file)
    edited.click("Recover")
    assert grid(edited).techniques["T"].cost == 3 and "Not saved: sword.yaml" in edited.text


def test_a_change_on_disk_is_reloaded_or_asked_about(edited, file):
    edited.key("ctrl+s")
    finish_saving(edited)
    file.write_text(THEIRS)
    edited.wait(1)
    assert "SUM + 9" in edited.ui.texts
    edited.fill("Cost", "4")
    file.write_text(TEXT)
    edited.wait(1)
    edited.click("Cancel")
    edited.key("ctrl+s")
    assert file.read_text() == TEXT
    edited.click("Replace it")
    finish_saving(edited)
    assert load_grid(file).techniques["T"].cost == 4


def test_opening_a_faulty_file_keeps_the_work_in_hand(edited, tmp_path):
    (tmp_path / "bad.yaml").write_text("gutter: wide\n")
    edited.key("ctrl+o")
    edited.type("bad.yaml")
    edited.key("enter")
    assert "expected a number" in edited.text and grid(edited).techniques["T"].cost == 3


def test_the_command_reports_a_faulty_grid_without_opening_a_window(tmp_path, capsys):
    (tmp_path / "bad.yaml").write_text("name: Bad\ngutter: wide\n")
    assert run(["edit", str(tmp_path / "bad.yaml")]) == 1
    assert "bad.yaml:2" in capsys.readouterr().err


@pytest.mark.parametrize(("height", "lines"), [(80, 7), (20, 1)])
def test_a_tables_cell_shows_all_its_faces_or_none(height, lines):
    sea = next(part for part in parts_of(load_grid("wilderness")) if part.label.texts[0].text == "Cold Sea")
    sea = sea._replace(label=sea.label._replace(box=Box(0, 0, 120, height)))
    assert len(words_of(sea, smallest=3.2)[0]) == lines
