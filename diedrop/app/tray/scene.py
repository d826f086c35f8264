"""The dice in the tray: lying, in flight, or being lifted."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pygame

from diedrop.app.kit import Box, Ui, theme
from diedrop.app.tray import dice as pictures
from diedrop.app.tray.lid import Placing
from diedrop.app.tray.looks import Look
from diedrop.dice import Landing
from diedrop.physics import Flight
from diedrop.solids import solid

EYE_HEIGHT = 760.0  # mm: a die that is nearer looks larger
_RISE = 150.0  # mm that a lifted die is seen to go up
_OUT_WIDTH = 132


def nearness(height: float) -> float:
    return EYE_HEIGHT / max(EYE_HEIGHT - height, EYE_HEIGHT / 2)


class Scene(NamedTuple):
    ui: Ui
    placing: Placing
    die_size: float
    room: Box

    def boxes(self, landing: Landing) -> list[Box]:
        return [self._place(landing, i) for i in np.flatnonzero(landing.present[0]).tolist()]

    def draw_lying(self, landing: Landing, looks: Sequence[Look], lifted: float = 0) -> None:
        """As `lifted` goes from 0 to 1, the dice rise and fade away."""
        sprites = []
        for i in np.flatnonzero(landing.present[0]).tolist():
            shadow, picture = self._resting(landing, i, looks[i])
            if lifted:
                shadow, picture = shadow.copy(), pygame.transform.smoothscale_by(picture, nearness(_RISE * lifted))
                for faded in (shadow, picture):
                    faded.set_alpha(round(255 * (1 - lifted**2)))
            sprites.append((self._height(landing, i) + _RISE * lifted, self._place(landing, i), shadow, picture))
        self._draw(sprites)
        if (out := int(landing.out.sum())) and not lifted:
            tag = self.room.cut_right(_OUT_WIDTH)[0].cut_top(26)[0]
            self.ui.fill(tag, theme.BAR, theme.RADIUS)
            self.ui.text(tag, f"{out} out of the tray", theme.LABEL, theme.BAD, "centre")

    def draw_flight(self, flight: Flight, looks: Sequence[Look], time: float) -> None:
        landing, sprites = flight.landing, []
        (position, rotation), (last_position, last_rotation) = flight.at(time), flight.at(flight.seconds)
        moving = np.abs(position - last_position).max(axis=1) > 0.02
        moving |= np.abs(rotation - last_rotation).max(axis=(1, 2)) > 0.002
        for i in np.flatnonzero(landing.present[0]).tolist():
            die, (x, y, height), resting = landing.kind[i], position[i].tolist(), self._height(landing, i)
            if moving[i]:
                lift = max(height - resting, 0)
                shadow = pictures.shadow_picture(die, rotation[i], self._pixels, lift / self.die_size)
                picture = pictures.die_picture(die, looks[i], rotation[i], self._pixels * nearness(lift))
                sprites.append((height, self._box(x, y), shadow, picture))
            else:
                sprites.append((resting, self._place(landing, i), *self._resting(landing, i, looks[i])))
        self._draw(sprites)

    def _box(self, x: float, y: float) -> Box:
        across = self.die_size * self.placing.scale * 1.25
        return Box.around(self.placing.point(x, y), across, across)

    def _place(self, landing: Landing, i: int) -> Box:
        """Where a die at rest is shown. Those that left the tray are gathered beside it."""
        box = self._box(float(landing.x[0, i]), float(landing.y[0, i]))
        if not landing.out[0, i]:
            return box
        row, column = divmod(int(landing.out[0, :i].sum()), max(int(_OUT_WIDTH / box.width), 1))
        corner = self.room.right - _OUT_WIDTH + column * box.width, self.room.y + 32 + row * box.height
        return Box(*corner, box.width, box.height).kept_in(self.room)

    @property
    def _pixels(self) -> float:
        return round(self.die_size * self.placing.scale * self.ui.scale, 1)

    def _height(self, landing: Landing, i: int) -> float:
        return solid(landing.kind[i].shape).inradius * self.die_size

    def _resting(self, landing: Landing, i: int, look: Look) -> tuple[pygame.Surface, pygame.Surface]:
        die, pose = landing.kind[i], (int(landing.side[0, i]), float(landing.angle[0, i]), self._pixels)
        return pictures.resting_shadow(die, *pose), pictures.resting_picture(die, look, *pose)

    def _draw(self, sprites: list[tuple[float, Box, pygame.Surface, pygame.Surface]]) -> None:
        sprites.sort(key=lambda sprite: (round(sprite[0] / 4), sprite[1].y))
        for height, box, shadow, _ in sprites:
            slid = box.moved(*(slant * height * self.placing.scale for slant in pictures.SHADOW_SLANT))
            pictures.blit_centred(self.ui, shadow, slid.centre)
        for _, box, _, picture in sprites:
            pictures.blit_centred(self.ui, picture, box.centre)
