"""Throwing in the tray, with the app's rows of the known pitfalls."""

from dataclasses import replace
from itertools import combinations, permutations

import numpy as np
import pygame
import pytest

from diedrop.app.kit import Box, theme
from diedrop.app.tray import sound, view
from diedrop.app.tray.arrows import arrows
from diedrop.app.tray.layout import lay_out
from diedrop.app.tray.lid import RIM
from diedrop.app.tray.looks import IVORY, OWNERS
from diedrop.app.tray.marks import leader
from diedrop.app.tray.view import TrayView
from diedrop.app.window import Screen
from diedrop.dice import Landing
from diedrop.grid import load_grid
from diedrop.physics import MAX_SPEED, Hand, record
from diedrop.table import Table as Furniture
from tests.app.driver import Driver


class Table(Screen):
    def __init__(self, app):
        super().__init__(app)
        self.tray, self.landings = TrayView(self, load_grid("longsword")), []
        self.tray.ask(["d6"] * 4, OWNERS[0], self.landings.append)

    def draw(self, box):
        self.tray.draw(box)


@pytest.fixture
def table(driver):
    return driver.open(Table)


@pytest.fixture
def hands(monkeypatch):
    """Every hand that reaches the engine."""
    seen = []
    monkeypatch.setattr(view, "record", lambda hand, **rest: seen.append(hand) or record(hand, **rest))
    return seen


def places(landing):
    return np.stack([landing.x, landing.y, landing.face]).tolist()


def test_place_and_speed_of_release_make_the_throw(driver, table, hands):
    driver.drag(table.tray.point(100, 280), table.tray.point(100, 200), seconds=0.2)
    driver.settle()
    fall = (2 * 192 / 9810) ** 0.5
    assert hands[0].velocity == pytest.approx((0, -240), abs=1)
    assert hands[0].aim == pytest.approx((100, 200 - 240 * fall), abs=1)
    assert len(table.landings) == 1


def test_the_handful_can_be_picked_up_and_dropped_from_rest(driver, table, hands):
    driver.drag(driver.find("Handful").box.centre, table.tray.point(60, 90), hold=0.3)
    driver.settle()
    assert (*hands[0].aim, *hands[0].velocity) == pytest.approx((60, 90, 0, 0), abs=0.01)


def test_letting_go_beside_the_tray_puts_the_dice_back(driver, table):
    driver.drag(table.tray.point(100, 100), table.tray.point(-80, 100), hold=0.3)
    assert table.tray.asking


def test_the_marker_is_where_the_dice_come_down(driver, table, hands, monkeypatch):
    markers = []
    monkeypatch.setattr(view, "draw_marker", lambda ui, start, aim, inside: markers.append(aim))
    driver.press(table.tray.point(40, 250))
    for step in range(1, 9):
        driver.move(table.tray.point(40 + 4 * step, 250 - 6 * step))
    shown = table.tray.transform.millimetres(markers[-1])
    driver.release(table.tray.point(72, 202))
    driver.settle()
    position, _ = record(hands[0], seed=1).at(hands[0].fall(table.tray.tray))
    assert position[:, :2].mean(axis=0) == pytest.approx(shown, abs=10)


def test_arrow_keys_aim_and_space_throws(driver, table, hands):
    for key in ("left", "left", "up", "up", "space"):  # the first arrow only shows the marker
        driver.key(key)
    driver.settle()
    first = np.array(view.default_aim(table.tray.grid))
    assert hands[0].aim == pytest.approx(first - (10, 20))


def test_a_wild_flick_at_a_corner_is_capped(driver, table, hands):
    driver.press(table.tray.point(200, 290))
    driver.move((5000, 5000), seconds=1)
    driver.move(table.tray.point(100, 100))
    driver.release(table.tray.point(100, 100))
    driver.settle()
    assert np.hypot(*hands[0].velocity) == pytest.approx(MAX_SPEED)
    assert len(table.landings) == 1


def test_the_same_gesture_in_a_window_twice_the_size_is_the_same_throw(hands):
    landings = []
    for size in ((960, 640), (1920, 1280), (1000, 1500)):
        driver = Driver(size)
        table = driver.open(Table)
        driver.drag(table.tray.point(50, 260), table.tray.point(90, 200))
        driver.settle()
        landings.append(places(table.landings[0]))
    assert np.allclose(landings[1:], landings[0], atol=0.01)


