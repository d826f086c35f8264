"""What attacks and statuses do to the fighters."""

from diedrop.games.duel.events import Inflicted, Result
from diedrop.games.duel.scoring import attack_of
from diedrop.games.duel.state import Affliction, Fight, Fighter
from diedrop.grid import Status


def struck(fight: Fight, result: Result) -> Fight:
    """The fight once the present attack has done its harm, before anything else goes on."""
    attack = attack_of(fight)
    fight = _changed(fight, attack.target, result.damage, 0, result.statuses)
    for share in result.shares:
        fight = _changed(fight, share.fighter, share.damage, 0, share.statuses)
    return _changed(fight, attack.attacker, result.self_damage, result.healed, result.self_statuses)


def ticked(fight: Fight) -> Fight:
    """The fight once the statuses that give or take hit points have done so, as a round begins."""
    for seat, fighter in enumerate(fight.fighters):
        if fighter.statuses and fighter.hp:
            change = fighter.condition.change.hp
            fight = _changed(fight, seat, max(-change, 0), max(change, 0), ())
    return fight


def _changed(fight: Fight, seat: int, lost: int, healed: int, statuses: tuple[Inflicted, ...]) -> Fight:
    """What is lost and what is healed count together. Healing stops at the starting hit points."""
    if not (lost or healed or statuses):
        return fight
    fighter, character = fight.fighters[seat], fight.setup.characters[seat]
    hp = min(fighter.hp - lost + healed, max(character.hp, fighter.hp))
    fighter = fighter._replace(hp=0 if lost and character.minion else max(hp, 0))
    for inflicted in statuses:
        until = max(
            [fight.round + inflicted.rounds, *(old.until for old in fighter.statuses if old.name == inflicted.name)]
        )
        fighter = afflicted(fighter, Affliction(inflicted.name, _status(fight, inflicted), until))
    return fight.with_fighter(seat, fighter)


def _status(fight: Fight, inflicted: Inflicted) -> Status:
    """As the attacker's weapon defines it. The log's own word on its dice comes first, as `prone` is in no file."""
    status = fight.grid.all_statuses.get(inflicted.name) or Status()
    return status if status.dice == inflicted.dice else status.model_copy(update={"dice": inflicted.dice})


def afflicted(fighter: Fighter, new: Affliction) -> Fighter:
    """A status does not stack with itself: the new one takes the old one's place, and goes on if that had begun."""
    begun = new.begun or any(old.begun for old in fighter.statuses if old.name == new.name)
    return fighter._replace(statuses=(*cured(fighter, new.name).statuses, new._replace(begun=begun)))


def cured(fighter: Fighter, name: str) -> Fighter:
    return fighter._replace(statuses=tuple(old for old in fighter.statuses if old.name != name))
