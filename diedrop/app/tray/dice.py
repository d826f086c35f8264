"""Pictures of dice and their shadows, seen from above and a little in front."""

from math import ceil

import numpy as np
import pygame
import shapely

from diedrop.app.kit import Box, Ui, theme
from diedrop.app.kit.surface_cache import cached_surfaces
from diedrop.app.tray.faces import face_art
from diedrop.app.tray.looks import IVORY, Look, look_of
from diedrop.app.tray.mesh import mesh, rings
from diedrop.dice import Die, die_named
from diedrop.solids import Floats, solid

SHADOW_SLANT = (0.2, 0.26)  # how far a shadow slides for each mm of height
_TO_SCREEN = np.array([[1, 0, -0.07], [0, 1, -0.17]])
_TO_EYE = np.array([0.07, 0.17, 1])
_TO_FLOOR = np.array([[1, 0, SHADOW_SLANT[0]], [0, 1, SHADOW_SLANT[1]]])
_LIGHT = np.array([-0.38, -0.48, 0.79])
_GLINT = np.array([-0.4, -0.5, 0.77])
_SHARP_FROM = 64  # a moving die of this many pixels needs no smoothing
_SHADOW_GRAIN = 14  # a shadow is drawn with this many pixels to a die's width, then enlarged


def die_picture(die: Die, look: Look, rotation: Floats, size: float, oversample: int = 0) -> pygame.Surface:
    """A die at the centre of a surface. `size` is a d6's edge in pixels."""
    oversample = oversample or (1 if size >= _SHARP_FROM else 2)
    model, look = mesh(die), look_of(die, look)
    half = ceil(solid(die.shape).radius * size * 1.02) + 1
    surface = pygame.Surface((2 * half * oversample,) * 2, pygame.SRCALPHA)
    surface.fill((*theme.mix(look.body, theme.BLACK, 0.6), 0))
    points = (model.points @ (_TO_SCREEN @ rotation).T * (size * oversample) + half * oversample).astype(np.int32)
    normals = model.normals @ rotation.T
    facing = normals @ _TO_EYE
    seen = np.flatnonzero(facing > 0.01)
    light = 0.5 + 0.62 * np.clip(normals[seen] @ _LIGHT, -0.1, 1)
    glint = 70 * np.clip(normals[seen] @ _GLINT, 0, 1) ** 14
    paints = np.array([look.body, look.trim or look.body, look.ink], float)
    colours = np.repeat(paints[None], len(seen), axis=0)
    # Numbers fade on faces that turn away, which leaves the top one the plainest.
    colours[:, 2] = paints[0] + (paints[2] - paints[0]) * np.clip(normals[seen, 2:] ** 4 + 0.22, 0, 1)
    shades = np.minimum(colours * light[:, None, None] + glint[:, None, None], 255).astype(int).tolist()
    for index, (body, trim, ink) in zip(seen, shades, strict=True):
        facet = model.facets[index]
        pygame.draw.polygon(surface, trim if facet.bevel else body, points[facet.outline].tolist())
        if facing[index] > 0.3:
            for ring, inked in facet.art:
                pygame.draw.polygon(surface, ink if inked else body, points[ring].tolist())
    return pygame.transform.smoothscale(surface, (2 * half, 2 * half)) if oversample > 1 else surface


@cached_surfaces(megabytes=12)
def resting_picture(die: Die, look: Look, side: int, angle: float, size: float) -> pygame.Surface:
    surface = die_picture(
        die, look, solid(die.shape).pose(side, angle), size, oversample=4 if size < _SHARP_FROM else 2
    )
    if die.shape == "d4":  # its numbers cannot be read from above, so the top one is repeated on a badge
        look, across = look_of(die, look), max(round(size * 0.56), 2)
        badge = pygame.Surface((across * 4,) * 2, pygame.SRCALPHA)
        badge.fill((*look.body, 0))
        pygame.draw.circle(badge, look.ink, badge.get_rect().center, across * 2)
        pygame.draw.circle(badge, look.body, badge.get_rect().center, across * 1.85)
        for ring, inked in rings(face_art(die, side)):
            pygame.draw.polygon(badge, look.ink if inked else look.body, ((ring * 1.25 + 2) * across).tolist())
        badge = pygame.transform.smoothscale(badge, (across, across))
        surface.blit(badge, badge.get_rect(center=surface.get_rect().center).move(-0.02 * size, -0.04 * size))
    return surface


def shadow_picture(die: Die, rotation: Floats, size: float, lift: float = 0) -> pygame.Surface:
    """`lift` is the die's height above its resting place, in die widths: the higher, the softer and fainter."""
    shape, blur = solid(die.shape), 1 + min(int(lift / 2.5), 3)
    half = ceil(shape.radius * _SHADOW_GRAIN * 1.06) + 2 * blur
    corners = shape.corners @ (_TO_FLOOR @ rotation).T * _SHADOW_GRAIN + half
    hull = shapely.get_coordinates(shapely.convex_hull(shapely.linestrings(corners)))
    small = pygame.Surface((2 * half, 2 * half), pygame.SRCALPHA)
    pygame.draw.polygon(small, (0, 0, 0, round(45 + 75 / (1 + lift / 3))), hull.tolist())
    return pygame.transform.smoothscale_by(pygame.transform.box_blur(small, blur), size / _SHADOW_GRAIN)


@cached_surfaces(megabytes=12)
def resting_shadow(die: Die, side: int, angle: float, size: float, lift: float = 0) -> pygame.Surface:
    return shadow_picture(die, solid(die.shape).pose(side, angle), size, lift)


def blit_centred(ui: Ui, picture: pygame.Surface, at: tuple[float, float]) -> None:
    ui.blit(picture, (round(at[0] * ui.scale - picture.width / 2), round(at[1] * ui.scale - picture.height / 2)))


def draw_die(ui: Ui, box: Box, die: Die | str, face: int | None = None, look: Look = IVORY) -> None:
    """A die as an icon that fills a box, showing `face` or else its best."""
    die = die_named(die)
    side = die.side_showing(max(die.faces) if face is None else face)
    size = min(box.width, box.height) * ui.scale / (1.16 if die.shape == "d6" else 1.85 * solid(die.shape).radius)
    if ui.shows(box):
        blit_centred(ui, resting_picture(die, look, side, 0, round(size)), box.centre)
