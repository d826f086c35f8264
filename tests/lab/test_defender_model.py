"""The defender's network and its reckoning of harm, against the engine and the resolver."""

import tracemalloc

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from diedrop import Grid, Landing, Tray, load_grid, simulate
from diedrop.attack import resolve_landing
from diedrop.lab.throwers import practice
from diedrop.lab.throwers.knocks import MOVED, MOVES, STOPPED, STOPS, Throws, nearest, neighbours
from diedrop.lab.throwers.lying_dice import CellScorer, LyingDice
from diedrop.lab.throwers.neural_net import Network, Question, one_thread
from diedrop.lab.throwers.stakes import Stakes
from diedrop.lab.throwers.thrower import Thrower

D6 = (1, 2, 3, 4, 5, 6)
FELT = Thrower(Tray(bounce=0.15, friction=0.7))


def errors(thrower, network):
    """How far the network is out on fresh throws: in the share of dice that move, how far, and where others stop."""
    found = practice.trials(thrower, 2_400, np.random.default_rng(1_000))
    odds, told = network(found.features), []
    for outputs, seen, values in (
        (MOVED, found.move, np.r_[MOVES != 0, 1]),
        (MOVED, found.move, np.r_[np.abs(MOVES), 0]),
        (STOPPED, found.stops, np.r_[np.abs(STOPS) < 3, 0]),
    ):
        asked = found.stayed[:, 0] | (outputs == MOVED)
        chances = odds[asked, outputs] / odds[asked, outputs].sum(axis=1, keepdims=True)
        told.append((chances @ values).mean() / values[seen[asked]].mean() - 1)
    return np.abs(told)


def test_the_shipped_network_is_true_of_the_engine():
    """If not, run `python -m benchmarks.practice`."""
    assert errors(practice.DEFAULT, practice.skill(practice.DEFAULT).network).max() < 0.06


def test_another_table_is_learnt_once_and_then_read_from_the_cache(monkeypatch):
    assert errors(FELT, practice.skill(practice.DEFAULT).network).max() > 0.15
    assert errors(FELT, practice.skill(FELT).network).max() < 0.08
    monkeypatch.delattr(practice, "throw")
    found = simulate("dagger", 50, 1, defence=2, defence_die="d8", table={"surface": "felt"})
    assert found.stopped.count == 50


def test_a_die_that_is_absent_is_no_neighbour():
    pair = np.array([[1 + 1j, 2.5 + 1j]], np.complex64)
    assert neighbours(np.c_[pair, np.nan])[..., :2] == pytest.approx(neighbours(pair))


def test_the_network_finds_known_chances():
    rng = np.random.default_rng(1)
    x = rng.uniform(-1, 1, (20_000, 1)).astype(np.float32)
    first, second = rng.random(x.shape) < x**2, rng.random((len(x), 2)) < 0.5 + 0.3 * x
    asked = rng.random(x.shape) < 0.7
    second[~asked[:, 0]] = False  # answers that must not count
    questions = Question(slice(0, 2), first.astype(int), np.ones_like(x)), Question(slice(2, 4), second * 1, asked / 2)
    network = Network.untrained((2, 24, 24, 4), rng).fitted(np.c_[x, np.ones_like(x)], questions, 800, 0.01)
    odds = network(np.array([[-0.8, 1], [0, 1], [0.5, 1]], np.float32)).reshape(3, 2, 2)
    assert odds[..., 1] / odds.sum(axis=2) == pytest.approx(np.array([[0.64, 0.26], [0, 0.5], [0.25, 0.65]]), abs=0.05)


