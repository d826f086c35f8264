"""What a search for better throws gains on the default defender and on Hard's attack.

`python -m benchmarks.throwers [defence|attack] [GRID...] [SETTING=VALUE...]`

The search shares nothing with them but the engine and the rules. It may use any aim, direction and speed, and its best
throw and theirs are then tried on fresh throws. `defence` searches afresh for each way that the attack lay.
"""

import os
import sys

import numpy as np
import yaml

from diedrop import Grid, Hand, load_grid, throw
from diedrop.attack import AttackSequence
from diedrop.lab.attacks import attacker_throw, play, score
from diedrop.lab.plan import Plan
from diedrop.lab.statistics import mean
from diedrop.lab.throwers.attacker import net_damage
from diedrop.physics import MAX_SPEED
from diedrop.workers import ordered

SHIPPED = ["longsword", "dagger", "wand", "qi", "axe", "veteran", "spear", "crossbow", "flail", "poisoned-blade"]
LAYS = int(os.environ.get("LAYS", 24))  # attacks that are defended
SCALE = np.array([35, 35, 600, 600])  # throws nearer than this in aim and velocity are alike


def invented(name, rng):
    """A random grid: a crowd of cells, a few in a corner or along an edge, or some large discs."""
    techniques = {
        key: {"cost": int(rng.integers(7)), "damage": f"{rng.choice(['SUM', '2 * SUM', 'HIGH'])} + {rng.integers(8)}"}
        for key in "ABCD"
    }
    if name == "discs":
        circles = [[*rng.uniform((40, 40), (170, 257)).round(), rng.integers(20, 45)] for _ in techniques]
        regions = {
            f"Disc {key}": {"technique": key, "circle": list(map(float, at))}
            for key, at in zip(techniques, circles, strict=True)
        }
        return Grid.from_data({"name": name, "techniques": techniques, "regions": regions})
    row, column = np.ogrid[:8, :5]
    where = {"crowd": rng.random((8, 5)) < 0.5, "corner": row + column < 2, "edge": (column == 4) & (abs(row - 4) < 3)}
    keys = np.where(where[name], rng.choice(list(techniques), (8, 5)), ".")
    return Grid.from_data({"name": name, "techniques": techniques, "layout": "\n".join(map(" ".join, keys))})


def search(gains, throws, rounds):
    """For each row of `throws`, (rows, tries, 4), the best. `gains(throws, times)` is the mean of each."""
    found, smoothed = gains(throws, 1), []
    for row, gain in zip((throws / SCALE).astype(np.float32), found, strict=True):
        squares = (row**2).sum(axis=1) / 2
        near = np.exp(row @ row.T - squares - squares[:, None])
        smoothed.append(near @ (gain - gain.mean()) / (near.sum(axis=1) + 8))
    throws = np.take_along_axis(throws, np.argsort(-np.array(smoothed))[:, :120:4, None], axis=1)
    total = 0
    for times, kept in rounds:
        total = total + times * gains(throws, times)
        best = np.argsort(-total)[:, :kept]
        throws, total = np.take_along_axis(throws, best[..., None], axis=1), np.take_along_axis(total, best, axis=1)
    return throws


def at(targets, rng):
    """Throws from any side and at any speed, which come down on or short of each target."""
    angle = rng.uniform(0, 2 * np.pi, targets.shape[:-1])
    speed = MAX_SPEED * rng.uniform(-0.15, 1.4, angle.shape).clip(0, 1)
    velocity = np.stack([np.cos(angle), np.sin(angle)], axis=-1) * speed[..., None]
    aim = targets - velocity * rng.uniform(0, 0.07, angle.shape)[..., None] + rng.normal(0, 10, targets.shape)
    return np.concatenate([aim, velocity], axis=-1)


def hand(plan, dice, die, throws, times):
    aim, velocity = np.hsplit(throws.reshape(-1, 4).repeat(times, axis=0), 2)
    return Hand(dice, die, aim, velocity, plan.table.height, plan.wobble, plan.speed_error)


def defence(plan, rng):
    """The harm left by the default defender's throws and by the search's, for each throw that was tried."""
    thrown = attacker_throw(plan.but(aim="best"), 1, 0, 40 * LAYS)
    thrown = thrown.rows(np.flatnonzero(score(plan, thrown).damage)[:LAYS])
    lying = thrown.keeping(AttackSequence(plan.grid, plan.rules).landed(thrown, plan.table.die_size).lying)

    def harm(throws, times):
        rows = np.arange(len(lying)).repeat(throws.shape[1] * times)
        defenders = hand(plan, plan.defence, plan.defence_die, throws, times)
        landing = throw(defenders, plan.tray, lying.rows(rows), seed=rng.integers(2**32), follow_out=False)
        attacks = score(plan, landing, plan.defence)
        return (net_damage(attacks) + attacks.self_damage).reshape(len(lying), -1, times)

    dice = np.array([rng.choice(np.flatnonzero(row), 1_500) for row in lying.in_tray])
    targets = np.stack([np.take_along_axis(each, dice, axis=1) for each in (lying.x, lying.y)], axis=-1)
    found = search(lambda *tried: -harm(*tried).mean(axis=2), at(targets, rng), [(40, 10), (120, 3), (400, 1)])
    own = plan.defender.hand(plan.defence, lying, score(plan, thrown))
    return harm(np.hstack([own.aim, own.velocity])[:, None], 1_000), harm(found, 1_000)


def attack(plan, rng):
    """What Hard's throw gains against the default defender, and the search's."""

    def gains(throws, times):
        seed = int(rng.integers(2**32))
        landing = throw(hand(plan, plan.attack, plan.die, throws, times), plan.tray, seed=seed)
        return net_damage(play(plan, landing, seed, 0).final).reshape(1, -1, times)

    targets = rng.choice([cell.centre for cell in plan.grid.cells if cell.technique], (1, 8_000))
    found = search(lambda *tried: gains(*tried).mean(axis=2), at(targets, rng), [(400, 10), (1_200, 3), (4_000, 1)])
    return gains(np.ravel(plan.best_attack(plan.attack, plan.defence)), 20_000), gains(found, 20_000)


def line(job):
    part, name, settings = job
    rng = np.random.default_rng(list(name.encode()))
    kind = name.rstrip("0123456789")  # a number after it gives another such grid
    grid = invented(kind, rng) if kind in ("crowd", "corner", "edge", "discs") else load_grid(name)
    own, found = {"defence": defence, "attack": attack}[part](Plan.from_data({"grid": grid, **settings}), rng)
    gain = mean((found - own if part == "attack" else own - found).ravel() / own.mean())
    return f"| {name} | {own.mean():.2f} | {found.mean():.2f} | {gain:+.1%} |"


if __name__ == "__main__":
    part, *words = sys.argv[1:] or ["defence"]
    # Of the plan, such as defence=2 or "table={surface: felt}".
    settings = {key: yaml.safe_load(value) for key, value in (word.split("=") for word in words if "=" in word)}
    names = [word for word in words if "=" not in word] or [*SHIPPED, "crowd2", "corner2", "edge2", "discs2", "discs3"]
    Plan.from_data({"grid": Grid(), **settings}).defender.learn()
    print("| Grid | Default | Searched | The search gains |\n|---|--:|--:|--:|")
    for text in ordered(line, [(part, name, settings) for name in names], None):
        print(text, flush=True)
