"""The window and its widgets."""

import threading
import weakref
from functools import partial

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from diedrop.app.kit import dialogs, fixed_panel, open_file, panel, save_file, text, theme
from diedrop.app.window import Screen
from diedrop.errors import DiedropError
from tests.app.driver import Driver


class Form(Screen):
    title = "A form"

    def __init__(self, app):
        super().__init__(app)
        self.values = {"name": "Ada", "age": 7, "story": "", "armed": False, "dice": 1, "weapon": "axe"}
        self.log, self.pressed = [], []

    def set(self, name):
        return partial(self.values.__setitem__, name)

    def set_age(self, typed):
        if not typed.isdecimal():
            raise DiedropError("an age is a whole number")
        self.values["age"] = int(typed)

    def draw(self, box):
        values, (left, right) = self.values, box.columns(1, 1)
        self.ui.key("r,ctrl+s", partial(self.pressed.append, "shortcut"))
        with panel(self.ui, left, "form") as column:
            column.field("Name", values["name"], self.set("name"))
            column.field("Age", str(values["age"]), self.set_age)
            column.field("Story", values["story"], self.set("story"), lines=3)
            column.toggle("Armed", values["armed"], self.set("armed"))
            column.stepper("Dice", values["dice"], self.set("dice"), 0, 2)
            column.dropdown("Weapon", ["axe", "wand"], values["weapon"], self.set("weapon"))
            for number in range(30):
                column.button(f"Button {number}", partial(self.pressed.append, number), tip="A tip")
        with fixed_panel(self.ui, right).scrolling("log", follow=True) as column:
            for line in self.log:
                column.item(line, print)


@pytest.fixture
def form(driver):
    return driver.open(Form)


def pixels(surface):
    return pygame.image.tobytes(surface, "RGBA")


def test_widgets_change_their_values_by_mouse(driver, form):
    driver.click("Armed")
    driver.click("Dice +")
    driver.choose("Weapon", "wand")
    assert (form.values["armed"], form.values["dice"], form.values["weapon"]) == (True, 2, "wand")
    assert "Dice +" not in driver.labels


def test_tab_goes_through_the_form_in_order_and_scrolls(driver, form):
    driver.click("Name")
    driver.key("tab")
    driver.type("41")
    for key in ("tab", "tab", "space", *["tab"] * 33, "enter"):
        driver.key(key)
    assert (form.values["age"], form.values["armed"], form.pressed) == (41, True, [29])
    assert driver.find("Button 29").visible.height == pytest.approx(theme.ROW)


def test_refused_typing_stays_with_its_error_until_mended(driver, form):
    driver.fill("Age", "4x")
    driver.click("Name")
    assert {"4x", "an age is a whole number"} <= set(driver.ui.texts)
    assert form.values["age"] == 7
    driver.fill("Age", "4")
    assert form.values["age"] == 4
    assert "whole number" not in driver.text


def test_a_field_follows_a_change_made_elsewhere(driver, form):
    driver.fill("Name", "Bo")
    form.values["name"] = "Undone"
    driver.frame()
    assert "Undone" in driver.ui.texts


def edited(driver, form, text, keys, mark):
    """The text after these keys, with a mark typed where they leave the caret."""
    driver.fill("Story", text)
    for key in keys.split():
        driver.key(key)
    driver.type(mark)
    return form.values["story"]


@pytest.mark.parametrize(
    ("keys", "result"),
    [
        ("backspace", "one two thre!"),
        ("ctrl+backspace", "one two !"),
        ("home delete", "!ne two three"),
        ("ctrl+left left shift+home", "! three"),
        ("ctrl+shift+left ctrl+x home ctrl+v", "three!one two "),
        ("ctrl+alt+a", "one two three!"),
        ("enter up", "!one two three\n"),
    ],
)
def test_editing_keys(driver, form, keys, result):
    assert edited(driver, form, "one two three", keys, "!") == result


def test_letters_typed_in_a_field_are_no_shortcuts(driver, form):
    driver.click("Name")
    driver.key("r")
    assert form.pressed == []
    driver.key("ctrl+s")
    assert form.pressed == ["shortcut"]


def test_the_key_that_opens_a_dialog_is_not_typed_into_it(driver, form):
    driver.ui.key("t", partial(dialogs.prompt, driver.ui, "Who?", "Who", form.log.append))
    held = [pygame.Event(pygame.KEYDOWN, key=pygame.K_t, mod=0), pygame.Event(pygame.TEXTINPUT, text="t")]
    typed = [pygame.Event(pygame.KEYDOWN, key=pygame.K_a, mod=0), pygame.Event(pygame.TEXTINPUT, text="a")]
    driver.frame(*held, *held, *typed, *typed)
    driver.key("enter")
    assert form.log == ["aa"]


def test_a_held_escape_goes_back_only_once(driver, form):
    driver.open(Form)
    driver.frame(*[pygame.Event(pygame.KEYDOWN, key=pygame.K_ESCAPE, mod=0)] * 3)
    assert driver.app.screens == [form]


@pytest.mark.parametrize("name", ["<b>x</b> &amp;", "%{x}", "\u200b", "Cięcie Удар 突き", "W" * 3000])
def test_any_text_stays_text(driver, form, name):
    driver.fill("Name", name + "\0")
    assert form.values["name"] == name
    assert name in driver.ui.texts


def test_every_script_has_glyphs_of_its_own(driver):
    letters = "ęУд突き한אع♣→\U0010fffd"  # the last is in no font: it shows what a missing glyph looks like
    assert len({pixels(text.render(letter, theme.BODY, theme.TEXT)) for letter in letters}) == len(letters)


