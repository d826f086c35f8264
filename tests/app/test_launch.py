"""Starting the app from the command line."""

import pygame
import pytest

from diedrop.app.window import App
from diedrop.cli import run


@pytest.fixture
def shown(monkeypatch):
    """The screens on show at the first frame, after which the window is closed."""
    screens, frame = [], App.frame

    def close_after(app, events, now):
        screens[:] = screens or app.screens
        frame(app, events, now)
        pygame.event.post(pygame.Event(pygame.QUIT))

    monkeypatch.setattr(App, "frame", close_after)
    return screens


def test_no_command_opens_the_home_screen(shown):
    assert run([]) == 0
    assert [type(screen).__name__ for screen in shown] == ["Home"]


def test_play_opens_the_tray_with_a_grid_and_a_table(shown, tmp_path):
    (tmp_path / "table.yaml").write_text("surface: felt\n")
    assert run(["play", "wand", "--table", str(tmp_path / "table.yaml")]) == 0
    assert (shown[-1].tray.grid.name, shown[-1].tray.tray.friction) == ("Wand", 0.7)


@pytest.mark.parametrize("arguments", [["nothing"], ["--table", "nothing.yaml"]])
def test_a_missing_file_is_reported_before_any_window(shown, capsys, arguments):
    assert run(["play", *arguments]) == 1
    assert "nothing" in capsys.readouterr().err
    assert shown == []


@pytest.mark.parametrize("fallback", [True, False])
def test_no_display_points_to_the_headless_commands(shown, capsys, monkeypatch, fallback):
    pygame.display.quit()
    if fallback:  # SDL finds nothing better and quietly takes a driver that shows nothing
        pygame.display.init()
        monkeypatch.delenv("SDL_VIDEODRIVER")
    else:
        monkeypatch.setenv("SDL_VIDEODRIVER", "nonexistent")
    assert run([]) == 1
    error = capsys.readouterr().err
    assert "no display" in error and "diedrop simulate" in error


def test_both_pygames_installed_is_explained(shown, capsys, monkeypatch, tmp_path):
    (tmp_path / "pygame-2.6.1.dist-info").mkdir()
    (tmp_path / "pygame-2.6.1.dist-info" / "METADATA").write_text("Name: pygame\nVersion: 2.6.1\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert run([]) == 1
    assert "pip uninstall pygame pygame-ce" in capsys.readouterr().err
