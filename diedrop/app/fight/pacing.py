"""The pace of a fight on screen: it asks people for their moves, and pauses so that each move can be seen."""

from collections.abc import Callable
from functools import partial

from diedrop.app.fight import tray_contents
from diedrop.app.fight.allocation import AllocationForm
from diedrop.app.fight.ending import EndingPanel
from diedrop.app.fight.tray_contents import TrayContents, look_in
from diedrop.app.fight.typed import TypedThrowDialog
from diedrop.app.game.screen import GameScreen
from diedrop.app.kit import theme
from diedrop.app.tray.looks import OWNERS, Look
from diedrop.app.tray.scores import sweep_at
from diedrop.app.window import App
from diedrop.games.duel import Allocate, Defend, Event, Fight, Fire, Flee, Reinforce, Setup, apply, outcome
from diedrop.games.duel.minions import in_reach
from diedrop.games.duel.seating import among_bots, harmless, has_a_choice, party_of
from diedrop.games.log import Log, Note
from diedrop.games.referee import Throw
from diedrop.games.rolls import Rolled
from diedrop.games.seating import HOST
from diedrop.lab.duel.bots import bot_move, prepare
from diedrop.network.link import Thrown
from diedrop.physics import Flight, Hand

# Seconds for which something stays on show. Space cuts any of them short.
LANDED, RESULT, ORDER, BOT_CHOICE = 0.9, 2.0, 1.6, 0.6
HARMLESS = 2.0  # never hurried: it is the time in which to defend anyway
FAST = 0.3  # the share of those that is left when hurrying
GRACE = 0.3  # a key that was meant to cut a pause short must not throw the next dice


