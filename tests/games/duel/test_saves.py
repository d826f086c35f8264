"""Random legal play through save, load and undo, and the reader of saved fights under fire."""

import json
import random
import shutil
from pathlib import Path

import pytest

from diedrop.errors import DiedropError
from diedrop.games.duel import (
    DUEL,
    Adjust,
    Allocate,
    Defend,
    DropHelm,
    Fire,
    Riposte,
    Seat,
    Setup,
    Target,
    lying,
    outcome,
    thrown,
    typed,
)
from diedrop.games.log import Log
from diedrop.physics import Hand, throw
from tests.games.duel.table import CHOP, DRILL, allocate, fight, hp, setup, strike

FORMATS = Path(__file__).parents[2] / "formats" / "v1"
EVERYONE = (
    {"side": 1, "armour": 2, "helm": True, "hp": 15},
    {"side": 1, "pool": "13d4", "hp": 15},
    {"pool": "8d12", "hp": 15},
    {"side": 2, "pool": "3d8", "minion": True},
    {"side": 2, "pool": "4d10", "hp": 15},
    {"pool": "2d20", "armour": 1, "helm": True},
)


def any_legal_event(state, rng):
    seat, fighter = state.actor, state.fighters[state.actor]
    if rng.random() < 0.04:
        what = rng.choice(["hp", "armour", "helm", "pool", "status"])
        return Adjust(
            rng.randrange(len(state.fighters)), what, rng.randint(0, 1) * (9 if what in "hp pool" else 1), "prone"
        )
    if roll := state.roll:
        cells = [None, *(cell.name for cell in DRILL.cells)]
        fumbles = int(rng.random() < 0.1)
        dice = [(rng.choice(cells), rng.randint(1, int(die[1:]))) for die in roll.dice[fumbles:]]
        moved = [(rng.choice(cells), die.face) for die in state.attack.lying[1:]] if state.phase == "defence" else None
        return typed(state, dice, rng.choice([None, moved]), fumbles)
    if state.phase == "allocate":
        low, high = sorted(rng.randint(0, fighter.dice) for _ in range(2))
        split = Allocate(seat, low // 2, high - low // 2, fighter.dice - high)
        return DropHelm(seat) if fighter.helm and rng.random() < 0.4 else split
    if state.phase == "pick":
        return Fire(rng.choice([None, *(score.name for score in outcome(state).choices)]))
    if state.phase == "target":
        return Target(rng.choice(state.enemies(seat)))
    return Defend(rng.randint(0, state.most_defence)) if state.phase == "defend" else Riposte(rng.random() < 0.8)


@pytest.mark.parametrize("seed", range(12))
def test_random_play_survives_saving_loading_and_undoing(seed, tmp_path):
    rng = random.Random(seed)
    house = {"fumble": rng.choice(["die", "throw"]), "defence_adds": rng.choice(["face", "one"])}
    log = fight(*EVERYONE[: 3 + seed % 4], riposte=True, rolled_initiative=seed % 3 > 0, rounds=12, **house)
    while not log.state.over:
        before = log.state
        after = log.play(any_legal_event(before, rng))
        assert all(min(each.hp, each.armour, each.offence, each.defence) >= 0 for each in after.fighters)
        assert after.over or after.fighters[after.actor].hp
        assert log.entries[-1].told
        if rng.random() < 0.1:
            log.undo()
            assert log.state == before
            log.redo(rng.randint(0, 1))
        if rng.random() < 0.03 or log.state.over:
            log.save(tmp_path / "fight.json")
            loaded = Log.load(DUEL, log.path)
            assert (loaded.state, loaded.lines, loaded.can_redo) == (log.state, log.lines, log.can_redo)
            log, log.path = loaded, None
    assert len({log.setup.sides[seat] for seat in log.state.standing}) < 2 or log.state.round == 12


def test_a_save_between_attack_and_defence_plays_on_as_if_never_stopped():
    log = Log.begin(DUEL, setup({}, {"pool": "8d12"}))
    allocate(log, (1, 9, 0), (0, 3, 5))
    log.play(thrown(log.state, throw(Hand(9, aim=(105, 90)), log.state.tray, seed=1)))
    log.play(Defend(5))
    games = [Log.load(DUEL, log.path), log]
    for game in games:
        sweep = Hand(5, "d12", aim=(105, 120), velocity=(0, -1000))
        game.play(thrown(game.state, throw(sweep, game.state.tray, lying(game.state), seed=2)))
        game.play(Fire())
    assert games[0].entries == games[1].entries
    assert log.entries[-2].event.lying


def test_a_saved_result_is_not_scored_again():
    log = Log.begin(DUEL, setup())
    allocate(log, (1, 9, 0), (0, 10, 0))
    strike(log, (CHOP, 6))
    log.path.write_text(log.path.read_text("utf-8").replace("SUM + 10", "SUM + 1"), "utf-8")
    assert hp(Log.load(DUEL, log.path)) == [30, 14]


def test_a_save_needs_no_other_file_but_finds_its_picture(tmp_path):
    for name in ("grid.yaml", "grid.png"):
        shutil.copy(FORMATS / name, tmp_path)
    log = Log.begin(DUEL, Setup(seats=(Seat.of(tmp_path / "grid.yaml"), Seat.of("rogue"))))
    assert Log.load(DUEL, log.path).state.grid.picture == tmp_path / "grid.png"
    shutil.rmtree(tmp_path)
    loaded = Log.load(DUEL, log.path).state
    assert (loaded.grid, loaded.grid.picture) == (log.state.grid, None)


def test_a_fight_saved_in_format_1_opens():
    log = Log.load(DUEL, FORMATS / "duel-game.json")
    assert (hp(log), log.state.phase, log.position) == ([18, 21, 30], "pick", 20)
    assert "(Thrown again after an undo.)" in log.lines
    assert log.can_redo


def test_growth_saved_in_format_1_opens_and_comes_only_after_a_fight():
    log = Log.load(DUEL, FORMATS / "duel-grown-game.json")
    grown = log.entries[-1].event
    assert (log.lines[-1], grown.seat.character.pool.dice) == ("Soldier gains a level, to 11d6.", 11)
    with pytest.raises(DiedropError, match="grows after the fight"):
        DUEL.apply(log.state_at(0), grown)


def places(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from places(value)


def test_a_spoilt_save_is_refused_clearly_or_can_be_played_on(tmp_path):
    rng, path, opened = random.Random(1), tmp_path / "fight.json", 0
    content = (FORMATS / "duel-game.json").read_bytes()
    junk = [None, -1, 0, 1, 2, 5, 10**30, 0.5, 1e308, True, "", "A1", "d4", "fire", "\x00", [], [[]], {}, [1, 2]]
    for attempt in range(400):
        data = json.loads(content)
        holder, key = rng.choice(list(places(data if attempt % 2 else data["entries"])))
        if attempt % 5:
            holder[key] = rng.choice(junk)
        else:
            del holder[key]
        spot = rng.randrange(len(content))
        path.write_bytes(
            json.dumps(data).encode() if attempt % 7 else content[:spot] + rng.randbytes(1) + content[spot + 1 :]
        )
        try:
            log = Log.load(DUEL, path)
        except DiedropError as error:
            assert str(path) in str(error)
            continue
        opened += 1
        log.save(path)
        assert Log.load(DUEL, path).entries == log.entries
        log.play(Adjust(0, "hp", 5))
    assert 40 < opened < 360
