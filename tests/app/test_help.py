"""F1, and the size of text."""

import ast
import pkgutil
from importlib import import_module
from pathlib import Path

import diedrop.app
from diedrop.app.help import dialog
from diedrop.app.help.topics import TOPICS
from diedrop.app.kit import dialogs
from diedrop.app.window import Screen
from tests.app.driver import Driver


def leaves(kind):
    own = [each for each in kind.__subclasses__() if each.__module__.startswith("diedrop.")]
    return {leaf for each in own for leaf in leaves(each)} if own else {kind}


def test_every_screen_names_its_rules_and_every_topic_is_shown():
    for module in pkgutil.walk_packages(diedrop.app.__path__, "diedrop.app."):
        import_module(module.name)
    assert [kind.__name__ for kind in leaves(Screen) if not kind.help] == []
    assert {topic for kind in leaves(Screen) for topic in kind.help} == set(TOPICS)


def test_every_shortcut_says_what_it_does():
    trees = [ast.parse(path.read_bytes()) for path in Path(diedrop.app.__path__[0]).rglob("*.py")]
    calls = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call)]
    bound = [call for call in calls if getattr(call.func, "attr", "") == "key"]
    assert bound and [ast.unparse(call) for call in bound if len(call.args) + len(call.keywords) < 3] == []


def test_f1_shows_the_keys_and_rules_at_hand(driver):
    driver.open("practice")
    driver.key("f1")
    for shown in ("Space\nThrow without the mouse", "Arrows\nMove the aim", "R\nStart again", "more than its cost"):
        assert shown in driver.text
    driver.key("f1")
    assert not driver.ui.popups
    driver.open("lumen")
    driver.click("Help")
    assert "The fourth injury kills" in driver.text and "more than its cost" not in driver.text


def test_f1_over_a_dialog_gives_its_keys_and_keeps_the_typing(driver):
    driver.open("practice")
    typed = []
    dialogs.prompt(driver.ui, "Name it", "Name", typed.append, ok="Rename")
    driver.frame()
    driver.type("Sp")
    driver.key("f1")
    assert "Enter\nRename" in driver.text and "Throw without the mouse" not in driver.text
    driver.key("escape")
    driver.type("ear")
    driver.key("enter")
    assert typed == ["Spear"]


def test_keys_are_spelt_as_the_keyboard_has_them(monkeypatch):
    meanings = {"ctrl+y": "Redo", "ctrl+shift+z": "Redo", **dict.fromkeys("1234", "Choose")}
    monkeypatch.setattr(dialog, "ON_A_MAC", True)
    assert dialog.key_rows(meanings) == [("Command+Y, Command+Shift+Z", "Redo"), ("1 to 4", "Choose")]


def test_the_text_size_applies_at_once_and_is_kept(driver):
    def width(driver):
        return driver.ui.text_width("Where the dice land matters as much as what they show.")

    driver.open("settings")
    normal = width(driver)
    driver.click("Largest")
    assert 1.28 < width(driver) / normal < 1.32
    largest, later = width(driver), Driver()
    later.open("settings")
    assert width(later) == largest
    later.click("Normal")
    assert width(later) == normal
