"""What dice and sheets look like, read back from the pixels."""

from itertools import permutations

import numpy as np
import pygame
import pytest
from PIL import Image
from scipy.ndimage import binary_dilation

from diedrop.app.kit import Box, text, theme
from diedrop.app.tray.dice import die_picture, resting_picture, shadow_picture
from diedrop.app.tray.looks import IVORY
from diedrop.app.tray.sheet import draw_sheet
from diedrop.app.window import Screen
from diedrop.dice import DICE, Die
from diedrop.grid import Grid, edits, load_grid, shipped_grids
from diedrop.physics import Hand, record
from diedrop.render.cells import parts_of, words_of
from diedrop.render.printing import print_grid

SIZE = 120
pytestmark = pytest.mark.usefixtures("driver")


def ink(picture, reach=None):
    """The dark marks on the top of an ivory die."""
    dark = pygame.mask.from_threshold(picture, (0, 0, 0), (55, 55, 55))
    dark = dark.overlap_mask(pygame.mask.from_surface(picture, 254), (0, 0))
    middle = pygame.Vector2(picture.get_rect().center) - (0.03 * SIZE, 0.07 * SIZE)
    return [part for part in dark.connected_components(40) if not reach or middle.distance_to(part.centroid()) < reach]


def outline(parts):
    """Marks scaled into one small square, to compare with others."""
    boxes = [part.get_bounding_rects()[0] for part in parts]
    whole = pygame.Mask(parts[0].get_size())
    for part in parts:
        whole.draw(part, (0, 0))
    cropped = whole.to_surface().subsurface(boxes[0].unionall(boxes))
    return pygame.surfarray.array_red(pygame.transform.smoothscale(cropped, (24, 24))).astype(float)


def written(words):
    return outline(
        pygame.mask.from_surface(text.render(words, theme.Style(60, True), theme.WHITE)).connected_components()
    )


@pytest.mark.parametrize("face", range(1, 7))
def test_a_d6_shows_as_many_pips_as_it_scores(face):
    assert len(ink(resting_picture(DICE["d6"], IVORY, face - 1, 0.4, SIZE))) == face


@pytest.mark.parametrize(
    "die", [*(DICE[name] for name in ("d8", "d10", "d12", "d20", "d3-1")), Die("odd", (7, 3, 30, 5))], ids=str
)
def test_the_number_on_top_is_the_face_that_is_scored(die):
    dotted = {6, 9} <= set(die.faces)
    numerals = {face: written(f"{face}." if dotted and face in (6, 9) else str(face)) for face in die.faces}
    for side, face in enumerate(die.faces):
        parts = ink(resting_picture(die, IVORY, side, 0, SIZE), reach=SIZE * 0.29)
        parts = [part for part in parts if part.get_bounding_rects()[0].width < SIZE / 2]  # not a d4's badge
        seen = outline(parts)
        assert min(numerals, key=lambda each: np.abs(numerals[each] - seen).sum()) == face


@pytest.mark.parametrize("name", ["green", "yellow", "red"])
def test_zombie_faces_show_their_symbols(name):
    die = DICE[name]
    for side, mark in enumerate(die.marks):
        parts = ink(resting_picture(Die("pale", die.faces, die.marks), IVORY, side, 0, SIZE))
        assert len(parts) == {"bang": 1, "brain": 2, "footsteps": 4}[mark]  # a burst, two lobes, soles and heels


@pytest.mark.parametrize("name", ["d6", "d8", "d10", "d12", "d20", "red"])
def test_a_flight_ends_on_the_picture_of_its_landing(name):
    flight = record(Hand(1, name), seed=3)
    landing = flight.landing
    moving = die_picture(DICE[name], IVORY, flight.at(flight.seconds - 1e-4)[1][0], SIZE, oversample=2)
    resting = resting_picture(DICE[name], IVORY, int(landing.side[0, 0]), float(landing.angle[0, 0]), SIZE)
    assert np.abs(pygame.surfarray.array_red(moving).astype(int) - pygame.surfarray.array_red(resting)).mean() < 3


def test_a_higher_die_has_a_softer_fainter_shadow():
    low, high = (pygame.surfarray.array_alpha(shadow_picture(DICE["d6"], np.eye(3), 40, lift)) for lift in (0, 10))
    assert high.max() < 0.7 * low.max()
    assert (high > 0).sum() > 1.3 * (low > 0).sum()


class Sheet(Screen):
    def __init__(self, app, grid, box=None):
        super().__init__(app)
        self.grid, self.box = grid, box or Box(0, 0, 525, 742.5)

    def draw(self, box):
        if self.grid:
            draw_sheet(self.ui, self.grid, self.box)


