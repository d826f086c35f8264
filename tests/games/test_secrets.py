"""In every listed game, what a seat is shown never depends on another seat's secrets.

Two games are played side by side. They differ only in what one seat chose in secret, and every other seat must see them
alike until the rules themselves show that choice. When that is, is worked out here, apart from the game's own code.
"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

import pytest
from pydantic import TypeAdapter

from diedrop.errors import DiedropError
from diedrop.games import duel, lumen
from diedrop.games.catalogue import GAMES
from diedrop.games.log import Log
from diedrop.games.referee import LogView, Referee
from diedrop.games.seating import HOST, ONLOOKER
from tests.games import test_drop, test_lumen, test_shooting
from tests.games.duel import table


def random_split(fight, seat, chance, bid=None):
    dice = fight.fighters[seat].dice
    bid = chance.randint(0, min(dice, 2)) if bid is None else bid
    offence = chance.choice([0, dice - bid, chance.randint(0, dice - bid)])
    return duel.Allocate(seat, bid, offence, dice - bid - offence)


def random_fight_move(fight, chance):
    match fight.phase:
        case "allocate":
            return random_split(fight, chance.choice(fight.waiting), chance)
        case "target":
            return duel.Target(chance.choice(fight.enemies(fight.actor)))
        case "defend":
            return duel.Defend(chance.randint(0, min(fight.most_defence, 2)))
        case "pick":
            return duel.Fire()
        case "riposte":
            return duel.Riposte()
    cells = [table.THRUST, table.KICK, table.BLANK, None]
    return duel.typed(fight, [(chance.choice(cells), chance.randint(1, 6)) for _ in range(fight.to_throw)])


def another_split(fight, move, chance):
    if isinstance(move, duel.Allocate):
        return move.fighter, random_split(fight, move.fighter, chance, chance.choice([move.initiative, None]))
    return None


def turn_has_come(fight, seat):
    if not fight.order:
        return False
    attack = fight.attack
    turn = fight.actor if not attack else attack.target if attack.is_riposte else attack.attacker
    return fight.order.index(seat) <= fight.order.index(turn)


def split_is_shown(seat, fights, move):
    """By the bids, by the fighter's turn, or by a defence that only one of the two splits can make."""
    one, other = (fight.fighters[seat] for fight in fights)
    if all(fight.phase == "allocate" and fight.fighters[seat].allocated for fight in fights):
        return False
    attacked = any(fight.attack and fight.attack.target == seat and fight.phase != "attack" for fight in fights)
    spent = move.dice if isinstance(move, duel.Defend) else 0
    return (
        one.initiative != other.initiative
        or any(fight.over or not fight.fighters[seat].allocated or turn_has_come(fight, seat) for fight in fights)
        or (attacked and min(one.defence, other.defence) < max(spent, 1))
    )


class Player(NamedTuple):
    setup: Callable
    move: Callable
    other_secret: Callable = lambda state, move, chance: None  # for a secret move: its seat, and another such move
    is_shown: Callable | None = None


PLAYERS = {
    "duel": Player(
        lambda chance: table.setup(*[{}] * chance.randint(2, 5), riposte=True, rolled_initiative=chance.random() < 0.3),
        random_fight_move,
        another_split,
        split_is_shown,
    ),
    "shooting": Player(lambda chance: test_shooting.setup(chance.random() < 0.5), test_shooting.random_move),
    "lumen": Player(lambda chance: lumen.Setup(test_lumen.CARDS, (test_lumen.TAM,)), test_lumen.random_move),
    "drop": Player(lambda chance: test_drop.setup(), test_drop.random_move),
}


def played(name, seed, moves=40):
    chance, player = Random(seed), PLAYERS[name]
    log = Log(GAMES[name].rules, player.setup(chance))
    while log.position < moves and not log.rules.over(log.state):
        log.play(player.move(log.state, chance))
    log.undo()  # a game that is over has no secrets
    return log


def seats(log):
    return [HOST, ONLOOKER, *range(len(log.rules.seating.names(log.state)))]


def replayed(log, position):
    copy = Log(log.rules, log.setup)
    for entry in log.entries[:position]:
        copy.play(entry.event)
    return copy


@pytest.mark.parametrize("name", GAMES)
def test_a_seats_view_never_depends_on_anothers_secrets(name):
    player, compared = PLAYERS[name], 0
    for seed in range(8):
        whole, chance = played(name, seed), Random(seed)
        events = [entry.event for entry in whole.entries]
        for position, event in enumerate(events):
            if not (secret := player.other_secret(whole.state_at(position), event, chance)):
                continue
            owner, other = secret
            logs = replayed(whole, position), replayed(whole, position)
            for pair in [(event, other), *((later, later) for later in events[position + 1 :])]:
                if pair[0] is pair[1] and player.is_shown(owner, [log.state for log in logs], pair[0]):
                    break
                states = [log.play(move) for log, move in zip(logs, pair, strict=True)]
                if player.is_shown(owner, states, None):
                    break
                for seat in seats(whole):
                    alike = Referee(logs[0]).view(seat) == Referee(logs[1]).view(seat)
                    assert alike == (seat != owner or event == other), (seed, position, seat)
                    compared += 1
        if not player.is_shown:  # it has no secrets, so it may hide nothing
            views = [Referee(whole).view(seat) for seat in seats(whole)]
            assert all((view.state, view.entries) == (whole.state, whole.entries) for view in views)
    assert compared > 1000 or not player.is_shown


@pytest.mark.parametrize("name", GAMES)
def test_a_view_is_plain_typed_data(name):
    log = played(name, 1, moves=20)
    log.note("Cięcie")
    view = Referee(log).view(0)
    adapter = TypeAdapter(LogView[log.rules.setup_type, type(log.state), log.rules.event_type])
    received = adapter.validate_json(adapter.dump_json(view))
    assert received == view


@pytest.mark.parametrize("name", GAMES)
def test_a_legal_move_has_a_sender_and_no_other_seat_can_make_it(name):
    whole = played(name, 2, moves=60)
    referee = Referee(Log(whole.rules, whole.setup))
    for position, entry in enumerate(whole.entries):
        able = []
        for seat in seats(referee.log):
            try:
                referee.play(seat, entry.event)
            except DiedropError:
                assert referee.log.position == position
            else:
                able.append(seat)
                referee.undo(HOST, position)
        assert able[0] == HOST
        assert ONLOOKER not in able
        hosts_own = entry.is_roll or entry.event.kind.startswith(("adjust", "enlist"))
        assert len(able) == (1 if hosts_own else 2), entry
        referee.play(able[-1], entry.event)
