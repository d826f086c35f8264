"""Smooth shapes on a surface, in pixels."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import pygame
from pygame import gfxdraw

from diedrop.app.kit.surface_cache import cached_surfaces
from diedrop.app.kit.theme import Colour
from diedrop.box import Point

_OVERSAMPLE = 4


def fill(surface: pygame.Surface, rect: pygame.Rect, colour: Colour) -> None:
    rect = rect.clip(surface.get_clip())
    if len(colour) == 3:
        surface.fill(colour, rect)
    else:
        film = pygame.Surface(rect.size, pygame.SRCALPHA)
        film.fill(colour)
        surface.blit(film, rect)


@cached_surfaces(megabytes=6)
def disc(radius: int, colour: Colour, width: int = 0) -> pygame.Surface:
    """A disc, or a ring of that width."""
    large = pygame.Surface((2 * radius * _OVERSAMPLE,) * 2, pygame.SRCALPHA)
    large.fill((*colour[:3], 0))
    pygame.draw.circle(large, colour, large.get_rect().center, radius * _OVERSAMPLE, width * _OVERSAMPLE)
    return pygame.transform.smoothscale(large, (2 * radius, 2 * radius))


def rounded(surface: pygame.Surface, area: Iterable[int], colour: Colour, radius: int, width: int = 0) -> None:
    """A rectangle with round corners: filled, or an outline of that width."""
    x, y, across, down = area
    r = min(max(radius, width), across // 2, down // 2)
    if r > 0:
        corners = disc(r, colour, width)
        for right, low in ((0, 0), (1, 0), (0, 1), (1, 1)):
            surface.blit(corners, (x + right * (across - r), y + low * (down - r)), (right * r, low * r, r, r))
    edge = width or r
    strips = [(x + r, y, across - 2 * r, edge), (x + r, y + down - edge, across - 2 * r, edge)]
    if width:
        strips += [(x, y + r, width, down - 2 * r), (x + across - width, y + r, width, down - 2 * r)]
    else:
        strips.append((x, y + r, across, down - 2 * r))
    for strip in strips:
        fill(surface, pygame.Rect(strip), colour)


def polygon(surface: pygame.Surface, points: Sequence[Point], colour: Colour) -> None:
    if len(points) >= 3:
        whole = [(round(x), round(y)) for x, y in points]
        gfxdraw.filled_polygon(surface, whole, colour)
        if len(colour) == 3:
            gfxdraw.aapolygon(surface, whole, colour)


def line(surface: pygame.Surface, points: Sequence[Point], colour: Colour, width: int) -> None:
    for start, end in pairwise(points):
        pygame.draw.aaline(surface, colour, start, end, width)
    if width > 2:
        for point in points:
            pygame.draw.aacircle(surface, colour, point, (width - 1) / 2)


def circle(surface: pygame.Surface, centre: Point, radius: int, colour: Colour, width: int = 0) -> None:
    if len(colour) == 3:
        pygame.draw.aacircle(surface, colour, centre, radius, width)
    elif radius > 0:
        surface.blit(disc(radius, colour, width), (centre[0] - radius, centre[1] - radius))
