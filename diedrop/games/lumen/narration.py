"""Lumen De Tenebris in words: the lines of the log, and the whole story."""

from collections.abc import Iterator

from diedrop.games import export
from diedrop.games.lumen import moves
from diedrop.games.lumen.cards import EFFECTS
from diedrop.games.lumen.row import BEST
from diedrop.games.lumen.state import Action, Character, Setup, State, Trooper
from diedrop.games.rolls import Rolled, dice_words
from diedrop.wording import listing, sentence

ENEMY = ("no progress, and the enemy is vulnerable", "the squad is at a disadvantage", "the plan moves on a stage")
_CHOICES = {
    "treat": "treat {who}'s injury",
    "rally": "give {who} a free reroll",
    "fix": "fix {who}'s {item}",
    "replace": "replace {who}'s {item}",
    "damage": "damage the {item}",
    "scrap": "scrap the {item}",
    "lose": "lose the {item}",
    "reroll": "take a free reroll",
    "delay": "set the enemy's plan back a stage",
    "hasten": "let the enemy's plan gain a stage",
    "expose": "leave the enemy vulnerable",
}


def choice_words(choice: moves.Choose) -> str:
    return _CHOICES.get(choice.effect, EFFECTS[choice.effect]).format(who=choice.who, item=choice.item)


def injury_words(count: int) -> str:
    return "1 injury" if count == 1 else f"{count or 'no'} injuries"


def chapter(state: State) -> str:
    return "The end" if state.over else f"Round {state.round}"


def tell(before: State, move: moves.Move, after: State) -> list[str]:
    if isinstance(move, moves.NextRound):
        return [chapter(after), *(["The enemy is open to a ploy."] if after.round in after.vulnerable else [])]
    changes = [] if isinstance(move, moves.BeginPlan) else list(_changes(before, after))
    if isinstance(move, moves.Adjustment):
        changes = [f"Adjusted: {line}" for line in [*_adjusted(before, move), *changes] or ["no change"]]
    lines = [sentence(line) for line in (*_move(before, move, after), *changes) if line.strip()]
    return [chapter(after), *lines] if after.over else lines


def _move(before: State, move: moves.Move, after: State) -> Iterator[str]:
    action = before.action
    match move:
        case moves.Lay(who, cards, aim):
            yield f"{who} plays {', then '.join(cards)}" + (f": {aim}" if aim.strip() else "")
        case Rolled():
            yield from _rolled(before, move, after)
        case moves.Reroll(place, free, swap) if action:
            card = action.cards[place]
            if swap is not None:
                yield f"{card} gives its {action.row.dice[place]} to {action.cards[swap]}, and takes the lower die"
            yield f"{action.who} rerolls {card} " + ("for free" if free else "as a specialist")
        case moves.Stand() if action:
            yield from _results(before, action)
        case moves.Choose() if action:
            yield f"{action.who} chooses to {choice_words(move)}"
        case moves.BeginPlan(name, stages, synopsis):
            yield f"The enemy has a plan: {sentence(name)} {synopsis}"
            yield f"Its stages: {'; '.join(stages)}"
        case moves.MakeObjective(name):
            yield f"The GM makes up an Objective: {name.strip()}"
        case moves.FoilPlan() if before.plan:
            yield f"The enemy's plan is foiled: {before.plan.name}"
        case moves.EnemyActs() if before.plan:
            yield f"The enemy makes its attempt: {before.plan.stages[before.plan.done]}"
        case moves.Complicate(text):
            yield f"Complication: {text}"
        case moves.ClearComplication(index):
            yield f"Dealt with: {before.complications[index]}"
        case moves.Ploy(who, text):
            yield f"{who} carries a ploy through: {text}"
        case moves.Enlist(character):
            yield f"{character.name} joins the squad. {training(character)}"
        case moves.EndGame(epilogue):
            yield epilogue.strip() or "Here the story ends"


