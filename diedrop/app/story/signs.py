"""The signs of the suits and the star, drawn smooth at any size."""

from functools import lru_cache

import pygame

from diedrop.app.kit import Point, Ui
from diedrop.app.kit.theme import Colour
from diedrop.app.tray.dice import blit_centred
from diedrop.render.suits import suit_outline

_FINER = 6  # how many times larger a sign is drawn, before it is shrunk


def draw_sign(ui: Ui, sign: str, centre: Point, size: float, colour: Colour) -> None:
    blit_centred(ui, _picture(sign, round(size * ui.scale), colour), centre)


@lru_cache(128)
def _picture(sign: str, size: int, colour: Colour) -> pygame.Surface:
    across = round(size * 1.2) + 1
    large = pygame.Surface((across * _FINER,) * 2, pygame.SRCALPHA)
    large.fill((*colour[:3], 0))
    pygame.draw.polygon(large, colour, suit_outline(sign, large.get_rect().center, size * _FINER))
    return pygame.transform.smoothscale(large, (across, across))
