"""The rules and hints that F1 shows. A screen names its topics in `Screen.help`."""

from diedrop.games.duel import summary
from diedrop.games.duel.summary import Entries

# Each has a title, and terms with their words.
TOPICS: dict[str, tuple[str, Entries]] = {
    "home": (
        "Where to begin",
        (
            ("Die Drop", "You drop dice on your weapon's sheet, and your enemy throws dice to knock them away."),
            ("To play", "Quick fight starts at once, and says what to do at each step."),
            ("To design", "The grid designer draws a weapon or a die-drop table, and shows its odds."),
            ("A file", "Drop a grid, a character, a pack or a saved game on the window to open it."),
        ),
    ),
    "throwing": (
        "Throwing",
        (
            ("Take hold", "Press on the handful, or anywhere in the tray, and drag. The cross-hairs show your aim."),
            ("Drop", "Let go at rest. Beside the tray, that puts the dice back."),
            ("Throw", "Let go while moving. The quicker the flick, the harder the throw."),
        ),
    ),
    "round": ("A round", summary.ROUND),
    "attack": ("An attack", summary.ATTACK),
    "dice": ("Reading the dice", summary.DICE),
    "fighters": ("Variations", summary.OPTIONS),
    "growth": ("After a fight, grow in one way", summary.GROWTH),
    "fight setup": (
        "Setting up a fight",
        (
            ("Sides", "Fighters of one side are allies. The last side standing wins."),
            ("Players", "Each fighter is played by a person or a bot. The Hard bot studies the weapons first."),
            ("Friends", "Once the fight has begun, Host… lets others join from their own computers."),
        ),
    ),
    "character": (
        "A character",
        (
            ("Weapon", "The sheet that they attack on. Choose any, or edit it in the designer."),
            ("Pool", "The dice that they split each round between initiative, offence and defence."),
            ("Saving", "A shipped character is never changed: saving makes a file of your own."),
        ),
    ),
    "library": (
        "The library",
        (
            ("Cards", "Your own characters and grids, files that you opened lately, and the shipped ones."),
            ("Pack", "Makes one file to send to a friend, with every weapon and picture that is needed."),
            ("Unpack", "Adds a friend's pack. No file of yours is replaced unasked."),
        ),
    ),
    "saves": (
        "Saved games",
        (
            ("Saving", "Every move is saved as it is made, and a throw as it leaves the hand."),
            ("Going on", "Click a game to go on with it, or to look back at one that is over."),
            ("The log", "Click an entry to see that moment. Play from here undoes all after it."),
        ),
    ),
    "settings": (
        "The table",
        (
            ("Surface", "More bounce and less friction scatter dice further, which changes every weapon's odds."),
            ("Walls", "A die that clears them is out, and counts for nothing."),
            ("Table file", "The commands take the same file with --table. A game keeps the table that it began on."),
        ),
    ),
    "designer": (
        "Designing",
        (
            ("Techniques", "Make one, with a cost and a damage such as SUM + 2. Then paint cells or draw shapes."),
            ("Mouse", "The right button erases, the wheel zooms and the middle button drags the view."),
            ("Shapes", "Hold Shift not to snap. Drag the middle of a side to add a corner; right-click removes one."),
            ("Odds", "They come from simulated throws on your table, and follow every edit."),
            ("Balance", "Bots fight with the weapon after each edit. Balance… picks the opponent, or tunes to them."),
            ("Typing", "Escape leaves a field, after which the letter keys work."),
        ),
    ),
    "table": (
        "A die-drop table",
        (
            ("Reading", "Every die is read: where it lies gives the place, and its face gives what is there."),
            ("More dice", "Dice stay where they fall. One that is knocked onto another cell or face is read again."),
            ("Again", "Drag a die, or click Again, to throw it once more. × takes it off."),
            ("Keeping it", "Save the map, or copy the readings. New drop starts afresh."),
        ),
    ),
    "friends": (
        "Playing with friends",
        (
            ("Host", "Set up a game with a person's seat for each friend, and send each their own invitation."),
            (
                "Join",
                "Paste your invitation. You need the host's release, and their network, a VPN or a forwarded port.",
            ),
            ("Fair play", "The host's computer throws all dice and keeps the game. You see only what your seat may."),
        ),
    ),
    "shooting": (
        "Shooting the Dice",
        (
            ("Scene", "On your turn, frame one. Each other player is there in person, takes a minor part, or watches."),
            (
                "Deal",
                "Before any action, you may raise a token a step. Your partner draws two of your cards, face down.",
            ),
            ("Act", "At least once. Whoever triggers it names the track, and you roll the die of that token's colour."),
            ("Wise", "A brain: success. You may draw a card face up, and your face-down cards turn up."),
            ("Legwork", "Footsteps: part success. You may draw a card face down."),
            ("Trouble", "A bang: failure. The token drops a step, and from red it is gone for good."),
            (
                "Twists",
                "At any time, spend face-up cards of one suit: two establish a fact, three overturn it, four lock it.",
            ),
            (
                "The Joker",
                "A fifth player has the minor parts, makes every deal, and draws from whoever is in Trouble.",
            ),
        ),
    ),
    "lumen": (
        "Lumen De Tenebris",
        (
            ("Lay out", "One to three cards, in order of priority. The GM may add an Objective."),
            ("Throw", "A die for each card, showing 0, 1 or 2. The highest goes to the leftmost card."),
            ("Reroll", "Your speciality's die, once, if you like. The new result stands."),
            ("Tactics", "A Tactic comes after its Skill, and scores 0 unless that Skill ends on 2."),
            ("Injuries", "Each Injured card must be played on every action. The fourth injury kills."),
            ("Equipment", "A card cannot be played while its equipment is damaged, scrapped or lost."),
            ("The enemy", "The GM rolls once a round: 0 leaves them vulnerable, 1 complicates, 2 moves their plan on."),
        ),
    ),
}
