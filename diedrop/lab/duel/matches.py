"""Two bots fight many times, and what came of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from os import PathLike
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from diedrop import defaults
from diedrop.errors import DiedropError
from diedrop.files import Length, Model, Number, one_of
from diedrop.games.duel import Character, Fight, Seat, Setup, Variations, load_character, start
from diedrop.grid import Grid
from diedrop.lab.duel.fights import Arena
from diedrop.lab.duel.study import plan_for
from diedrop.lab.duel.usage import Usage
from diedrop.lab.plan import speed_error_words, table_words, unsimulated
from diedrop.lab.runner import HERE, Runner
from diedrop.lab.statistics import Estimate, mean_of_counts, share
from diedrop.lab.throwers.defender import Defender
from diedrop.lab.variants import Variant, from_options
from diedrop.physics import LIMITS
from diedrop.table import Table

Fighter = Character | Grid | str | PathLike[str]

PIECE = 1_000  # fights with a seed of their own. It is fixed, so that no figure depends on how the work is shared
HALVED = 600  # fights
SHARED = 2_000  # fights in an arena that several matches share


class Contender(Character):
    """A character with the bot that plays it."""

    bot: Annotated[str, one_of("easy", "hard")] = "hard"

    @classmethod
    def of(cls, character: Character, bot: str = "hard") -> Contender:
        return cls.from_data(dict(character) | {"bot": bot})

    @property
    def words(self) -> str:
        armour = f"armour {self.armour}" if self.armour else "no armour"
        if self.helm:
            armour += " with a helm"
        health = "a minion" if self.minion else f"{self.hp} hit points"
        kit = f"{self.weapon.name}, {self.pool}, {health}, {armour}"
        split = self.allocation and "/".join(map(str, self.allocation))
        fixed = f", allocating {split} (scaled if the pool differs)" if split else ""
        return f"{kit}; the {self.bot.title()} bot plays{fixed}"


class Match(Model):
    """All that `--set` and `--vary` can reach."""

    a: Contender
    b: Contender
    rules: Variations = Variations()
    table: Table = Table()
    wobble: Annotated[Length, Field(ge=0, le=LIMITS["wobble"][1])] = defaults.WOBBLE
    speed_error: Annotated[Number, Field(ge=0, le=LIMITS["speed_error"][1])] = defaults.SPEED_ERROR

    @property
    def setup(self) -> Setup:
        seats = [Seat(character=each, player=each.bot) for each in (self.a, self.b)]
        errors = {"wobble": self.wobble, "speed_error": self.speed_error}
        return Setup.from_data({"seats": seats, "table": self.table, "rules": self.rules} | errors)

    @property
    def defenders(self) -> list[Defender]:
        """Hard's against each weapon. It weighs its own attack against such a defence too."""
        setup = self.setup
        return [plan_for(setup, seat, 1 - seat).defender for seat in (0, 1) if "hard" in (self.a.bot, self.b.bot)]

    @property
    def names(self) -> tuple[str, ...]:
        return self.setup.names

    @property
    def assumptions(self) -> list[str]:
        fighters = f"A, {self.names[0]}: {self.a.words}.", f"B, {self.names[1]}: {self.b.words}."
        return [*fighters, *unsimulated([self.a.weapon, self.b.weapon]), *self.conditions]

    @property
    def conditions(self) -> list[str]:
        """The assumptions that do not depend on who fights."""
        rules = self.rules
        initiative, ripostes = "rolled" if rules.rolled_initiative else "bid", "on" if rules.riposte else "off"
        adds = "its face" if rules.defence_adds == "face" else "1"
        return [
            f"Initiative is {initiative}; ripostes are {ripostes}; a defence die adds {adds}"
            f"; a fumble voids that {rules.fumble}; a fight is drawn after {rules.rounds} rounds.",
            f"{table_words(self.table, self.a.weapon.sheet)} Bots throw with a wobble of {self.wobble:g} mm.",
            speed_error_words(self.speed_error),
            "Each ± is a 95% interval for the luck of the fights, not for errors in these settings or the bots' play.",
        ]


def character_of(fighter: Fighter) -> Character:
    if isinstance(fighter, Grid):
        return Character.from_data({"weapon": fighter})
    return fighter if isinstance(fighter, Character) else load_character(fighter)


