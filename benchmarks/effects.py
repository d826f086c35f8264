"""What each weapon's special effects do for it, and what they cost to score.

`python -m benchmarks.effects [wins [FIGHTS [CHARACTER...]] | speed]`
"""

import sys
import time

import numpy as np

from diedrop import Hand, throw
from diedrop.attack import resolve
from diedrop.games.duel import load_character
from diedrop.grid import load_grid
from diedrop.lab.duel.matches import Contender, Match, play_matches
from diedrop.lab.tally import Tally

# For each character: an opponent on whom its effects can tell, and the technique and key of each effect.
SPECIAL = {
    "hoplite": ("soldier", [("Jab", "status"), ("Brace", "gain")]),
    "arbalist": ("knight", [("Bolt", "pierce"), ("Wind", "gain"), ("Bolt", "unless")]),
    "zealot": ("soldier", [("Whirl", "gain"), ("Wrap", "status"), ("Wild Swing", "recoil")]),
    "poisoner": ("soldier", [("Nick", "status"), ("Leech", "heal"), ("Fumes", "status")]),
}


def without(character, name, key):
    weapon = character.weapon
    changed = {letter: each.but(**{key: None}) for letter, each in weapon.techniques.items() if each.name == name}
    return character.but(weapon=weapon.but(techniques=weapon.techniques | changed))


def wins(fights=1_000, *names):
    print("| Character | Against | Taken out | Wins | Change |\n|---|---|---|--:|--:|")
    for name in names or SPECIAL:
        rival, effects = SPECIAL[name]
        whole, enemy = load_character(f"shipped:{name}"), Contender.of(load_character(f"shipped:{rival}"))
        versions = [whole, *(without(whole, *effect) for effect in effects)]
        matches = [Match(a=Contender.of(each), b=enemy) for each in versions]
        usual, *others = (record.score for record in play_matches(matches, int(fights), seed=1))
        print(f"| {name} | {rival} | nothing | {usual:.0%} | |")
        for (technique, key), score in zip(effects, others, strict=True):
            print(f"| | | {technique}'s `{key}` | {score:.0%} | {score - usual:+.0%} |", flush=True)


def speed():
    """What the designer does after an edit: score and count 100,000 throws of six dice."""
    landing = throw(Hand(6, wobble=15), throws=5_000, seed=1)
    print("| Grid | Scoring (ms) | And counting (ms) |\n|---|--:|--:|")
    for name in ("longsword", "spear", "crossbow", "flail", "poisoned-blade"):
        grid = load_grid(f"shipped:{name}")
        cells, faces = (np.asfortranarray(np.tile(each, (20, 1))) for each in (grid.cells_of(landing), landing.face))
        times = []
        for _ in range(15):
            begun = time.process_time()
            attacks = resolve(grid, cells, faces)
            scored = time.process_time()
            Tally.of(attacks)
            times.append((scored - begun, time.process_time() - begun))
        scoring, counting = np.median(times, axis=0) * 1e3
        print(f"| {name} | {scoring:.1f} | {counting:.1f} |")


if __name__ == "__main__":
    {"wins": wins, "speed": speed}[sys.argv[1] if sys.argv[1:] else "wins"](*sys.argv[2:])