@given(st.text("ab W\n突", max_size=80), st.integers(20, 200))
def test_wrapping_loses_nothing_and_fits(words, room):
    lines = text.wrap(words, theme.BODY, room)
    assert "".join(lines) == words
    assert all(text.width(line.rstrip(), theme.BODY) <= room for line in lines)


def test_a_log_follows_its_end_unless_scrolled_back(driver, form):
    form.log += [f"line {number}" for number in range(60)]
    driver.frame()
    assert driver.find("line 59").visible.height > 20
    driver.wheel(driver.find("line 59").box.centre, 100)
    form.log.append("line 60")
    driver.frame()
    assert driver.find("line 0").visible.height > 20


def test_repainting_only_what_changed_gives_the_whole_picture(driver, form):
    driver.fill("Age", "x")
    driver.choose("Weapon", "wand")
    driver.wheel(driver.find("Button 0").box.centre, -2)
    driver.wait(2)
    assert driver.find("Name").visible.height == 0
    patched = driver.screenshot()
    pygame.display.get_surface().fill((255, 0, 255))
    driver.frame(pygame.Event(pygame.WINDOWEXPOSED))
    assert pixels(driver.screenshot()) == pixels(patched)


def test_a_still_screen_asks_for_no_frames_and_paints_nothing(driver, form):
    driver.wait(1)
    assert driver.ui.due == float("inf")
    assert driver.ui.present(pygame.display.get_surface()) == []


@pytest.mark.parametrize("size", [(960, 640), (3840, 2160), (500, 1200)])
def test_any_window_has_room_for_a_whole_screen(size):
    driver = Driver(size)
    form = driver.open(Form)
    driver.click("Button 29")
    assert form.pressed == [29]
    assert driver.ui.box.width >= 1200 and driver.ui.box.height >= 800


def test_a_dialog_shuts_out_the_screen_and_keeps_refused_text(driver, form):
    armed = driver.find("Armed").box.centre
    dialogs.prompt(driver.ui, "How old?", "Years", form.set_age)
    driver.frame()
    driver.type("x")
    driver.key("enter")
    assert "an age is a whole number" in driver.text
    driver.click_at(armed)
    driver.fill("Years", "12")
    driver.key("enter")
    assert (form.values["age"], form.values["armed"], driver.ui.popups) == (12, False, [])


def test_opening_a_file_in_a_folder(driver, form, tmp_path):
    (tmp_path / "mine").mkdir()
    for name in ("Меч.YAML", "notes.txt"):
        (tmp_path / "mine" / name).touch()
    open_file(driver.ui, "Choose", form.pressed.append)
    driver.frame()
    driver.click("mine/")
    assert "notes.txt" not in driver.labels
    driver.click("Меч.YAML")
    driver.click("Open")
    assert form.pressed == [tmp_path / "mine" / "Меч.YAML"]


def test_saving_adds_the_suffix_and_asks_before_replacing(driver, form, tmp_path):
    (tmp_path / "axe v1.2.yaml").touch()
    save_file(driver.ui, "Choose", form.pressed.append, "axe v1.2")
    driver.frame()
    driver.key("enter")
    assert form.pressed == []
    driver.click("Replace")
    assert (form.pressed, driver.ui.popups) == ([tmp_path / "axe v1.2.yaml"], [])


def test_the_window_answers_during_slow_work_and_the_newest_job_wins(driver, form):
    gate = threading.Event()
    form.work(gate.wait, form.log.append, "job")
    for result in ("second", "third"):
        form.work(partial(str, result), form.log.append, "job")
    driver.click("Armed")
    assert form.values["armed"] and form.working("job")
    gate.set()
    driver.settle()
    assert form.log == ["third"]


def test_a_mistake_in_slow_work_is_shown(driver, form):
    form.work(partial(form.set_age, "x"), form.log.append)
    driver.settle()
    assert "an age is a whole number" in driver.text


def test_closing_the_window_lets_each_screen_ask(driver, form):
    form.leave = lambda go: dialogs.ask(driver.ui, "Leave?", "", {"Discard": go})
    driver.open(Form)
    driver.close_window()
    assert driver.app.screens == [form]
    driver.click("Discard")
    assert driver.app.screens == []


def columns_of_ink(words):
    """Each run of inked columns, as its pixels."""
    line = pygame.surfarray.array_alpha(text.render(text.in_reading_order(words), theme.Style(40), theme.TEXT)) > 127
    edges = np.flatnonzero(np.diff(line.any(axis=1), prepend=False, append=False))
    return [line[start:end] for start, end in edges.reshape(-1, 2)]


@pytest.mark.parametrize(
    ("words", "from_the_left"),
    [("מכה 2", "2הכמ"), ("Hi מכה 2", "Hi2הכמ"), ("מכה: 7 hits", "הכמ:7hits"), ("מכה 12 מה", "המ12הכמ")],
)
def test_mixed_directions_are_drawn_in_reading_order(words, from_the_left):
    def heights(run):  # these do not change as a letter slides by part of a pixel
        rows = np.flatnonzero(run.any(axis=0))
        return pytest.approx((rows[0], rows[-1], len(run)), abs=1)

    wanted = [heights(columns_of_ink(letter)[0]) for letter in from_the_left]
    assert [heights(run).expected for run in columns_of_ink(words)] == wanted


def test_rendered_lines_are_forgotten_by_their_area():
    lines = [weakref.ref(text.render(f"{number} wide", theme.Style(300), theme.TEXT)) for number in range(30)]
    assert lines[-1]() is text.render("29 wide", theme.Style(300), theme.TEXT)
    assert sum(line().width * line().height * 4 for line in lines if line()) <= 20e6
