import pickle
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from diedrop import Grid, simulate
from diedrop.games.duel import DUEL, Adjust, Allocate, Defend, Fire, Target, apply, lying, start, thrown
from diedrop.games.duel.splits import scaled
from diedrop.games.log import Log
from diedrop.lab.duel import strategy
from diedrop.lab.duel.bots import bot_move
from diedrop.lab.duel.easy import Easy
from diedrop.lab.duel.fights import Arena
from diedrop.lab.duel.hard import Hard
from diedrop.lab.duel.hasty import Hasty
from diedrop.lab.duel.rehearsal import Rehearsal
from diedrop.lab.duel.study import HastyPlan, plan_for, study
from diedrop.physics import Hand, throw
from tests.games.duel.table import CHOP, DRILL, KICK, THRUST, allocate, attack, fight, setup

# One small weapon and pool serve every test here, as a study of each new one takes a second or two.
HARD, EASY = {"player": "hard", "pool": 5, "hp": 20}, {"player": "easy", "pool": 5, "hp": 20}


@pytest.mark.parametrize("bot", [HARD, EASY])
def test_a_bots_moves_do_not_depend_on_a_secret(bot):
    for seed in range(5):
        moves = []
        for split in [(1, 4, 0), (1, 1, 3)]:
            log = fight(EASY, bot)
            allocate(log, split)
            first = bot_move(log.state, seed)
            allocate(log, (2, 3, 0))
            moves.append((first, bot_move(log.state, seed).aim.tolist()))
        assert moves[0] == moves[1]


def test_hard_mixes_its_allocations_and_easy_tries_them_all():
    state = start(setup(HARD, EASY))
    hard, easy = Hard(state.setup, 0, random.Random(1)), Easy(state.setup, 1, random.Random(1))
    duels = [apply(apply(state, Adjust(0, "hp", left)), Adjust(1, "hp", left)) for left in (20, 15, 10, 5, 1)]
    played = [Counter(hard.choose([duel] * 200)) for duel in duels]
    assert max(map(len, played)) > 1
    favourites = [splits.most_common(1)[0][0] for splits in played]
    assert favourites[-1].initiative > favourites[0].initiative  # the first blow counts most when it is the last
    assert len(set(easy.choose([state] * 500))) == 21


def test_hard_sweeps_the_worst_cell_with_all_it_has_and_lets_a_miss_be():
    log = fight(EASY, HARD)
    allocate(log, (1, 4, 0), (0, 2, 3))
    attack(log, [(CHOP, 4)])
    assert bot_move(log.state) == Defend(0)
    log.undo()
    attack(log, [(THRUST, 6), (CHOP, 5)])
    assert log.play(bot_move(log.state)).attack.defending == 3
    assert DRILL.cells[DRILL.locate(*bot_move(log.state).aim)].name == CHOP


def test_hard_keeps_dice_back_for_an_attack_to_come():
    log = fight(EASY | {"side": 1}, EASY | {"side": 1}, HARD)
    allocate(log, (2, 3, 0), (1, 4, 0), (0, 1, 4))
    attack(log, [(THRUST, 3)])
    assert bot_move(log.state).dice < 4


@pytest.mark.parametrize(("health", "cell"), [(3, THRUST), (4, KICK)])
def test_hard_takes_a_kill_over_a_worthier_effect(health, cell):
    log = fight(HARD, EASY | {"hp": health})
    allocate(log, (1, 4, 0), (0, 5, 0))
    attack(log, [(THRUST, 1), (KICK, 4)])
    move = bot_move(log.state)
    assert isinstance(move, Fire)
    assert move.cell == cell


def test_hard_goes_for_the_weakest_enemy():
    log = fight(HARD, EASY, EASY | {"hp": 4})
    allocate(log, (2, 3, 0), (1, 4, 0), (0, 5, 0))
    assert bot_move(log.state) == Target(2)


