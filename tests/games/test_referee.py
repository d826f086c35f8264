"""The referee: senders, throws, bots and undo."""

import pytest
from pydantic import TypeAdapter

from diedrop.errors import DiedropError
from diedrop.games.duel import DUEL, Adjust, Allocate, Defend, Grown, typed
from diedrop.games.log import Log
from diedrop.games.lumen.moves import AdjustPlan, EnemyActs, Stand
from diedrop.games.referee import Referee, Throw
from diedrop.games.seating import HOST, ONLOOKER
from diedrop.games.shooting.moves import AdjustTurn, EndScene, Frame, Recast, Trigger
from diedrop.lab.duel.bots import bot_move
from diedrop.table import Table
from tests.games import test_lumen, test_shooting
from tests.games.duel.table import CHOP, allocate, attack, fight, roll

MIDDLE = Throw((105, 148))
MARK = "(Secret choices were undone after they had been revealed.)"


def refused(referee, reason, call, *arguments):
    before = referee.log.entries
    with pytest.raises(DiedropError, match=reason):
        call(*arguments)
    assert referee.log.entries == before


def test_a_fighter_moves_only_for_itself_and_in_its_turn():
    referee = Referee(fight({}, {}, {"player": "easy"}))
    assert referee.view(0).asked == (0, 1)
    refused(referee, "for Ada to make", referee.play, 1, Allocate(0, 1, 6, 3))
    refused(referee, "for Cy to make", referee.play, HOST, Allocate(2, 1, 6, 3))
    refused(referee, "for Cy to make", referee.play, 2, Allocate(2, 1, 6, 3))
    refused(referee, "only the host", referee.play, 0, Adjust(0, "hp", 99))
    refused(referee, "only when a roll is due", referee.throw, 0, MIDDLE)
    refused(referee, "not the referee's", referee.advance)
    refused(referee, "only players", referee.note, ONLOOKER, "Boo")
    referee.play(1, Allocate(1, 0, 6, 4))
    refused(referee, "only the host", referee.undo, 1)
    refused(referee, "only the host", referee.redo, 1)


def test_in_the_story_games_each_move_has_its_own_sender():
    noir = Referee(test_shooting.game(Frame(present=("heart",))))
    refused(noir, "for Peter Forsythe", noir.play, 0, Trigger("heart", "Fast"))
    refused(noir, "for Quill", noir.play, 2, EndScene())
    refused(noir, "only the host", noir.play, 0, AdjustTurn("heart"))
    refused(noir, "for Quill or Peter Forsythe", noir.play, 1, Recast("heart", "minor"))
    noir.play(2, Trigger("heart", "Fast"))
    refused(noir, "for Quill", noir.throw, 2, MIDDLE)
    squad = Referee(test_lumen.game(test_lumen.BOARD))
    refused(squad, "for the GM", squad.play, 1, EnemyActs())
    refused(squad, "only the host", squad.play, 0, AdjustPlan(1))
    squad = Referee(test_lumen.street())
    refused(squad, "for Spencer", squad.play, 2, Stand())


def test_a_seat_sends_a_throw_and_never_its_result():
    log = fight()
    allocate(log, (1, 6, 3), (0, 6, 4))
    referee, data = Referee(log, seed=1), TypeAdapter(Throw)
    refused(referee, "not its result", referee.play, 0, typed(log.state, [(CHOP, 6)]))
    refused(referee, "for Ada", referee.throw, 1, MIDDLE)
    flight = referee.throw(0, data.validate_json(data.dump_json(MIDDLE)))
    assert log.entries[-1].event.faces == tuple(flight.landing.face[0])
    assert len(log.entries[-1].event.dice) == 6


def test_a_defence_and_its_throw_are_made_together_or_not_at_all():
    log = fight()
    allocate(log, (1, 6, 3), (0, 6, 4))
    attack(log, [(CHOP, 6)])
    referee = Referee(log, seed=1)
    refused(referee, "finite", referee.throw, 1, Throw((float("nan"), 0)), Defend(3))
    refused(referee, "for Bo", referee.play, 0, Defend(9))  # and not how many dice he has
    assert len(referee.throw(1, MIDDLE, Defend(3)).landing.kind) == 3 + 1
    assert (log.state.phase, log.state.fighters[1].defence) == ("pick", 1)
    referee.undo(HOST)
    assert (log.state.phase, log.state.fighters[1].defence) == ("defend", 4)


