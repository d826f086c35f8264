"""A few large words for what has just happened in a fight."""

from diedrop.app.kit import theme
from diedrop.app.kit.theme import Colour
from diedrop.app.tray.looks import OWNERS
from diedrop.attack import harm_words
from diedrop.attack.wording import attacker_words
from diedrop.games.duel import Attack, Fight, Fire, Flee, Result, outcome, status
from diedrop.games.duel.harm import struck
from diedrop.games.rolls import Rolled, dice_words


def headline(before: Fight, event: object, after: Fight) -> tuple[str, Colour]:
    if isinstance(event, Fire) and event.result and before.attack:
        return _result(before.attack, event.result, struck(before, event.result))
    if isinstance(event, Flee):
        return f"{after.setup.names[event.fighter]} flees", OWNERS[event.fighter].tint
    if isinstance(event, Rolled) and before.attack and after.attack:
        if before.phase == "defence":
            return _defended(outcome(before).damage, outcome(after).damage), OWNERS[before.actor].tint
        return f"{dice_words(len(after.attack.lying)).capitalize()} on target", OWNERS[before.actor].tint
    if after.order and not before.order:
        return f"{after.setup.names[after.order[0]]} goes first", OWNERS[after.order[0]].tint
    if after.phase == "initiative":
        tied = after.fighters[after.actor].scores and len(before.waiting) == 1
        return "A tie" if tied else "Initiative", theme.TEXT
    return status(after) if after.over else f"Round {after.round}", theme.TEXT


def _result(attack: Attack, result: Result, after: Fight) -> tuple[str, Colour]:
    struck_seats = attack.target, *(share.fighter for share in result.shares)
    if fallen := [after.setup.names[seat] for seat in struck_seats if not after.fighters[seat].hp]:
        return f"{len(fallen)} minions fall!" if fallen[1:] else f"{fallen[0]} falls!", theme.BAD
    if harm := harm_words(result.damage, (each.name for each in result.statuses)):
        return f"{harm.capitalize()}!", OWNERS[attack.attacker].tint
    weapon = after.setup.characters[attack.attacker].weapon
    hazards = (technique.hazard for cell in result.fired if (technique := weapon.cell(cell).technique))
    if words := attacker_words(
        result.self_damage, result.healed, dict.fromkeys(each.name for each in result.self_statuses)
    ):
        if any(hazards):
            return "It backfires!", theme.BAD
        return f"{after.setup.names[attack.attacker]} {words}", OWNERS[attack.attacker].tint
    if result.fired:
        return "No harm done", theme.TEXT
    return "Nothing gets through" if attack.defending else "A miss", theme.TEXT


def _defended(was: int, now: int) -> str:
    if now == was:
        return f"Still {now} damage" if now else "The defence lands"
    return f"{'Down' if now < was else 'Up'} from {was} damage to {now}"