class PacedFight(GameScreen[Setup, Fight, Event]):
    """All of the fight's screen but its drawing."""

    can_host = True

    def __init__(self, app: App, log: Log[Setup, Fight, Event]) -> None:
        super().__init__(app, log, bot=bot_move)
        self.contents = TrayContents(None)
        self.paused = False  # nothing happens unasked
        self.fast = False
        self.actors_view = self.state  # the fight as it is seen by the person who is being asked
        self.defending = 0  # dice that a person has in hand for the defence
        self.letting_pass = False  # a harmless attack is about to go unanswered
        self.allocation: AllocationForm | None = None
        self._last_form: AllocationForm | None = None
        self.ending: EndingPanel | None = None
        self.changed_at = self.keys_ignored_until = 0.0

    def shown(self) -> None:
        if not self.link:
            self.work(partial(prepare, self.state), lambda _: None, "study")  # while the first person splits their dice
        super().shown()

    def watch_throw(self, thrown: Thrown, look: Look | None = None) -> None:
        if self.holding:
            self.go_on()
        super().watch_throw(thrown, look or look_in(self.state, thrown.seat))

    @property
    def asking(self) -> bool:
        """Whether the screen is waiting for a person's move."""
        return self.live and not self.holding and bool(self.log.asked)

    @property
    def pick(self) -> Callable[[int], object] | None:
        """What a click on a lit cell does, while a person is to pick one."""
        picking = self.asking and self.state.phase == "pick" and not in_reach(self.state)[1:]
        return self._fire if picking else None

    def _fire(self, cell: int) -> None:
        self.play(Fire(self.state.grid.cells[cell].name))

    def entry_colour(self, index: int) -> theme.Colour | None:
        before, event = self.log.state_at(index), self.log.entries[index].event
        if before.over or isinstance(event, Note | Reinforce):
            return None
        return OWNERS[event.fighter if isinstance(event, Allocate | Flee) else before.actor].tint

    def moved(self) -> None:
        self.catch_up()
        self._hold(self._worth_seeing())

    def changed(self) -> None:
        self.paused = self.log.can_redo and not self.link
        self._hold(0)

    def _hold(self, seconds: float) -> None:
        self.allocation, self.ending, self.changed_at = None, None, self.ui.now
        self.holding, self.letting_pass = bool(seconds), False
        if self.holding or self.viewing is not None:
            self._show(tray_contents.at(self.log, self.position))
        if self.holding:
            self._after_a_pause(seconds, self._hold_ran_out)
        elif self.viewing is None:
            self.go_on()

    def _after_a_pause(self, seconds: float, action: Callable[[], object]) -> None:
        self.after(seconds * FAST if self.fast else seconds, action)

    def _worth_seeing(self) -> float:
        event, fight = self.log.entries[-1].event, self.state
        if isinstance(event, Fire):
            return RESULT if event.result and event.result.fired else RESULT * 0.7
        if among_bots(fight) and (isinstance(event, Allocate) or among_bots(self.before)):
            return 0
        if isinstance(event, Allocate):
            return ORDER if fight.phase != "allocate" or fight.round > self.before.round else 0
        if fight.order and not self.before.order:
            return ORDER
        return LANDED if isinstance(event, Rolled) else 0

    def _hold_ran_out(self) -> None:
        self.keys_ignored_until = self.ui.now + GRACE
        self.go_on()

    def go_on(self) -> None:
        """Make the tray ready for the next step, and ask for it or let the referee take it."""
        self.timers.clear()
        fight, lifting = self.state, self.holding and self.before.phase == "attack"
        rolled = self.log.entries[-1].event if lifting else None
        if fight.attack and isinstance(rolled, Rolled) and not rolled.typed:
            self.tray.lift([die in fight.attack.lying for die in rolled.dice])
        self.holding = False
        self._show(tray_contents.ready(self.log))
        if fight.over:
            self.ending = EndingPanel(self.app, self.log, partial(self.to_referee.play, HOST), self.link)
        elif self.log.asked:
            self.paused = False
            self._ask(fight)
        elif not (self.paused or self.link):  # the host of a game on several computers runs its bots
            self.work(self.referee.think, partial(self._decided, fight), "bot", failed=partial(self.pause, True))

    def pause(self, paused: bool) -> None:
        self.paused = paused
        if not (self.holding or self.tray.rolling):
            self.go_on()

    def _show(self, contents: TrayContents) -> None:
        self.contents = contents
        self.tray.set(contents.grid, self.log.setup.table)
        self.tray.lay(contents.dice, contents.looks)

    def _ask(self, fight: Fight) -> None:
        seat = self.log.asked[0]
        own, others_watch = self.to_referee.view(seat), len(self.log.people) > 1 and not party_of(fight, seat)
        self.actors_view = own.state
        if fight.phase == "allocate":
            form = self._last_form
            # Another's split, made elsewhere, leaves this one as it was being made.
            if not (self.link and form and form.is_for(own.state, seat)):
                form = AllocationForm(own, seat, self.play, covered=others_watch)
            form.covered &= others_watch
            self.allocation = self._last_form = form
            if self.link and not self.contents.dice:
                self._show(TrayContents(fight.setup.characters[seat].weapon))
        elif fight.phase == "defend" and harmless(fight) and not self.log.can_redo:
            self.letting_pass = True
            self.after(HARMLESS, partial(self.play, Defend(0)))
        elif fight.phase in ("defend", "defence"):
            # A full hand would show the other people what the defender has in reserve.
            discreet = others_watch and still_to_attack(fight)
            self.defend_with(fight.to_throw or (1 if discreet else own.state.most_defence))
        elif fight.to_throw:
            self.tray.ask(self.log.to_throw, look_in(fight, fight.actor), lambda _: self.moved())

    def defend_with(self, dice: int) -> None:
        """The number is sent with the throw, so that it can be changed until the dice leave the hand."""
        if self.letting_pass:
            self.letting_pass = False
            self.timers.clear()
        fight, self.defending = self.state, dice
        die, aim = fight.setup.characters[fight.actor].pool.die, sweep_at(fight.grid, outcome(fight))
        self.tray.ask([die] * dice, look_in(fight, fight.actor), lambda _: self.moved(), *aim)

    @property
    def _defence(self) -> list[Defend]:
        return [Defend(self.defending)] if self.state.phase == "defend" else []

    def send_throw(self, hand: Hand, *first: Event) -> Flight:
        if self.log.asked:
            return super().send_throw(hand, *self._defence)
        flight = self.referee.advance()
        assert flight is not None
        return flight

    def type_throw(self) -> None:
        fight = apply(self.actors_view, *self._defence) if self._defence else self.state
        if fight.attack:
            TypedThrowDialog(self.ui, fight, partial(self.play, *self._defence))
        elif fight.roll:
            self.type_roll(fight.roll, self.play, look_in(fight, fight.actor))

    def _decided(self, fight: Fight, throw: Throw | None) -> None:
        if fight != self.state or not self.live or self.paused or self.link:
            return
        self.timers.clear()
        if among_bots(fight):
            self.after(0, self._advance)
        elif throw:
            hand = throw.hand(self.log.to_throw, fight.setup.table.height)
            self.after(0, partial(self.tray.throw, hand, look_in(fight, fight.actor), lambda _: self.moved()))
        else:
            weighed = fight.phase != "allocate" and (fight.phase != "pick" or has_a_choice(fight))
            self._after_a_pause(BOT_CHOICE if weighed else 0, self._advance)

    def _advance(self) -> None:
        self.referee.advance()
        self.moved()


def still_to_attack(fight: Fight) -> int:
    """How many of the actor's enemies have a turn to come this round."""
    return len(set(fight.waiting) & set(fight.enemies(fight.actor)))
