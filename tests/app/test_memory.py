"""What the app holds on to. The monkey measures the whole of it."""

import gc
import multiprocessing
import platform
import weakref
from itertools import count
from pathlib import Path

import numpy as np
import psutil
import pygame
import pytest
from PIL import Image

from diedrop.app import background
from diedrop.app.designer.design import Design
from diedrop.app.designer.screen import Designer
from diedrop.app.kit import Box, text, theme
from diedrop.app.kit.surface_cache import cached_surfaces
from diedrop.app.tray import lid, sheet
from diedrop.app.window import Screen
from diedrop.grid import Grid, load_grid
from diedrop.grid.lookup import lookup
from diedrop.render.cells import words_of
from tests.app.designer.bench import few_throws

glibc_only = pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="it is glibc's heap that is tuned")


def megabytes():
    return psutil.Process().memory_info().rss / 1e6


def leave_gaps():
    """Frees 98 MB between blocks that are still in use, and gives those."""
    blocks = [np.ones(100_000, np.uint8) for _ in range(1000)]
    return blocks[49::50]


@glibc_only
def test_a_large_block_goes_back_to_the_system_as_soon_as_it_is_freed(driver):
    driver.open("settings")
    np.ones(30_000_000, np.uint8)  # after this, glibc would put anything smaller in its heap
    blocks = [np.ones(20_000_000, np.uint8) for _ in range(5)]
    held = megabytes()
    del blocks[:-1]
    assert megabytes() < held - 35


@glibc_only
def test_gaps_in_the_heap_go_back_when_a_screen_closes(driver):
    driver.open("settings")
    _in_use, held = leave_gaps(), megabytes()
    driver.app.pop()
    assert megabytes() < held - 60


@glibc_only
def test_gaps_in_the_heap_go_back_when_a_long_job_ends(driver, monkeypatch):
    monkeypatch.setattr(background, "thread_time", lambda: 5)
    results = []
    driver.open("settings").work(lambda: (leave_gaps(), megabytes()), results.append)
    driver.settle()
    assert megabytes() < results[0][1] - 60


@glibc_only
def test_the_app_takes_no_huge_pages(driver):
    assert "THP_enabled:\t0" in Path("/proc/self/status").read_text()


def test_what_the_screens_drew_is_kept_until_the_app_is_home_again(driver):
    driver.open("home")
    driver.open("settings")
    driver.open("practice", grid := load_grid("shipped:longsword"))
    drawn = [weakref.ref(text.render("Riposte", theme.BODY, theme.INK)), weakref.ref(lookup(grid.geometry, 16))]
    grain = lid._grain()
    driver.app.pop()
    assert all(each() is not None for each in drawn) and words_of.cache_info().currsize
    driver.app.pop()
    assert all(each() is None for each in drawn) and not words_of.cache_info().currsize
    assert lid._grain() is grain  # a cache with no bound


def test_a_closed_designer_lets_go_of_its_throws_at_once(driver):
    driver.open("settings")
    gc.disable()
    try:
        with few_throws():
            live = driver.open(Designer, Design(load_grid("shipped:longsword"))).live
            live.set(defence=0)
            driver.settle(5)
            throws = weakref.ref(live.odds.throws)
            driver.app.pop()
            driver.settle(1)
            driver.frame()
        assert throws() is None
    finally:
        gc.enable()


def test_only_the_designer_on_top_has_a_process(driver, monkeypatch):
    monkeypatch.setattr("diedrop.app.designer.odds.PIECE", 40)
    others = set(multiprocessing.active_children())
    live = driver.open(Designer, Design(load_grid("shipped:longsword"))).live
    live.set(defence=0)
    driver.settle(until=lambda: live.odds and live.odds.throws.pieces > 1)
    assert len(set(multiprocessing.active_children()) - others) == 1
    driver.key("f5")
    assert set(multiprocessing.active_children()) == others
    driver.click("Back")
    driver.settle(until=lambda: live.odds and live.odds.throws.pieces > 3)
    assert live.odds.throws.pieces > 3 and not live.fault
    driver.app.pop()


def test_a_small_window_keeps_fewer_pictures(driver):
    kept = []
    for size in ((1000, 1000), (2000, 2000)):
        driver.resize(size)
        square = cached_surfaces(megabytes=4)(lambda _: pygame.Surface((250, 249)))  # a quarter of a megabyte
        squares = [weakref.ref(square(number)) for number in range(20)]
        kept.append(sum(each() is not None for each in squares))
    assert kept == [4, 16]


def test_a_shelf_of_thumbnails_reads_each_picture_once_and_keeps_it_small(driver, tmp_path, monkeypatch):
    colours, top = [(200, 0, 0), (0, 200, 0), (0, 0, 200)], count()
    grids = []
    for number, colour in enumerate(colours):
        Image.new("RGB", (840, 1188), colour).save(tmp_path / f"{number}.png")
        grids.append(Grid.from_data({"image": f"{number}.png"}, folder=tmp_path))
    read, read_picture = [], sheet.read_picture
    monkeypatch.setattr(sheet, "read_picture", lambda *arguments: read.append(arguments) or read_picture(*arguments))

    class Shelf(Screen):
        def draw(self, box):
            height = 140 + next(top)  # so that each frame paints them afresh
            for place, grid in enumerate(grids):
                sheet.draw_sheet(self.ui, grid, Box(110 * place, 0, 100, height))

    sheet._loaded.cache_clear()
    driver.open(Shelf)
    driver.frame()
    shot, scale = driver.screenshot(), driver.ui.scale
    assert [shot.get_at((round((50 + 110 * place) * scale), 70))[:3] for place in range(3)] == [
        pytest.approx(colour, abs=4) for colour in colours
    ]
    assert len(read) == 3
    assert sheet._loaded.cache.currsize < 1_000_000  # whole, the three would take 12 MB
