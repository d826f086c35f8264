"""The dice in the tray: lying, in flight, or being lifted."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

import numpy as np
import pygame

from diedrop.app.kit import Box, Ui, theme
from diedrop.app.tray import dice as pictures
from diedrop.app.tray.lid import SheetTransform
from diedrop.app.tray.looks import Look
from diedrop.dice import Landing
from diedrop.physics import Flight
from diedrop.solids import solid

EYE_HEIGHT = 760.0  # mm: a die that is nearer looks larger
_RISE = 150.0  # mm that a lifted die is seen to go up
_HEADING = 24  # units, over the dice that left the tray


def nearness(height: float) -> float:
    return EYE_HEIGHT / max(EYE_HEIGHT - height, EYE_HEIGHT / 2)


class DiceLayer(NamedTuple):
    ui: Ui
    transform: SheetTransform
    die_size: float
    out: Box  # where dice that left the tray are gathered

    def boxes(self, landing: Landing) -> list[Box]:
        """Where dice are shown at rest."""
        boxes = [self._place(landing, i) for i in np.flatnonzero(landing.in_tray[0]).tolist()]
        return [*boxes, self.out] if landing.out.any() else boxes

    def draw_lying(self, landing: Landing, looks: Sequence[Look], lifted: float = 0) -> None:
        """As `lifted` goes from 0 to 1, the dice rise and fade away."""
        sprites = []
        for i in np.flatnonzero(landing.in_tray[0]).tolist():
            shadow, picture = self._resting(landing, i, looks[i])
            if lifted:
                shadow, picture = shadow.copy(), pygame.transform.smoothscale_by(picture, nearness(_RISE * lifted))
                for faded in (shadow, picture):
                    faded.set_alpha(round(255 * (1 - lifted**2)))
            sprites.append((self._height(landing, i) + _RISE * lifted, self._place(landing, i), shadow, picture))
        self._draw(sprites)
        if not lifted:
            self._draw_out(landing, looks, np.flatnonzero(landing.out[0]).tolist())

    def draw_flight(self, flight: Flight, looks: Sequence[Look], time: float) -> None:
        landing, sprites, gone = flight.landing, [], []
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
            elif landing.out[0, i]:
                gone.append(i)
            else:
                sprites.append((resting, self._place(landing, i), *self._resting(landing, i, looks[i])))
        self._draw_out(landing, looks, gone)
        self._draw(sprites)

    def _draw_out(self, landing: Landing, looks: Sequence[Look], gone: Sequence[int]) -> None:
        """Dice that left the tray count for nothing, so they show no face. They shrink until all have room."""
        if not gone:
            return
        heading, room = self.out.cut_top(_HEADING, 0)
        room = room.inset(4)
        sizes = {n: min(room.width / n, room.height / ceil(len(gone) / n), 38) for n in range(1, len(gone) + 1)}
        columns, size = max(reversed(sizes.items()), key=lambda each: each[1])
        self.ui.fill(self.out.cut_top(_HEADING + ceil(len(gone) / columns) * size + 8)[0], theme.BAR, theme.RADIUS)
        self.ui.text(heading, f"{len(gone)} out of the tray", theme.LABEL, theme.BAD, "centre")
        for number, i in enumerate(gone):
            row, column = divmod(number, columns)
            box = Box(room.centre[0] + (column - columns / 2) * size, room.y + row * size, size, size)
            pictures.draw_die(self.ui, box.inset(size / 12), landing.kind[i], look=looks[i].faceless)

    def _box(self, x: float, y: float) -> Box:
        across = self.die_size * self.transform.scale * 1.25
        return Box.around(self.transform.point(x, y), across, across)

    def _place(self, landing: Landing, i: int) -> Box:
        return self._box(float(landing.x[0, i]), float(landing.y[0, i]))

    @property
    def _pixels(self) -> float:
        return round(self.die_size * self.transform.scale * self.ui.scale, 1)

    def _height(self, landing: Landing, i: int) -> float:
        return solid(landing.kind[i].shape).inradius * self.die_size

    def _resting(self, landing: Landing, i: int, look: Look) -> tuple[pygame.Surface, pygame.Surface]:
        die, pose = landing.kind[i], (int(landing.side[0, i]), float(landing.angle[0, i]), self._pixels)
        return pictures.resting_shadow(die, *pose), pictures.resting_picture(die, look, *pose)

    def _draw(self, sprites: list[tuple[float, Box, pygame.Surface, pygame.Surface]]) -> None:
        sprites.sort(key=lambda sprite: (round(sprite[0] / 4), sprite[1].y))
        for height, box, shadow, _ in sprites:
            slid = box.moved(*(slant * height * self.transform.scale for slant in pictures.SHADOW_SLANT))
            pictures.blit_centred(self.ui, shadow, slid.centre)
        for _, box, _, picture in sprites:
            pictures.blit_centred(self.ui, picture, box.centre)
