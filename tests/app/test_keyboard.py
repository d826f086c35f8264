"""Other layouts, the keypad, a Mac's keys, input methods, lists, and Retina screens."""

from functools import partial

import pygame
import pytest

from diedrop.app import display
from diedrop.app.kit import file_dialog, open_file
from diedrop.app.kit.keys import key_name
from diedrop.app.library import picker
from tests.app.driver import Driver
from tests.app.test_kit import Form, edited


@pytest.fixture
def form(driver):
    return driver.open(Form)


def down(key, place=0, mod=0, **more):
    return pygame.Event(pygame.KEYDOWN, key=ord(key) if isinstance(key, str) else key, scancode=place, mod=mod, **more)


def composing(words):
    return pygame.Event(pygame.TEXTEDITING, text=words, start=len(words), length=0)


@pytest.mark.parametrize(
    ("event", "name"),
    [
        (down("я", pygame.KSCAN_Z, pygame.KMOD_LCTRL), "ctrl+z"),
        (down("ζ", pygame.KSCAN_Z, pygame.KMOD_LMETA), "ctrl+z"),
        (down("ר", pygame.KSCAN_R), "r"),
        (down("z", pygame.KSCAN_Y), "z"),  # German
        (down("&", pygame.KSCAN_1), "1"),  # French
        (down("ě", pygame.KSCAN_2), "2"),  # Czech
        (down(pygame.K_KP7), "7"),
        (down(pygame.K_KP_ENTER), "enter"),
        (down(pygame.K_KP_PLUS), "plus"),
        (down(pygame.K_KP_MINUS), "-"),
    ],
)
def test_a_key_has_one_name_on_every_keyboard(driver, event, name):
    assert key_name(event) == name


def test_a_russian_keyboard_works_shortcuts_and_fields(driver, form):
    driver.frame(down("к", pygame.KSCAN_R))
    driver.click("Name")
    driver.frame(down("ф", pygame.KSCAN_A, pygame.KMOD_LCTRL))
    driver.type("Меч")
    assert (form.pressed, form.values["name"]) == (["shortcut"], "Меч")


@pytest.mark.parametrize(
    ("keys", "result"),
    [
        ("alt+left", "one two\nthree |four"),
        ("ctrl+left", "one two\nthree |four"),
        ("command+left", "one two\n|three four"),
        ("command+up", "|one two\nthree four"),
        ("command+up command+right", "one two|\nthree four"),
        ("command+up alt+shift+right", "| two\nthree four"),
        ("alt+backspace", "one two\nthree |"),
        ("command+backspace", "one two\n|"),
    ],
)
def test_option_goes_by_word_and_command_by_line(driver, form, keys, result):
    assert edited(driver, form, "one two\nthree four", keys, "|") == result


def test_text_being_composed_shows_and_keeps_its_keys(driver, form):
    driver.fill("Story", "A ")
    driver.frame(composing("つき"))
    assert "A つき" in driver.text
    driver.frame(
        *(pygame.Event(pygame.TEXTEDITING, text=piece, start=at, length=1) for at, piece in enumerate("つきの"))
    )
    assert "A つきの" in driver.text
    for key in ("backspace", "enter", "left", "tab", "escape"):
        driver.key(key)
    assert form.values["story"] == "A "
    driver.type("突き")
    driver.key("backspace")
    assert form.values["story"] == "A 突" and "つき" not in driver.text


def test_the_input_method_is_on_only_in_a_field_and_loses_no_letter(driver, form):
    assert not driver.ui.text_input.on
    driver.frame(down(pygame.K_TAB), down(pygame.K_TAB), down("x", unicode="x"))
    assert driver.ui.text_input.on and form.values["name"] == "x"
    driver.frame(composing("つ"))
    driver.click("Armed")
    driver.key("r")
    assert not driver.ui.text_input.on and form.pressed == ["shortcut"]


def test_arrows_go_through_a_list_that_the_mouse_opened(driver, form):
    for arrows, weapon in (("down", "wand"), ("down up up", "axe")):
        driver.click("Weapon")
        for key in (*arrows.split(), "enter"):
            driver.key(key)
        assert form.values["weapon"] == weapon


def test_arrows_go_through_cards_and_files(driver, form, tmp_path):
    picked = []
    picker.choose(driver.ui, "Choose", picked.append)
    driver.frame()
    cards = [each for each in driver.ui.controls if each.listed]
    for key in ("down", "right", "down"):
        driver.key(key)
    assert driver.ui.focus == [each for each in cards if each.box.x == cards[1].box.x][1].key
    driver.key("escape")

    for name in ("a.yaml", "b.yaml"):
        (tmp_path / name).touch()
    open_file(driver.ui, "Open", picked.append)
    driver.frame()
    for key in ("down", "down", "enter", "enter"):
        driver.key(key)
    assert picked == [tmp_path.resolve() / "b.yaml"]


def test_the_file_dialog_reaches_another_drive(driver, form, tmp_path, tmp_path_factory, monkeypatch):
    assert (tmp_path.anchor in file_dialog.drives()) == bool(tmp_path.drive)
    stick = tmp_path_factory.mktemp("stick")
    (stick / "spear.yaml").touch()
    monkeypatch.setattr(file_dialog, "drives", partial(list, [str(stick)]))
    open_file(driver.ui, "Open", print)
    driver.frame()
    driver.choose("Drive", str(stick))
    assert "spear.yaml" in driver.labels


def test_a_retina_screen_gets_every_pixel_and_the_mouse_still_fits(monkeypatch):
    class Retina:
        def __init__(self, title, size, resizable, allow_high_dpi=False):
            self.size, self.pixels = size, pygame.Surface([side * (1 + allow_high_dpi) for side in size])

        def get_surface(self):
            return self.pixels

        def flip(self, *_):
            pass

        set_icon = flip

    monkeypatch.setattr(display, "IN_POINTS", ("dummy",))
    monkeypatch.setattr(display, "_window", None)
    monkeypatch.setattr(pygame, "Window", Retina)
    driver = Driver((1200, 800))
    form = driver.open(Form)
    assert (driver.screenshot().size, driver.ui.scale) == ((2400, 1600), 2)
    at = driver.find("Armed").box.centre  # at this size, a unit is a point
    driver.frame(*(pygame.Event(kind, pos=at, button=1) for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)))
    assert form.values["armed"]