def test_cells_are_drawn_where_dice_find_them(driver):
    regions = {
        "Disc": {"technique": "R", "circle": [60, 60, 40]},
        "Wedge": {"technique": "B", "polygon": [[60, 40], [190, 90], [80, 180]]},
    }
    techniques = {
        key: {"name": ".", "colour": colour} for key, colour in (("R", "#ffb0b0"), ("G", "#b0ffb0"), ("B", "#b0b0ff"))
    }
    grid = Grid.from_data({"landing": "centre", "techniques": techniques, "layout": ". G\nG .", "regions": regions})
    driver.open(Sheet, grid)
    shot, (x, y) = driver.screenshot(), np.random.default_rng(0).uniform(0, (210, 297), (600, 2)).T
    colours = [pygame.Color(cell.technique.colour if cell.technique else theme.PAPER) for cell in grid.cells]
    wanted = [[*colours, pygame.Color(theme.PAPER)][index] for index in grid.locate(x, y)]
    right = [shot.get_at((int(a * 2.5), int(b * 2.5))) == colour for a, b, colour in zip(x, y, wanted, strict=True)]
    assert np.mean(right) > 0.96  # the rest fell on lines and labels


@pytest.mark.parametrize("name", shipped_grids())
def test_an_edited_sheet_looks_like_one_drawn_afresh(driver, name):
    grid = load_grid(name)
    sheet = driver.open(Sheet, grid)
    before = pygame.image.tobytes(driver.screenshot(), "RGB")
    sheet.grid = (
        edits.remove_region(grid, list(grid.regions)[-1])
        if grid.regions
        else edits.paint(grid, ["A1"], next(iter(grid.techniques)))
    )
    driver.frame()
    edited = pygame.surfarray.array3d(driver.screenshot())
    driver.app.pop()
    driver.open(Sheet, None)
    driver.open(Sheet, sheet.grid)
    assert pygame.image.tobytes(driver.screenshot(), "RGB") != before
    assert (np.abs(pygame.surfarray.array3d(driver.screenshot()).astype(int) - edited) > 40).sum() < 60


def test_a_picture_lies_under_the_cells_at_any_zoom(driver, tmp_path):
    picture = pygame.Surface((100, 100))
    picture.fill((200, 0, 0), (50, 0, 50, 100))
    pygame.image.save(picture, tmp_path / "map.png")
    grid = Grid.from_data({"image": "map.png"}, folder=tmp_path)
    for box in (Box(0, 0, 420, 594), Box(210 - 4200, -3000, 8400, 11880)):
        driver.open(Sheet, grid, box)
        shot = driver.screenshot()
        assert (shot.get_at((60, 300)).r, shot.get_at((360, 300)).r) == pytest.approx((0, 200), abs=3)


@pytest.mark.parametrize("scale", [1.3, 1.57, 1.68, 1.83, 2.11])
def test_identical_cells_show_identical_words_at_any_size(scale):
    grid = load_grid("longsword")
    thrusts = [part for part in parts_of(grid) if part.role == "plain" and part.label.texts[0].text == "Thrust"]
    said = {tuple((each.text, each.size) for each in words_of(part, 8 / scale)[0]) for part in thrusts}
    assert len(thrusts) == 3 and len(said) == 1
    if scale > 1.6:  # a laptop's window
        assert "damage" in " ".join(text for text, _ in said.pop())


class Plain(Sheet):
    def draw(self, box):
        draw_sheet(self.ui, self.grid, self.box, as_printed=True)


@pytest.mark.parametrize("changes", [{"margin": 2, "sheet": (148, 105)}, {"layout": "", "regions": "tall"}])
def test_the_plain_view_has_its_ink_where_the_print_has(driver, tmp_path, changes):
    techniques = {
        "H": {"name": "מכה 2 突き", "damage": "SUM + 2", "description": "Long enough to wrap over several lines"},
        "Z": {"name": "Ouch", "damage": 1, "hazard": True},
    }
    if "regions" in changes:  # it leaves room for the captions only up the sides
        changes = {**changes, "regions": {"Tall": {"technique": "H", "rect": [30, 1, 45, 146]}}, "sheet": (105, 148)}
    grid = Grid.from_data({"name": "Test", "techniques": techniques, "layout": "H . Z\n. H .\nZ . H", **changes})
    size = tuple(round(side * 4) for side in grid.sheet)
    driver.open(Plain, grid, Box(0, 0, *size))
    page = Image.open(print_grid(grid, tmp_path / "sheet.png").files[0]).convert("L").resize(size, Image.BOX)
    shown = pygame.surfarray.array_red(pygame.transform.grayscale(driver.screenshot())).T[: size[1], : size[0]]
    for one, other in permutations((shown, np.asarray(page))):
        assert ((one < 110) & ~binary_dilation(other < 170, iterations=2)).sum() < 0.002 * (one < 110).sum()