def _rolled(before: State, rolled: Rolled, after: State) -> Iterator[str]:
    faces = [str(die.face) for die in rolled.dice if not die.out]
    if faces:
        shown = listing(faces) + (" (typed)" if rolled.typed else "")
        if before.action:
            yield f"{before.action.who} rolls {shown}"
        else:
            yield f"The GM rolls {shown}: {ENEMY[rolled.faces[0]]}"
    if out := len(rolled.dice) - len(faces):
        yield f"{dice_words(out)} left the tray, and must be thrown again"


def _results(state: State, action: Action) -> Iterator[str]:
    row = action.row
    for name, score, skill in zip(action.cards, row.scores, row.skills, strict=True):
        why = f" (as {action.cards[skill]} has no {BEST})" if skill is not None and row.dice[skill] != BEST else ""
        yield f"{name} {score}{why}: {state.setup.cards.by_name[name].results[score].text}"


def _adjusted(before: State, move: moves.Move) -> Iterator[str]:
    """The adjustments that play never needs to announce."""
    if isinstance(move, moves.AdjustTrooper):
        old = before.squad[move.who]
        if move.acted != old.acted:
            yield f"{move.who} has {'acted' if move.acted else 'yet to act'} this round"
        if move.free_rerolls < old.free_rerolls:
            yield f"{move.who} loses a free reroll"


def _changes(before: State, after: State) -> Iterator[str]:
    for name, old in before.squad.items():
        yield from _trooper_changes(old, after.squad[name])
    old_plan, plan = before.plan, after.plan
    if old_plan and plan and old_plan.done != plan.done:
        if plan.succeeded:
            yield f"the enemy's plan has succeeded: {plan.name}"
        else:
            way = "moves on" if plan.done > old_plan.done else "falls back"
            yield f"the enemy {way} to stage {plan.done + 1} of {len(plan.stages)}: {plan.stages[plan.done]}"
    if after.vulnerable - before.vulnerable:
        yield "next round, the first ploy against the enemy's weakness will work"


def _trooper_changes(old: Trooper, new: Trooper) -> Iterator[str]:
    for item, condition in new.equipment.items():
        if condition != old.equipment.get(item):
            yield f"{new.name}'s {item} is {'in working order' if condition == 'working' else condition}"
    if new.free_rerolls > old.free_rerolls:
        yield f"{new.name} has a free reroll next action"
    if old.alive and not new.alive:
        yield f"{new.name} takes a fourth injury, and dies"
    elif new.injuries != old.injuries:
        change = "is Injured" if new.injuries > old.injuries else "recovers"
        yield f"{new.name} {change}, and now has {injury_words(new.injuries)}"


def training(character: Character) -> str:
    return f"Trained in {listing(character.cards)}; a specialist in {listing(character.specialities)}."


def title(setup: Setup) -> str:
    return f"{setup.cards.name}: {listing(character.name for character in setup.characters)}"


def status(state: State) -> str:
    return (
        f"{'Ended in round' if state.over else 'Round'} {state.round}, {len(state.living)} of {len(state.squad)} alive"
    )


def story(log: export.Record[Setup, State, moves.Move]) -> Iterator[str]:
    setup = log.setup
    yield export.heading(setup.cards.name, 1)
    yield "*A game of Lumen De Tenebris.*"
    yield export.escaped(setup.cards.about)
    if setup.mission.strip():
        yield export.heading("The mission")
        yield from export.prose(setup.mission)
    yield export.heading("The squad")
    for character in setup.characters:
        words = f"{sentence(character.description)} {training(character)}"
        if injuries := log.state_at(0).squad[character.name].injuries:
            words += f" Comes from the last mission with {injury_words(injuries)}."
        yield f"**{export.escaped(character.name)}.** {export.escaped(words)}"
    yield from export.chronicle(
        log, chapter, follow=(Rolled, moves.Reroll, moves.Stand, moves.Choose, moves.Complicate)
    )
    yield export.heading("Roll call")
    yield export.bullets(
        f"{name}: {injury_words(trooper.injuries) if trooper.alive else 'killed in action'}."
        for name, trooper in log.state.squad.items()
    )
