"""The clack of dice, made from noise and a few ringing tones. With no sound device there is silence."""

from functools import cache

import numpy as np
import pygame

_RATE = 44_100
_VOICES = 5  # versions of each sound, so that a run of knocks is not mechanical
_LOUDEST = 1800  # mm/s
# For what a die hits: the tones in Hz, the seconds they take to fade, and the share of noise.
_TIMBRES = {
    "floor": ((190, 420, 930, 1900), 0.016, 0.55),
    "wall": ((140, 310, 620), 0.024, 0.4),
    "die": ((2300, 3700, 5200), 0.006, 0.5),
}


def clack_samples(on: str, voice: int) -> np.typing.NDArray[np.int16]:
    tones, fade, noise = _TIMBRES[on]
    chance, time = np.random.default_rng(voice), np.arange(int(_RATE * fade * 7)) / _RATE
    ring = np.sin(2 * np.pi * np.outer(time, tones * chance.uniform(0.88, 1.12, len(tones)))).mean(axis=1)
    wave = ring * np.exp(-time / fade) + noise * chance.uniform(-1, 1, len(time)) * np.exp(-time / 0.0025)
    return np.asarray(wave / np.abs(wave).max() * 20_000, np.int16)


@cache
def _sounds() -> dict[str, list[pygame.Sound]]:
    try:
        pygame.mixer.init(_RATE, -16, 1, 512, allowedchanges=0)
        pygame.mixer.set_num_channels(24)
        return {
            on: [pygame.Sound(buffer=clack_samples(on, voice).tobytes()) for voice in range(_VOICES)] for on in _TIMBRES
        }
    except (pygame.error, NotImplementedError):
        return {}


def available() -> bool:
    return bool(_sounds())


def clack(on: str, speed: float, die: int, volume: float) -> None:
    """The sound of a die hitting the "floor", a "wall" or another "die" at that speed."""
    if volume and available() and (channel := _sounds()[on][die % _VOICES].play()):
        channel.set_volume(volume * min(speed / _LOUDEST, 1) ** 0.8)