def test_a_story_die_that_leaves_the_tray_is_thrown_again_and_the_rest_keep_their_faces():
    log = test_lumen.game(test_lumen.lay("Leadership", "Movement", "Drive"))
    referee, kept, throws = Referee(log, seed=3), [], 0
    over_the_wall = Throw((Table().tray_for().bounds[0], 148))
    while log.state.roll:
        assert len(referee.view(1).to_throw) == 3 - len(kept)
        landing = referee.throw(1, over_the_wall).landing
        kept += landing.face[~landing.out].tolist()
        throws += 1
    assert throws > 1
    assert (log.position, sorted(log.entries[-1].event.faces)) == (2, sorted(kept))


def test_bots_play_a_whole_fight_from_their_own_views():
    def bot(seen, seed):
        assert not any(each.offence or each.defence for seat, each in enumerate(seen.fighters) if seat != seen.actor)
        return bot_move(seen, seed)

    referee = Referee(fight(*[{"player": "easy", "hp": 6}] * 2), bot=bot, seed=1)
    while not referee.log.state.over:
        throw = referee.think()
        assert (referee.advance() is None) == (throw is None)
    assert any(entry.is_roll for entry in referee.log.entries)


def test_a_split_that_is_undone_after_the_reveal_is_marked_for_good():
    log = Log.begin(DUEL, fight().setup)
    allocate(log, (1, 6, 3))
    log.undo()
    allocate(log, (2, 6, 2), (0, 6, 4))
    assert not any("undone" in line for line in log.lines)  # nobody had seen anything
    log.undo()
    allocate(log, (3, 6, 1))
    assert log.entries[-1].lines[0] == MARK
    log.undo(2)
    log.note("Let us start again.")
    assert Log.load(DUEL, log.path).lines[0] == MARK.replace(".)", ", 2 times.)")


@pytest.mark.parametrize(
    "reveal", [Allocate(1, 0, 0, 10), Adjust(1, "hp", 0)], ids=["a round of no attacks", "the end"]
)
def test_other_reveals_are_marked_too(reveal):
    log = fight()
    allocate(log, (1, 0, 9))
    log.play(reveal)
    log.undo()
    allocate(log, (0, 10, 0))
    assert MARK in log.lines


def test_ending_a_fight_in_the_middle_of_a_round_is_a_reveal():
    log = fight()
    allocate(log, (2, 5, 3), (1, 5, 4))
    log.play(Adjust(1, "hp", 0))
    assert Referee(log).view(0).state.fighters[1].defence == 4
    log.undo()
    log.note("On we go.")
    assert MARK in log.lines


def test_a_refusal_does_not_tell_a_player_what_their_move_would_reveal():
    for their_bid in (0, 5):
        log = fight()
        log.play(Allocate(1, their_bid, 5, 5 - their_bid))
        referee, mine = Referee(log), Allocate(0, 2, 8, 0)
        refused(referee, "one move at a time", referee.play, 0, mine, Defend(99))
        refused(referee, "one move at a time", referee.throw, 0, MIDDLE, mine)


def test_a_throw_is_held_to_what_a_hand_could_do():
    tray = Table().tray_for()
    assert Throw((9000, -400)).held_to(tray, 200) == Throw((215, -6.5))
    assert Throw((100, 100), (3e300, 4e300)).held_to(tray, 200).velocity == pytest.approx((1200, 1600))
    flick = Throw((400, 100), (1500, 0))  # it leaves the hand over the tray, and misses it
    assert flick.held_to(tray, 200) == flick


def test_growth_is_undone_by_no_route():
    log = fight()
    log.play(Adjust(1, "hp", 0))
    log.play(Grown(0, "gains a level", log.setup.seats[0].but(file="ada.yaml")))
    log.note("Well fought.")
    referee = Referee(log)
    for position in (0, 1):
        refused(referee, "already in ada.yaml", referee.undo, HOST, position)
    referee.undo(HOST)
    refused(referee, "already in ada.yaml", referee.undo, HOST)
    log.position = 0  # as release 0.1 could leave a save
    refused(referee, "already in ada.yaml", referee.play, HOST, Adjust(1, "hp", 0))


def test_separate_ties_are_logged_apart_and_once():
    log = fight(*[{}] * 6)
    allocate(log, *[(bid, 10 - bid, 0) for bid in (1, 0, 1, 0, 0, 2)])
    for face in (3, 5, 3, 5):
        roll(log, face)
    log.play(Adjust(5, "hp", 20))
    roll(log, 1)
    assert [line.removesuffix(" are tied, and roll for it.") for line in log.lines if "tied" in line] == [
        "Ada and Cy",
        "Bo, Di and Ed",
        "Ada and Cy",
        "Bo and Di",
    ]
