"""A weapon with one of everything, and short ways to set up and play a fight on it with typed dice."""

from diedrop.files import read_text
from diedrop.games.duel import DUEL, Allocate, Defend, Fire, Setup, typed
from diedrop.games.log import Log
from diedrop.grid import Grid

DRILL = read_text(
    """
name: Drill
statuses: {dazed: {dice: -1, rounds: 2}}
techniques:
  T: {name: Thrust, cost: 0, damage: SUM + 2}
  C: {name: Chop, cost: 4, damage: SUM + 10}
  K: {name: Kick, cost: 3, status: prone, worth: 4}
  S: {name: Sidearm, cost: 2, damage: 2, bonus: true}
  B: {name: Blowback, cost: 1, damage: SUM, status: dazed, hazard: true}
layout: |
  T C K
  S B .
""",
    Grid,
)
THRUST, CHOP, KICK, SIDEARM, BLOWBACK, BLANK = "A1", "B1", "C1", "A2", "B2", "C2"
NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo")


def setup(*fighters, **rules):
    """Each fighter is a dictionary of character fields, and perhaps a side and a player."""
    seats = []
    for name, fields in zip(NAMES, fighters or ({}, {}), strict=False):
        seat = {key: value for key, value in fields.items() if key in ("side", "player")}
        character = {key: value for key, value in fields.items() if key not in seat}
        seats.append(seat | {"character": {"name": name, "weapon": DRILL} | character})
    return Setup.from_data({"seats": seats, "rules": rules})


def fight(*fighters, **rules):
    return Log(DUEL, setup(*fighters, **rules))


def allocate(log, *splits):
    for split in splits:
        log.play(Allocate(log.state.actor, *split))


def roll(log, *faces):
    log.play(typed(log.state, [(None, face) for face in faces]))


def attack(log, dice, fumbles=0):
    log.play(typed(log.state, dice, fumbles=fumbles))


def defend(log, count, dice=(), lying=None, fumbles=0):
    log.play(Defend(count))
    if count:
        log.play(typed(log.state, dice, lying, fumbles))


def strike(log, *dice):
    """A whole attack, undefended, with the best pick."""
    attack(log, dice)
    if log.state.phase == "defend":
        defend(log, 0)
    log.play(Fire())


def hp(log):
    return [fighter.hp for fighter in log.state.fighters]
