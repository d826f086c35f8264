"""The smallest changes to a weapon's costs and damage that give a wanted share of wins.

Fights are too slow to try each change in. So changes are tried on the attacks of the last fights, scored again, and
the harm that they gain or lose is turned into a chance of winning. Fresh fights then say what they really do.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import exp, log
from typing import NamedTuple

import numpy as np

from diedrop.attack import Attacks
from diedrop.errors import DiedropError
from diedrop.games.duel import Event, Fight, Setup, start
from diedrop.games.duel.scoring import scorer
from diedrop.grid import Grid
from diedrop.lab.duel.fights import Arena
from diedrop.lab.duel.hard import Hard
from diedrop.lab.duel.matches import PIECE, Match, Record
from diedrop.lab.runner import HERE, Runner
from diedrop.lab.statistics import Estimate
from diedrop.lab.step_search import Change, StepSearch, changes_between
from diedrop.lab.throwers.attacker import cell_worths
from diedrop.lab.tune import dice_on_techniques

GAMES = 1_200  # in a round, shared among the opponents. Its interval is then within the usual tolerance
TOLERANCE = 0.03
ROUNDS = 8
# The odds of winning go as the harm of an attack to some power. These are first guesses, which each round corrects.
# A gain counts for less than a loss, as the defender then turns to the cells that have gained.
GAINING, LOSING = 1.8, 3.0
_GUESS_WEIGHT = 0.01  # it counts for as much as a round that changed the harm by a tenth
_DOUBT = 0.3  # the error of a forecast, as a share of the change that it forecasts
_SAMPLED = 6_000  # attacks on which changes are tried


@dataclass(frozen=True, eq=False)
class Trial:
    """One version of the weapon, and how it fought."""

    grid: Grid
    records: list[Record]  # against each opponent
    samples: list[_Sample]

    @property
    def games(self) -> int:
        return sum(record.games for record in self.records)

    @property
    def wins(self) -> Estimate:
        """Over all the opponents, with a draw as half."""
        return sum(self.records, Record()).score

    @property
    def log_odds(self) -> float:
        """Finite even if no fight was won, or none lost."""
        won = self.wins.value * self.games
        return log((won + 0.5) / (self.games - won + 0.5))

    def harm(self, grid: Grid) -> float:
        """The logarithm of the harm that another version would have done with the same dice, over this one's."""
        gains = [(each.harm(grid) - each.usual) / each.scale for each in self.samples]
        return log(max(1 + float(np.mean(gains)), 0.01))


@dataclass(frozen=True)
class WinTuning:
    matches: Sequence[Match]  # with the weapon as it was
    target: float
    tolerance: float
    before: Trial
    after: Trial  # from fights that played no part in choosing the changes

    @property
    def grid(self) -> Grid:
        return self.after.grid

    @property
    def changes(self) -> list[Change]:
        return changes_between(self.before.grid, self.grid)

    @property
    def by_opponent(self) -> list[tuple[str, Estimate, Estimate]]:
        """Each one's name, and the share of wins against them before and after."""
        rows = zip(self.matches, self.before.records, self.after.records, strict=True)
        return [(match.b.called, before.score, after.score) for match, before, after in rows]

    @property
    def miss(self) -> Estimate:
        return self.after.wins - Estimate(self.target, self.target, self.target)


def tune_wins(
    matches: Sequence[Match],
    target: float,
    seed: int,
    games: int = GAMES,
    tolerance: float = TOLERANCE,
    runner: Runner = HERE,
) -> WinTuning:
    """Tune the weapon of A, who is the same in every match. `target` and `tolerance` are shares of 1."""
    grid, trials, forecasts = matches[0].a.weapon, list[Trial](), list[float]()
    for attempt in range(ROUNDS):
        trials.append(_fight(matches, grid, games, (seed, attempt), runner))
        gap = abs(trials[-1].wins.value - target)
        if gap <= tolerance:
            return WinTuning(matches, target, tolerance, trials[0], trials[-1])
        aim = target - _bias([trial.wins.value for trial in trials[1:]], forecasts)
        grid, expected = _search(trials, aim).closest(tolerance / 3)
        forecasts.append(expected)
        if grid in [each.grid for each in trials] and abs(expected - aim) > tolerance + trials[-1].wins.margin:
            break
    nearest = min((trial.wins for trial in trials), key=lambda wins: abs(wins.value - target))
    raise DiedropError(
        f"no change to {grid.name}'s costs and damage was found that wins {target:.0%} ± {tolerance:.0%};"
        f" the nearest won {nearest:.0%}. Widen the tolerance, or change the layout or the effects"
    )


