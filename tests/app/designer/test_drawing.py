"""Rings, ellipses, text and several shapes at once, drawn through the designer's window."""

import pygame
import pytest

from tests.app.designer.bench import few_throws
from tests.app.designer.test_designer import at, click, drag, grid


@pytest.fixture
def designer(driver):
    with few_throws():
        driver.open("designer")
        driver.click("Blank weapon")
        driver.click("New technique")
        driver.fill("Name", "Crush")
        yield driver


def draw(driver, tool, start, end):
    if tool not in driver.labels:
        driver.click("Other")
    driver.click(tool)
    drag(driver, start, end)


def shapes(driver):
    return {name: getattr(region, region.kind) for name, region in grid(driver).regions.items()}


def test_a_bullseye_is_one_drag_and_one_undo_and_moves_as_one(designer):
    designer.click("New")
    designer.fill("Name", "Gore")
    draw(designer, "Bullseye", (105, 100), (150, 100))
    assert shapes(designer) == {"Ring": (105, 100, 30, 45), "Crush": (105, 100, 15, 30), "Gore": (105, 100, 15)}
    drag(designer, (105, 100), (105, 150))
    assert [shape[1] for shape in shapes(designer).values()] == [150] * 3
    click(designer, (125, 150))
    assert designer.screen.editor.shapes == ["Crush"]
    designer.click("Undo")
    designer.click("Undo")
    assert not shapes(designer)


def test_shapes_are_boxed_resized_aligned_twinned_and_deleted_together(designer):
    draw(designer, "Ellipse", (20, 30), (60, 50))
    draw(designer, "Ring", (60, 100), (80, 100))
    draw(designer, "Circle", (150, 240), (160, 240))
    drag(designer, (5, 5), (95, 130))
    designer.click("Align left")
    drag(designer, (60, 120), (100, 210))
    designer.click("Twin")
    assert list(shapes(designer).values()) == [
        (60, 50, 40, 20),
        (60, 170, 24, 40),
        (150, 240, 10),
        (150, 50, 40, 20),
        (150, 170, 24, 40),
    ]
    pygame.key.set_mods(pygame.KMOD_SHIFT)
    try:
        click(designer, (150, 240), (150, 50))
    finally:
        pygame.key.set_mods(0)
    designer.click("Delete")
    assert list(shapes(designer)) == ["Crush", "Crush 2", "Crush 4"]


def test_a_ring_shows_its_hole_and_names_follow_the_technique(designer):
    draw(designer, "Ring", (105, 150), (165, 150))
    designer.click("Plain")
    hole, band, paper = (designer.screenshot().get_at(at(designer, (x, 167))) for x in (105, 148, 181))
    assert hole == paper != band
    designer.click("Techniques")
    designer.fill("Name", "Slip")
    designer.click("Hazard")
    assert list(shapes(designer)) == ["Slip"] and designer.screenshot().get_at(at(designer, (148, 167))).b < 60


def test_text_is_typed_as_soon_as_its_box_is_drawn(designer):
    draw(designer, "Text", (20, 20), (120, 40))
    designer.key("ctrl+a")
    designer.type("Strike true")
    assert grid(designer).decorations["Text"].words == "Strike true" and len(grid(designer).cells) == 40


def test_a_booklet_is_made_from_the_designer(designer, tmp_path):
    for label in ("Export", "Make a booklet…", "Add a grid or character…", "Goblin", "Move up", "Save as…"):
        designer.click(label)
        designer.app.background.wait()
        designer.frame()
    designer.fill("File name", str(tmp_path / "booklet.pdf"))
    designer.click("Save")
    designer.settle(until=lambda: "Ready to print" in designer.text)
    assert (tmp_path / "booklet.pdf").read_bytes().count(b"/Type /Page ") == 6
