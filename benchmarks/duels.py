"""How long bot fights take, and how strong the bots are. `python -m benchmarks.duels [speed|tuning|bots|balance]`"""

import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import combinations
from pathlib import Path

import numpy as np

from diedrop.games.duel import DUEL, Adjust, load_character
from diedrop.games.duel.character import STARTERS
from diedrop.games.log import Log
from diedrop.lab.duel.fights import Arena
from diedrop.lab.duel.matches import Contender, Match, play_matches
from diedrop.lab.runner import Runner

GAMES = 1_000
ATTACKS = 100_000
WEAPONS = {"soldier": "longsword", "mage": "wand", "monk": "qi", "rogue": "dagger", "barbarian": "axe"}


def match(a, b, bot="hard", **changes):
    """Hard plays `a`. The `bot` and `changes` are those of `b`."""
    return Match(a=Contender.of(load_character(a)), b=Contender.of(load_character(b).but(**changes), bot))


def timed(job, *arguments):
    begun = time.process_time()
    result = job(*arguments)
    return time.process_time() - begun, result


def command(line):
    """Seconds by the clock and of CPU time, workers included, and the JSON."""
    before = os.times()
    done = subprocess.run(
        [sys.executable, "-m", "diedrop", *line.split(), "--seed", "1", "--json"], capture_output=True, check=True
    )
    after = os.times()
    return after.elapsed - before.elapsed, sum(after[2:4]) - sum(before[2:4]), json.loads(done.stdout)


def cost_of_a_throw(batch, attacks):
    """In `simulate`, by the clock and in CPU time. An attack that hits is also defended, which is a second throw."""
    clock, cpu, _ = command(f"simulate {batch} --throws {attacks}")
    throws = attacks * (1 + command(f"simulate {batch} --defence 0")[2]["hit_rate"])  # the last `--defence` counts
    return np.array([clock, cpu]) / throws


def like_an_attack(attacker, target):
    """The options of `simulate` for about the dice that these two throw."""
    own, other = (load_character(name).pool for name in (attacker, target))
    dice = f"--attack {round(0.7 * own.dice)} --die {own.die} --defence {round(0.3 * other.dice)}"
    return f"{WEAPONS[attacker]} --aim best {dice} --defence-die {other.die}"


def speed():
    """Whole commands, on every core."""
    with tempfile.TemporaryDirectory() as os.environ["DIEDROP_HOME"]:
        first, again = (command("simulate longsword --throws 1 --surface felt")[1] for _ in range(2))
        command("simulate longsword --throws 1")
        usual, swept = (cost_of_a_throw(f"longsword --defence-style {each}", ATTACKS) for each in ("best", "sweep"))
        print(f"Learning felt takes {first - again:.1f} s.")
        print(f"`simulate` takes {usual[1] / swept[1]:.2f} times a sweep's CPU time.\n")
        print("| Fight | First study, s | A throw, µs | Times one in `simulate` | By CPU time | With the same dice |")
        print("|---|--:|--:|--:|--:|--:|")
        for a, b in [("soldier", "soldier"), ("mage", "monk"), ("rogue", "barbarian")]:
            first, again = (command(f"duel {a} {b} --games 1")[1] for _ in range(2))
            *seconds, report = command(f"duel {a} {b}")
            clock, cpu = np.array(seconds) / report["throws"]
            alike = np.mean([cost_of_a_throw(like_an_attack(*pair), ATTACKS // 2)[0] for pair in ((a, b), (b, a))])
            ratios = f"{clock / usual[0]:.1f} | {cpu / usual[1]:.1f} | {clock / alike:.1f}"
            print(f"| {a} v {b} | {first - again:.1f} | {clock * 1e6:.0f} | {ratios} |", flush=True)
    long_game()


def tuning(*names):
    """Whole commands on every core, each with nothing kept."""
    print("| Against the soldier | To 35%, s | To 65%, s |\n|---|--:|--:|")
    for name in names or STARTERS:
        seconds = []
        for target in (35, 65):
            with tempfile.TemporaryDirectory() as os.environ["DIEDROP_HOME"]:
                seconds.append(command(f"tune {name} --target-wins {target} --against soldier")[0])
        print(f"| {name} | {seconds[0]:.0f} | {seconds[1]:.0f} |", flush=True)


def long_game():
    """Two fighters who are healed whenever they are hurt, until the fight is drawn."""
    log = Log(DUEL, match("monk", "mage").but(rules={"rounds": 300}).setup)
    arena = Arena(log.setup, [1])
    while not log.state.over or log.state.round < log.setup.rules.rounds:
        weak = [seat for seat, fighter in enumerate(log.state.fighters) if fighter.hp < 25]
        log.play(Adjust(weak[0], "hp", 30) if weak else arena.events([log.state])[0])
    with tempfile.TemporaryDirectory() as folder:
        saving = timed(log.save, Path(folder, "fight.json"))[0]
        loading = timed(Log.load, DUEL, log.path)[0]
    print(f"\nA fight of {log.position:,} events saves in {saving * 1e3:.1f} ms and loads in {loading * 1e3:.0f} ms.\n")


def bots(*names):
    """The best of many trials is partly luck, so the likeliest fixed allocations are tried again on fresh fights."""
    print("| Mirror fight | Hard beats Easy | Best fixed allocation | It beats Hard |\n|---|--:|--:|--:|")
    for name in names or STARTERS:
        character = load_character(name)
        dice = character.pool.dice - character.armour
        splits = [
            (bid, offence, dice - bid - offence) for bid in range(5) for offence in range(dice // 3, dice - bid + 1)
        ]
        for games, kept in [(200, 4), (GAMES, 1), (2 * GAMES, 1)]:
            records = play_matches(
                [match(name, name, allocation=split) for split in splits], games, games, Runner(None)
            )
            ranked = sorted(zip(records, splits, strict=True), key=lambda pair: pair[0].wins[1], reverse=True)
            splits = [split for _, split in ranked[:kept]]
        (easy,) = play_matches([match(name, name, "easy")], GAMES, 1)
        best = f"{'/'.join(map(str, splits[0]))} | {ranked[0][0].win_rates[1]:.1%}"
        print(f"| {name} | {easy.win_rates[0]:.1%} | {best} |", flush=True)
    print()


def balance(games=2 * GAMES):
    pairs = list(combinations(STARTERS, 2))
    scores = {}
    for (a, b), record in zip(
        pairs, play_matches([match(*pair) for pair in pairs], int(games), 1, Runner(None)), strict=True
    ):
        scores[a, b], scores[b, a] = f"{record.score.value:.0%}", f"{1 - record.score.value:.0%}"
    print(f"| Row beats column | {' | '.join(STARTERS)} |\n|---|{'--:|' * len(STARTERS)}")
    for a in STARTERS:
        print(f"| {a} | {' | '.join(scores.get((a, b), '') for b in STARTERS)} |")


if __name__ == "__main__":
    part, *names = sys.argv[1:] or ["speed"]
    {"speed": speed, "tuning": tuning, "bots": bots, "balance": balance}[part](*names)