def matches_for(a: Fighter, b: Fighter, bots: str = "hard", **options: Any) -> list[Variant[Match]]:
    """A match for each row. The keywords are the options of `diedrop duel` that describe the fight."""
    levels = bots.split(",")
    if len(levels) > 2:
        raise DiedropError(f"--bots takes one bot for both fighters or one each, such as hard,easy, not {len(levels)}")
    first, second = Contender.of(character_of(a), levels[0]), Contender.of(character_of(b), levels[-1])
    return from_options(Match, a=first, b=second, **options)


@dataclass(frozen=True)
class Record:
    """How some fights ended. Records add up with `+`."""

    wins: tuple[int, int] = (0, 0)
    draws: int = 0
    lengths: Counter[int] = field(default_factory=Counter)  # fights, by their number of rounds
    throws: int = 0
    usage: tuple[Usage, Usage] = field(default_factory=lambda: (Usage(), Usage()))

    @classmethod
    def of(cls, fights: Sequence[Fight]) -> Record:
        """Of finished fights."""
        ends = Counter(tuple(fight.winners) for fight in fights)
        return cls((ends[0,], ends[1,]), ends[()], Counter(fight.round for fight in fights))

    def __add__(self, other: Record) -> Record:
        wins = self.wins[0] + other.wins[0], self.wins[1] + other.wins[1]
        usage = self.usage[0] + other.usage[0], self.usage[1] + other.usage[1]
        return Record(wins, self.draws + other.draws, self.lengths + other.lengths, self.throws + other.throws, usage)

    @property
    def games(self) -> int:
        return sum(self.wins) + self.draws

    @property
    def win_rates(self) -> list[Estimate]:
        return [share(wins, self.games) for wins in self.wins]

    @property
    def score(self) -> Estimate:
        """A's share of the fights, with a draw counted as half."""
        return share(self.wins[0] + self.draws / 2, self.games)

    @property
    def rounds(self) -> Estimate:
        return mean_of_counts(self.lengths)

    def as_json(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "wins": self.wins,
            "draws": self.draws,
            "win_rates": [rate.value for rate in self.win_rates],
            "win_rates_ci95": [rate.ci95 for rate in self.win_rates],
            **self.score.keyed("score"),
            "within_noise": self.score.covers(0.5),
            "rounds": self.rounds.as_json() | {"counts": dict(sorted(self.lengths.items()))},
            "throws": self.throws,
        }

    def usage_json(self, match: Match) -> dict[str, Any]:
        """For A and for B, what each of their techniques did, and what statuses did to their hit points."""
        sides = zip(self.usage, (match.a, match.b), strict=True)
        return {
            "techniques": [usage.as_json(side.weapon, self.games) for usage, side in sides],
            "status_hp": [usage.hit_points() for usage in self.usage],
        }


def play_matches(matches: Sequence[Match], games: int, seed: int, runner: Runner = HERE) -> list[Record]:
    """`games` fights of each match. Each match has luck of its own, so that their records are independent."""
    jobs = ((job, (seed, number)) for number, job in enumerate(_jobs(matches, games)))
    records = [Record()] * len(matches)
    for found in runner.results(_play, jobs):
        for row, record in found.items():
            records[row] += record
            runner.advance(record.games)
    return records


class _Job(NamedTuple):
    matches: dict[int, Match]  # by row
    games: int  # of each


def _jobs(matches: Sequence[Match], games: int) -> Iterator[_Job]:
    """Matches that differ only in fixed allocations share an arena: a small batch is nearly as slow as a full one."""

    def but_for_allocations(row: int) -> Match:
        match = matches[row]
        return match.but(a=match.a.but(allocation=None), b=match.b.but(allocation=None))

    # A lone match is halved, if it is long enough to repay a second worker.
    piece = min(PIECE, -(-games // 2)) if len(matches) == 1 and games >= HALVED else PIECE
    for _, alike in groupby(range(len(matches)), but_for_allocations):
        rows = list(alike)
        for first in range(0, games, piece):
            each = min(piece, games - first)
            for place in range(0, len(rows), SHARED // each):
                yield _Job({row: matches[row] for row in rows[place : place + SHARED // each]}, each)


def _play(seeded: tuple[_Job, tuple[int, int]]) -> dict[int, Record]:
    job, seed = seeded
    setups = {row: match.setup for row, match in job.matches.items()}
    arena = Arena(next(iter(setups.values())), seed)
    ended = arena.play([start(setup) for setup in setups.values()] * job.games)
    records = {}
    for row, setup in setups.items():
        fights = [fight for fight in ended if fight.setup is setup]
        usage = arena.usage[id(setup), 0], arena.usage[id(setup), 1]
        records[row] = replace(Record.of(fights), throws=arena.throws[id(setup)], usage=usage)
    return records