@pytest.mark.parametrize(
    ("split", "dice", "expected"),
    [((1, 6, 3), 10, (1, 6, 3)), ((1, 6, 3), 7, (1, 4, 2)), ((3, 7, 0), 1, (0, 1, 0)), ((1, 6, 3), 0, (0, 0, 0))],
)
def test_a_fixed_allocation_follows_the_pool(split, dice, expected):
    assert scaled(split, dice) == expected
    assert bot_move(start(setup(EASY | {"pool": 10, "allocation": split}, EASY))) == Allocate(0, *split)


def test_the_study_agrees_with_a_plain_batch():
    plan = plan_for(setup(HARD, HARD), 0, 1)
    known = study(plan)
    batch = simulate(
        DRILL.but(techniques=DRILL.techniques | {"K": {"cost": 3, "damage": 4}}),
        1500,
        1,
        attack=3,
        defence=3,
        aim="best",
    )
    assert known.expected(known.harm[..., None], 3, 3)[0] == pytest.approx(batch.damage.value, abs=0.8)


def test_a_study_is_small_enough_to_keep_dozens():
    known = study(plan_for(setup(HARD, HARD), 0, 1))
    held = sum(len(pickle.dumps(value)) for name, value in vars(known).items() if name != "plan")
    assert held < 1_000_000


def test_regret_matching_finds_a_known_equilibrium():
    """Rock, paper, scissors in which rock's win counts double is played 1/4, 1/2, 1/4."""
    wins = 0.5 + np.array([[0, -1, 2], [1, 0, -1], [-2, 1, 0]], np.float32)[None, None] / 4
    mix, gains = strategy._equilibrium(wins, [np.zeros((1, 1, 3), np.float32) for _ in "ab"], strategy.LAST_STEPS)
    assert mix[0, 0] == pytest.approx([0.25, 0.5, 0.25], abs=0.02)
    assert gains[0, 0] == pytest.approx(0.5, abs=0.01)


def test_hard_beats_easy_on_a_grid_that_it_was_not_made_for():
    arena = Arena(setup(EASY, HARD), [1])
    ends = Counter(tuple(each.winners) for each in arena.play([start(setup(EASY, HARD))] * 200))
    assert ends[1,] > 160


def test_no_throw_made_ahead_is_used_twice_or_with_other_dice():
    seen = []

    class Watched(Arena):
        def events(self, fights):
            seen.extend(each for each in fights if each.phase == "pick")
            return super().events(fights)

    splits = (1, 4, 0), (0, 2, 3)
    state = start(setup(*(EASY | {"allocation": each} for each in splits), rounds=3))
    Watched(state.setup, [1]).play([state] * 60)
    attacks = [each.attack.lying for each in seen if each.attack.lying]
    assert len(set(attacks)) == len(attacks) > 200
    for each in seen:
        attacker, target = each.attack[:2]
        offence, defence = (scaled(splits[seat], each.fighters[seat].dice) for seat in (attacker, target))
        assert each.attack.dice == offence[1]
        assert 0 <= each.fighters[target].defence == defence[2] - each.attack.defending


def test_bots_in_a_thread_play_a_fight_of_three_to_its_end():
    log = Log(DUEL, setup(HARD | {"side": 1}, EASY, EASY | {"side": 1}, riposte=True, rolled_initiative=True, rounds=3))
    with ThreadPoolExecutor(1) as thread:
        while not (state := log.state).over:
            move = thread.submit(bot_move, state, log.position).result()
            if isinstance(move, Hand):
                move = thrown(state, throw(move, state.tray, lying(state), seed=log.position))
            log.play(move)
    assert any("damage" in line for line in log.lines)


