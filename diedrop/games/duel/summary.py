"""The rules of Die Drop in brief, for the printed page and the app's help."""

from collections.abc import Sequence

SOURCE = (
    "Die Drop is from “Die drop or drop dead”, Bommyknocker Press, 2025 (bommyknocker.bearblog.dev).\n"
    "This summary is in diedrop's own words, with its rulings on the points that the article leaves open."
)
OPENING = (
    "Lay your weapon's sheet in a tray, such as a box lid, and take a pool of dice in your own colour: ten d6, unless"
    " your character says otherwise. You attack by dropping dice on your weapon. Your enemy defends by throwing dice to"
    " knock yours away. Fighters start on 30 hit points, or as their sheet says, and fall at 0; the last side"
    " standing wins."
)
Entries = Sequence[tuple[str, str]]  # a mark or a term, and its words
ROUND: Entries = (
    ("1", "Split your pool, in secret, between initiative, offence and defence."),
    (
        "2",
        "Most initiative dice goes first. Tied fighters roll those dice, or one free die if they bid none, until the"
        " tie breaks.",
    ),
    ("3", "In that order, each fighter who still stands makes one attack."),
)
ATTACK: Entries = (
    ("1", "Drop all your offence dice at once, from a handspan above your own sheet."),
    ("2", "Take off the dice that lie on no technique."),
    (
        "3",
        "The defender may throw any of their defence dice, which are then spent for the round. Read every die again:"
        " it counts where it ends up.",
    ),
    ("4", "Each defence die adds its face to the cost of its cell."),
    ("5", "Pick one cell to fire. Your dice on it must add up to more than its cost. Two cells never pool their dice."),
    ("6", "Every other bonus action that beats its cost fires too."),
)
DICE: Entries = (
    (
        "Which cell?",
        "The one under the die's centre, or else the nearest within half its width, unless the sheet says otherwise."
        " Free shapes come before rows and columns.",
    ),
    ("Fumbles", "A die that leaves the tray counts for nothing."),
    ("Formulas", "SUM is your dice on the cell added up, DICE is how many, and HIGH is the highest. Round down."),
    ("Statuses", "They begin with the next round, and do not stack. Prone is three dice fewer."),
    (
        "Effects",
        "Heal restores hit points, up to your starting figure, and recoil costs you them. Pierce ignores that much"
        " armour. Gain gives you a status.",
    ),
)
OPTIONS: Entries = (
    (
        "Armour",
        "Up to 3 points, each costing a die, come off every attack. Drop a helm between rounds to regain its die.",
    ),
    ("Minions", "They fall to any damage, and against them every cell that beats its cost fires."),
    (
        "Riposte",
        "If agreed: defence dice that add up to a cell's exact cost are then thrown as an attack of their own.",
    ),
)
GROWTH: Entries = (
    ("Combat", "A blank cell copies a technique from a cell beside it."),
    ("Training", "One cell gains 1 damage or loses 1 cost."),
    ("Master", "A new technique fills a blank with no filled neighbour."),
    ("Level", "At every third growth, you may take one more die."),
)