def test_the_same_gesture_at_any_frame_rate_has_the_same_speed(hands):
    for rate in (30, 144):
        driver = Driver((300, 200))
        table = driver.open(Table)
        driver.drag(table.tray.point(50, 260), table.tray.point(50, 160), 0.5, steps=rate // 2, hold=1 / rate)
        driver.settle()
    assert [hand.velocity for hand in hands] == [pytest.approx((0, -120), abs=0.1)] * 2


def test_frame_rate_stalls_and_resizing_leave_the_landing_alone():
    def landing(step, disturb=lambda driver: None):
        driver = Driver((300, 200))
        table = driver.open(Table)
        driver.key("space")
        driver.app.background.wait()
        driver.wait(0.3, step)
        assert table.tray.rolling
        disturb(driver)
        while not table.landings:
            driver.frame(seconds=step)
        return places(table.landings[0])

    def minimise_and_resize(driver):
        driver.frame(pygame.Event(pygame.WINDOWMINIMIZED))
        driver.resize((1, 1))
        driver.resize((500, 700))

    steady = landing(1 / 30)
    assert landing(1 / 144) == steady
    assert landing(1 / 30, lambda driver: driver.frame(seconds=5)) == steady
    assert landing(1 / 30, minimise_and_resize) == steady


def test_dice_are_still_seen_where_they_lie_after_a_resize(driver, table):
    driver.key("space")
    driver.resize((1000, 900))
    driver.settle()
    shot, landing = driver.screenshot(), table.landings[0]
    for x, y in zip(landing.x[0].tolist(), landing.y[0].tolist(), strict=True):
        centre = np.multiply(table.tray.point(x, y), driver.ui.scale)
        red, green, *_ = pygame.transform.average_color(shot, (*(centre - 10), 20, 20))
        assert red - green > 70


def test_a_bots_throw_lands_as_the_engine_says_and_keeps_the_owners_apart(driver, table):
    lying, hand = Landing.placed([(105, 150, 6)]), Hand(3, "d8", (105, 170), (0, -500))
    table.tray.lay(lying, OWNERS[0])
    driver.app.chance.getrandbits = lambda bits: 7
    table.tray.throw(hand, OWNERS[1], table.landings.append)
    driver.settle()
    assert places(table.landings[0]) == places(record(hand, lying=lying, seed=7).landing)
    assert table.tray.looks == [OWNERS[1]] * 3 + [OWNERS[0]]


def test_a_cancelled_throw_never_lands(driver, table):
    driver.key("space")
    table.tray.cancel()
    driver.settle()
    assert (table.landings, table.tray.lying) == ([], None)


def test_dice_thrown_past_the_wall_are_shown_beside_the_tray(driver, table):
    driver.drag(table.tray.point(100, 290), table.tray.point(100, 10), seconds=0.1)
    driver.settle()
    assert "4 out of the tray" in driver.text


def test_hovering_explains_a_cell(driver, table):
    chop = next(cell for cell in table.tray.grid.cells if cell.technique and cell.technique.name == "Chop")
    driver.move(table.tray.point(*chop.centre))
    driver.wait(1)
    assert f"Chop ({chop.name})" in driver.text
    assert f"Cost {chop.technique.cost}" in driver.text


def test_no_explanation_covers_the_dice_just_thrown(driver, table):
    driver.click_at(table.tray.point(105, 130))
    driver.settle()
    driver.wait(2)
    assert table.landings and "Cost" not in driver.text


def test_clacks_follow_the_impacts(driver, table, monkeypatch):
    heard = []
    monkeypatch.setattr(sound, "clack", lambda on, speed, die, volume: heard.append((driver.now, speed)))
    driver.key("space")
    driver.app.background.wait()
    driver.frame()
    released = driver.now
    driver.wait(2.5, 1 / 30)
    assert heard[0][0] - released == pytest.approx(0.2 / view.PACE, abs=0.06)  # the fall from a handspan
    assert heard[0][1] > 3 * heard[-1][1]


def test_it_plays_silently_with_no_sound_device(monkeypatch):
    driver = Driver((300, 200))
    pygame.mixer.quit()
    sound._sounds.cache_clear()
    monkeypatch.setenv("SDL_AUDIODRIVER", "nonexistent")
    table = driver.open(Table)
    driver.key("space")
    driver.settle()
    assert not sound.available()
    assert len(table.landings) == 1
    sound._sounds.cache_clear()


def test_owners_and_zombie_dice_differ_in_a_greyscale_screenshot(driver, table):
    def grey(die, face, look):
        table.tray.lay(Landing.placed([(50, 50, face)], die), look)
        driver.frame()
        shot = pygame.transform.grayscale(driver.screenshot())
        return shot.get_at(table.tray.point(53.5, 53)).r

    for dice in (
        [grey("d6", 1, look) for look in OWNERS[:6]],
        *([grey("d6", 1, one), grey("d6", 1, other.beside(one))] for one, other in permutations(OWNERS, 2)),
        [grey(name, 2, OWNERS[0]) for name in ("green", "yellow", "red")],
    ):
        assert all(abs(one - other) > 30 for one, other in combinations(dice, 2))
    assert all(abs(theme.lightness(look.body) - theme.lightness(look.ink)) > 100 for look in OWNERS)


def test_a_notes_line_stops_at_a_die_that_overhangs_its_cell():
    note, cell, die = Box(0, 0, 40, 20), Box(0, 100, 40, 40), Box(10, 80, 30, 30)
    assert leader(note, cell, [])[1] == (20, 101)
    assert leader(note, cell, [die])[1] == (20, 80)


def test_a_stall_that_hides_the_end_of_a_flick_leaves_its_speed_alone(driver, table, hands):
    def reports(steps):
        return [driver.mouse(pygame.MOUSEMOTION, table.tray.point(100, 280 - 4 * step)) for step in steps]

    driver.press(table.tray.point(100, 280))
    for frame in range(10):
        driver.frame(*reports((2 * frame + 1, 2 * frame + 2)), seconds=0.016)
    release = driver.mouse(pygame.MOUSEBUTTONUP, table.tray.point(100, 188), button=1)
    driver.frame(*reports((21, 22, 23)), release, seconds=0.12)
    driver.settle()
    assert hands[0].velocity == pytest.approx((0, -4 / 0.008 * 0.6), abs=3)


@pytest.mark.parametrize("sheet", [(210, 297), (297, 210), (200, 200), (420, 100), (80, 420)])
@pytest.mark.parametrize("room", [(378, 564), (660, 564), (1100, 560), (380, 1200), (600, 330)])
def test_the_handful_and_dice_that_left_the_tray_have_room_clear_of_the_lid(sheet, room):
    tray, box = Furniture().tray_for(sheet), Box(20, 60, *room)
    transform, *places = lay_out(tray, box)
    places.append(transform.box(*tray.bounds).inset(-RIM * transform.scale))
    for one, other in combinations(places, 2):
        assert one.within(other).width * one.within(other).height == 0
    for place in places:
        assert all(map(box.inset(-0.01).holds, [(place.x, place.y), (place.right, place.bottom)]))
        assert min(place.width, place.height) >= 46


def test_dice_that_left_the_tray_are_off_the_paper_and_show_no_face(driver, table):
    driver.resize((960, 900))
    table.tray.set(table.tray.grid.but(sheet=(297, 210)))
    table.tray.cancel()
    driver.frame()
    empty = driver.screenshot()
    landing = Landing.placed([(-60, 50, 1 + i % 6) for i in range(6)])
    table.tray.lay(replace(landing, out=landing.present), IVORY._replace(ink=(255, 0, 255)))
    driver.frame()
    shot, floor = driver.screenshot(), driver.ui.pixels(table.tray.transform.box(*table.tray.tray.bounds))
    assert pygame.image.tobytes(shot.subsurface(floor), "RGB") == pygame.image.tobytes(empty.subsurface(floor), "RGB")
    assert "6 out of the tray" in driver.text
    assert not pygame.mask.from_threshold(shot, (255, 0, 255), (70, 70, 70)).count()


@pytest.mark.parametrize("name", ["longsword", "axe", "wilderness"])
def test_a_die_on_a_line_has_an_arrow_into_the_cell_that_it_counts_for(name):
    grid, chance, marked = load_grid(name), np.random.default_rng(0), 0
    for x, y, angle in chance.uniform(0, (*grid.sheet, 6), (60, 3)):
        landing = Landing.placed([(x, y, 1, angle)])
        counted = grid.cells_of(landing, 16)[0, 0]
        found = arrows(grid, landing, 16)
        if counted >= 0 and grid.cells[counted].technique and grid.straddles(x, y, 15):
            assert found
        for cell, corners in found:
            assert cell == counted
            assert not corners or grid.locate(*corners[0], 0) in (counted, -1)
            marked += bool(corners)
    assert marked > 5


def test_a_die_well_inside_its_cell_has_no_arrow():
    grid = load_grid("longsword")
    assert arrows(grid, Landing.placed([(*cell.centre, 1) for cell in grid.cells if cell.technique]), 16) == []