def test_hards_model_counts_ripostes():
    plan = plan_for(setup(HARD, HARD), 0, 1)
    lost = []
    for ripostes in (False, True):
        side = strategy.Side(plan, 5, 20, 0, ripostes)
        # All of one's dice attack and all of the enemy's defend, so only a riposte or a hazard can hurt.
        moves = strategy._moves(side, np.array([[0, 5, 0]]), side, np.array([[0, 0, 5]]))
        lost.append(side.levels - moves[0, 0, -1] @ np.arange(side.levels + 1))
    assert 0.001 < lost[1] - lost[0] < 0.5


@pytest.mark.parametrize("defence", [0, 4])
def test_hards_model_knows_that_a_blow_which_is_stopped_has_no_recoil(defence):
    flail = DRILL.but(techniques={"W": {"cost": 2, "damage": "SUM + 9", "recoil": 4}}, layout=". . .\n. W .\n. . .")
    side = strategy.Side(plan_for(setup(HARD | {"weapon": flail}, HARD), 0, 1), 5, 15, 0)
    moves = strategy._moves(side, np.array([[0, 3, 0]]), side, np.array([[0, 0, defence]]))
    batch = simulate(flail, 1500, 1, attack=3, defence=defence, aim="best")
    assert 15 - moves[0, 0, -1] @ np.arange(16) == pytest.approx(batch.tally.self_damage.value, abs=0.3)


def test_a_hasty_bot_keeps_to_one_split_that_attacks():
    state = start(setup(HARD, HARD))
    duels = [apply(apply(state, Adjust(0, "hp", left)), Adjust(1, "hp", left)) for left in (20, 10, 1)]
    (split,) = set(Hasty(state.setup, 0, random.Random(1)).choose(duels * 50))
    assert split.offence >= 3


def test_only_a_large_handful_is_aimed_for_the_stage_of_the_fight():
    stages = []
    for dice in (2, 3):
        log = fight(HARD, EASY)
        allocate(log, (1, dice, 4 - dice), (0, 5, 0))
        hard = Hard(log.setup, 0, random.Random(1))
        stages.append(len({hard._aiming_for(apply(log.state, Adjust(1, "hp", left))) for left in (20, 5)}))
    assert stages == [1, 2]


@pytest.mark.parametrize(("place", "moving"), [((20, 20), True), ((105, 150), False)])
def test_a_hasty_attack_is_thrown_into_a_corner_and_dropped_in_the_open(place, moving):
    pit = {"technique": "P", "circle": (*place, 20)}
    grid = Grid.from_data({"techniques": {"P": {"damage": "SUM"}}, "regions": {"Pit": pit}})
    aim, velocity = HastyPlan(grid=grid, attack=3).best_attack(3, 0)
    assert (np.hypot(*velocity) > 200) == moving
    assert np.hypot(*np.subtract(aim, place)) < 80


def test_a_rehearsal_foresees_the_late_game_so_that_the_engine_is_seldom_called(monkeypatch):
    """Hard bids only when a fight is nearly over, so the early rounds tell nothing of those attacks."""
    restocks, restock = [], Arena._restock
    monkeypatch.setattr(Arena, "_restock", lambda self, fights: (restocks.append(len(fights)), restock(self, fights)))
    state = start(setup(HARD | {"hp": 60}, HARD | {"hp": 60}))
    arena = Arena(state.setup, [1])
    arena.play([state] * 200)
    assert sum(restocks[3:]) < 20
    assert sum(map(len, arena._stock.values())) < 0.5 * arena.throws.total()


def test_a_rehearsal_wants_at_least_what_each_fight_waits_for():
    log = fight(EASY, EASY)
    allocate(log, (1, 4, 0), (0, 2, 3))
    usual = log.state
    rare = usual._replace(attack=usual.attack._replace(dice=1))
    arena = Arena(log.setup, [1])
    demand = Rehearsal(arena.bots, {}, random.Random(1)).demand([usual] * 999 + [rare])
    assert {(kind.attacker, kind.dice): count for kind, count in demand.items()} == {
        (0, 4): 1000,
        (0, 1): 1,
        (1, 2): 1000,
    }
