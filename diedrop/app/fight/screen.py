"""The fight's screen, laid out: the fighters, the guide, the tray and the log."""

from functools import partial

from diedrop.app.fight import fighters
from diedrop.app.fight.adjust import AdjustDialog
from diedrop.app.fight.guide import GuidePanel
from diedrop.app.fight.pacing import PacedFight
from diedrop.app.fight.reinforce import ReinforceDialog, room_in
from diedrop.app.kit import Box, panel, toolbar
from diedrop.app.tray.scores import score_marks
from diedrop.games.duel import Fight, Target


class FightScreen(PacedFight):
    help = ("round", "attack", "throwing", "dice", "fighters")

    def draw_game(self, box: Box) -> None:
        ui, fight = self.ui, self.state
        adjust = partial(AdjustDialog, ui, fight, self.play) if self.live and self.allowed.adjustments else None
        toolbar(ui, "Adjust…", adjust, tip="Set hit points, dice or a status")
        reinforce = partial(ReinforceDialog, ui, fight, self.play) if adjust and room_in(fight) else None
        toolbar(ui, "Reinforce…", reinforce, tip="Bring more fighters in")
        toolbar(ui, "Export…", self.export, tip="Save the fight so far as a story")
        toolbar(
            ui,
            "Fast",
            partial(setattr, self, "fast", not self.fast),
            "chosen" if self.fast else "plain",
            "Shorter pauses (F)",
            "f",
        )
        if not set(self.log.people) & set(fight.standing) and not (fight.over or self.link):
            toolbar(ui, "Pause", None if self.paused or self.viewing is not None else partial(self.pause, True))
        top, box = box.centred(box.height * 1.95).cut_top(fighters.height_for(fight), 10)
        self._draw_fighters(top, fight)
        side = max((box.width - box.height * 0.73 - 170) / 2, 280)
        guide, box = box.cut_left(side + 10)
        log, tray = box.cut_right(side - 10)
        with panel(ui, guide, ("guide", fight.phase, self.holding)) as column:
            GuidePanel(self).draw(column)
        self.log_panel(log)
        scored = None if self.tray.rolling else self.contents.outcome
        self.tray.draw(tray, score_marks(scored, self.pick, self.contents.ended) if scored else [])
        if self.ending:
            middle = self.tray.point(*self.tray.tray.centre)[0]
            self.ending.draw_banner(tray.moved(middle - tray.centre[0], 0))
        if ui.now < self.keys_ignored_until:
            ui.key("space,enter", lambda: None, "")
            ui.again(self.keys_ignored_until - ui.now)

    def _draw_fighters(self, box: Box, fight: Fight) -> None:
        looking_back = self.holding or self.viewing is not None
        pairs = enumerate(zip(self.before.fighters, fight.fighters, strict=False))
        wounds = {seat: old.hp - new.hp for seat, (old, new) in pairs if looking_back and not new.fled_with}
        active = fight.winners if fight.over else [self.before.actor if looking_back else fight.actor]
        target = (lambda seat: self.play(Target(seat))) if self.asking and fight.phase == "target" else None
        fighters.draw_fighters(self.ui, box, fight, active, wounds, self.changed_at, target)