def _bias(found: Sequence[float], forecasts: Sequence[float]) -> float:
    """How far fights tend to end above their forecasts. One miss says nothing that `_power` has not taken in."""
    return (sum(found) - sum(forecasts)) / (len(found) + 1) if len(found) > 1 else 0


def _power(trials: Sequence[Trial], target: float) -> float:
    """By least squares, from what each round's changes did."""
    guess = GAINING if target > trials[0].wins.value else LOSING
    fought = [trial for trial in trials[:-1] if trial.samples]
    harm = np.array([trial.harm(trials[-1].grid) for trial in fought])
    odds = np.array([trials[-1].log_odds - trial.log_odds for trial in fought])
    return float(np.clip((harm @ odds + _GUESS_WEIGHT * guess) / (harm @ harm + _GUESS_WEIGHT), 1, 10))


def _search(trials: Sequence[Trial], target: float) -> StepSearch:
    """Always from the weapon as it was, so that a step too far is taken back and not patched with others.

    Every trial gives a forecast, and the surer ones count for more.
    """
    trial, samples = trials[0], [each for trial in trials for each in trial.samples]
    landed = sum((dice_on_techniques(each.attacks(grid=trial.grid)) for each in samples), Counter[str]())
    if not landed:
        raise DiedropError(f"no die landed on a technique of {trial.grid.name}, hazards aside, so none can be tuned")

    fought, power = [each for each in trials if each.samples], _power(trials, target)

    def chance(grid: Grid) -> float:
        changes = power * np.array([each.harm(grid) for each in fought])
        variances = 4 / trial.games + (_DOUBT * changes) ** 2
        return 1 / (1 + exp(-np.average(changes + [each.log_odds for each in fought], weights=1 / variances)))

    return StepSearch(trial.grid, landed, chance, target)


class _Sample:
    """Some of A's attacks, as the dice lay at the end of each."""

    def __init__(self, fights: Sequence[Fight], weighed: Grid) -> None:
        """`weighed` is the weapon with the `worth` that Hard gives each status."""
        self.attacks: Callable[..., Attacks] = scorer(fights, weighed)
        self.worths = {key: each.worth for key, each in weighed.techniques.items()}
        self.hp = fights[0].setup.characters[1].hp
        self.usual = self.harm(weighed)
        # Harm to oneself can cancel all that is dealt, and then a small change would seem a vast one.
        self.scale = max(self.usual + float(self.attacks().self_damage.mean()), 0.1)

    def harm(self, grid: Grid) -> float:
        """The mean of damage, healing and the statuses' worth, less what hazards and recoil do."""
        weighed = {key: each.model_copy(update={"worth": self.worths[key]}) for key, each in grid.techniques.items()}
        attacks = self.attacks(grid=grid.but(techniques=weighed))
        worth = (cell_worths(attacks.grid)[attacks.cells] * attacks.fires).sum(axis=1)
        return float(np.mean(np.minimum(attacks.damage + worth, self.hp) + attacks.healed - attacks.self_damage))


class _SamplingArena(Arena):
    def __init__(self, setup: Setup, seed: Sequence[int]) -> None:
        super().__init__(setup, seed)
        self.picks: list[Fight] = []

    def events(self, fights: Sequence[Fight]) -> Sequence[Event]:
        if fights[0].phase == "pick" and fights[0].actor == 0:
            self.picks += fights
        return super().events(fights)


class _Job(NamedTuple):
    opponent: int
    match: Match
    games: int
    sampled: int
    seed: tuple[int, ...]


def _fight(matches: Sequence[Match], grid: Grid, games: int, seed: tuple[int, int], runner: Runner) -> Trial:
    each = -(-games // len(matches))
    pieces = -(-each // PIECE)  # of one size, so that the workers end together
    sizes = [(each + piece) // pieces for piece in range(pieces)]
    jobs = [
        _Job(row, match.but(a=match.a.but(weapon=grid)), size, _SAMPLED * size // games + 1, (*seed, row, piece))
        for row, match in enumerate(matches)
        for piece, size in enumerate(sizes)
    ]
    records, samples = [Record()] * len(matches), []
    played = runner.results(_play, jobs)
    for job, (record, sample) in zip(jobs, played, strict=True):
        records[job.opponent] += record
        samples += [sample] if sample else []
        runner.advance(record.games)
    return Trial(grid, records, samples)


def _play(job: _Job) -> tuple[Record, _Sample | None]:
    setup = job.match.setup
    arena = _SamplingArena(setup, job.seed)
    record = Record.of(arena.play([start(setup)] * job.games))
    if not arena.picks:
        return record, None
    defender = arena.bots[1]
    weighed = defender.study_of(0).plan.grid if isinstance(defender, Hard) else job.match.a.weapon
    return record, _Sample(arena.picks[:: -(-len(arena.picks) // job.sampled)], weighed)