def test_blas_keeps_to_one_thread_until_its_last_user_is_done():
    def threads():
        return {each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"}

    with threadpool_limits(2, "blas"):
        usual, first, second = threads(), one_thread(), one_thread()
        first.__enter__(), second.__enter__()
        first.__exit__(None, None, None)
        during = threads()
        second.__exit__(None, None, None)
        assert (1 in during or not usual, threads()) == (True, usual)  # a Mac's BLAS is not listed


def expected(grid, dice, moves, heading=1 + 1j, stop=None, **options):
    """The harm if each die is sure to make its move without tipping, and one defence die to `stop` by the first."""
    lying, tray = Landing.placed(dice), Tray()
    attacks = resolve_landing(grid, lying, **options)
    cells = CellScorer(attacks)
    weighed = LyingDice.of(tray, lying, attacks, cells)
    stakes = Stakes(weighed, cells, D6, D6, tray, np.zeros(len(MOVES), np.float32))
    odds = np.zeros((len(dice), STOPPED.stop), np.float32)
    for row, face in zip(odds, weighed.face[0], strict=True):
        move = moves.get(face, 0)
        seen = complex(move.real * heading.real, move.imag * heading.imag)  # as if the throw went right and down
        row[nearest(MOVES, np.array(seen))] = row[-1] = 1
    if stop is not None:
        odds[0, -1], odds[0, STOPPED.start + stop] = 0, 1
    throws = Throws(np.zeros((1, 1)), np.array([[heading]]), np.ones((1, 1)))
    return stakes.expected(odds, throws, np.ones((1, 1), int)).item()


# The longsword has SUM + 2 on C3, B4 and C5, SUM + 10 at a cost of 4 on C4, and a worth of 4 at a cost of 3 on D5.
def on(cell, face):
    return (*load_grid("longsword").cell(cell).centre, face)


@pytest.mark.parametrize("heading", [1 + 1j, -1 + 1j, 1 - 1j, -1 - 1j])
@pytest.mark.parametrize(
    ("dice", "moves", "harm"),
    [
        ([("C4", 6), ("C3", 3)], {}, 16),
        ([("C4", 6), ("C3", 3)], {6: 5.4}, 5),
        ([("C4", 6), ("C3", 3)], {6: 5.4, 3: -5.4}, 0),
        ([("C4", 3), ("C4", 2)], {2: 5.4}, 0),
        ([("C4", 3), ("B4", 2)], {2: 1.9 + 0.7j}, 15),
        ([("B4", 5)], {5: 1.9 + 0.7j}, 15),
        ([("C4", 6), ("D5", 4)], {6: -5.4 - 1.4j}, 4),
    ],
)
def test_a_sure_outcome_is_scored_by_the_rules(dice, moves, harm, heading):
    assert expected(load_grid("longsword"), [on(*each) for each in dice], moves, heading) == pytest.approx(harm)


def test_dice_that_arrive_together_pay_a_cost_together():
    techniques = {"A": {"damage": 1}, "B": {"cost": 8, "damage": "SUM + 3"}}
    grid = Grid.from_data({"techniques": techniques, "layout": "A B" + "\n. ." * 2})
    dice = [(90, 40, 5), (90, 60, 6)]
    assert expected(grid, dice, {5: 3.4 + 0j}) == pytest.approx(1)
    assert expected(grid, dice, {5: 3.4 + 0j, 6: 3.4 + 0j}) == pytest.approx(5 + 6 + 3)


def test_a_nudge_counts_for_a_die_at_the_edge_of_a_cell():
    grid = Grid.from_data({"techniques": {"A": {"damage": 1}, "B": {"damage": 9}}, "layout": "A B"})
    at_edge, farther = ([expected(grid, [(x, 150, 3)], {3: move}) for move in (0j, 0.1 + 0.1j)] for x in (104.8, 103.7))
    assert at_edge == pytest.approx([1, 9])
    assert farther[0] == 1 < farther[1] < 9  # only some such nudges cross the line


def test_a_defence_die_beside_a_six_leaves_the_second_best_cell():
    # On a cost of 4, a 6 is stopped by any face but a 1.
    found = expected(load_grid("longsword"), [on("C4", 6), on("C3", 3)], {}, stop=0)
    assert found == pytest.approx(16 / 6 + 5 * 5 / 6, abs=0.02)


def test_armour_minions_bonuses_and_barred_cells_count():
    longsword, dice = load_grid("longsword"), [on("C4", 6), on("C3", 3)]
    assert expected(longsword, dice, {}, armour=2) == 14
    assert expected(longsword, dice, {}, minion=True) == 21
    techniques = {"A": {"damage": "SUM"}, "B": {"damage": 1, "bonus": True}, "C": {"damage": 9, "needs": "guarded"}}
    grid = Grid.from_data({"techniques": techniques, "statuses": {"guarded": {"armour": 1}}, "layout": "A\nB\nC"})
    assert expected(grid, [(*cell.centre, face) for cell, face in zip(grid.cells, (4, 2, 3), strict=True)], {}) == 5


def test_practice_takes_little_memory_however_many_throws_the_guide_weighs():
    tracemalloc.start()
    try:
        practice.trials(FELT, 1_500, np.random.default_rng(1), practice.skill(practice.DEFAULT).network)
        assert tracemalloc.get_traced_memory()[1] < 25e6
    finally:
        tracemalloc.stop()
