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


def nearness(height: float) -> float:
    return EYE_HEIGHT / max(EYE_HEIGHT - height, EYE_HEIGHT / 2)


class Scene(NamedTuple):
    ui: Ui
    placing: Placing
    die_size: float
    room: Box  # a die that has flown farther is shown at its edge

    def box(self, x: float, y: float) -> Box:
        """The square that a die at this point takes up."""
        across = self.die_size * self.placing.scale * 1.25
        return Box.around(self.placing.point(float(x), float(y)), across, across).kept_in(self.room)

    def boxes(self, landing: Landing) -> list[Box]:
        return [self.box(landing.x[0, i], landing.y[0, i]) for i in np.flatnonzero(landing.present[0])]

    def draw_lying(self, landing: Landing, looks: Sequence[Look], lifted: float = 0) -> None:
        """As `lifted` goes from 0 to 1, the dice rise and fade away."""
        sprites = []
        for i in np.flatnonzero(landing.present[0]).tolist():
            shadow, picture = self._resting(landing, i, looks[i])
            box, height = self.box(landing.x[0, i], landing.y[0, i]), self._height(landing, i)
            if lifted:
                height += 150 * lifted
                shadow, picture = shadow.copy(), pygame.transform.smoothscale_by(picture, nearness(150 * lifted))
                for faded in (shadow, picture):
                    faded.set_alpha(round(255 * (1 - lifted**2)))
            sprites.append((height, box, shadow, picture))
        self._draw(sprites)
        for i in np.flatnonzero(landing.out[0]) if not lifted else ():
            box = self.box(landing.x[0, i], landing.y[0, i])
            tag = Box.around(box.centre, 38, 20)
            self.ui.fill(tag, theme.BAR, 10)
            self.ui.text(tag, "out", theme.LABEL, theme.BAD, "centre")

    def draw_flight(self, flight: Flight, looks: Sequence[Look], time: float) -> None:
        landing, sprites = flight.landing, []
        (position, rotation), (last_position, last_rotation) = flight.at(time), flight.at(flight.seconds)
        still = (np.abs(position - last_position).max(axis=1) < 0.02) & (
            np.abs(rotation - last_rotation).max(axis=(1, 2)) < 0.002
        )
        for i in np.flatnonzero(landing.present[0] & np.isfinite(position[:, 0])).tolist():
            die, (x, y, height) = landing.kind[i], position[i].tolist()
            if still[i]:
                shadow, picture = self._resting(landing, i, looks[i])
            else:
                lift = max(height - self._height(landing, i), 0)
                shadow = pictures.shadow_picture(die, rotation[i], self._pixels, lift / self.die_size)
                picture = pictures.die_picture(die, looks[i], rotation[i], self._pixels * nearness(lift))
            sprites.append((height, self.box(x, y), shadow, picture))
        self._draw(sprites)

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
