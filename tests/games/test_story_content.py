"""The story games' files: content as people write it, printing, saves of format 1, and the Markdown story."""

import random
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from diedrop.cli import run
from diedrop.errors import DiedropError
from diedrop.files import read_text
from diedrop.games import lumen, shooting
from diedrop.games.log import Log
from diedrop.games.shooting.sheets import SUITS
from diedrop.games.stories import NAMES, content_named, story_of
from diedrop.render.booklet import print_booklet
from tests.games.random_play import markdown

V1 = Path(__file__).parents[1] / "formats" / "v1"
CARDS, SHEETS = ((V1 / name).read_text("utf-8") for name in ("lumen-cards.yaml", "shooting-sheets.yaml"))


def faults(text, model):
    with pytest.raises(DiedropError) as error:
        read_text(text, model, "mine.yaml")
    return str(error.value).splitlines()


def test_the_shipped_cards_are_a_full_set():
    cards = lumen.STORY.load()
    assert len(cards.skills) >= 10 and len(cards.tactics) >= 10 and len(cards.objectives) >= 6 and len(cards.plans) >= 3
    assert {"Leadership", "Engineering"} <= cards.skills.keys()
    assert [*map(cards.skill_of, ("Sniper", "Overhaul", "Maneuver"))] == ["Ranged Combat", "Engineering", "Movement"]
    sheets = shooting.STORY.load()
    assert (sheets.club.theme, sheets.diamond.theme) == ("Power", "Money")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("skills:", "Skills:"),
        ("then: injured", "Then: Injured."),
        ("either: [lose Gun, injured]", "either: lose Gun, injured"),
        ("needs: Gun", "needs: Gun."),
        ("kit: [Gun]", "kit: Gun"),
        ("    2: You win.", '    "2": You   win.'),
        ("version: 1\n", ""),
        ("\n", "\r\n"),
    ],
)
def test_cards_as_people_type_them_read_the_same(old, new):
    assert old in CARDS
    assert read_text(CARDS.replace(old, new), lumen.Cards) == read_text(CARDS, lumen.Cards)


def test_names_of_skills_and_equipment_match_in_any_case():
    text = (
        CARDS.replace("skill: Welding", "skill: welding")
        .replace("lose Gun", "lose GUN")
        .replace("Movement", "movement")
    )
    bo = lumen.Character("Bo", ("Welding", "Hot Patch", "Haggling", "Piloting"), ("Welding",))
    log = Log(lumen.RULES, lumen.Setup(read_text(text, lumen.Cards), (bo,)))
    log.play(lumen.moves.Lay("Bo", ("Welding", "Hot Patch", "movement")))
    for move in (log.state.roll.typed([2, 1, 1]), lumen.moves.Stand(), lumen.moves.Choose("lose", "Bo", "Gun")):
        log.play(move)
    assert log.state.squad["Bo"].equipment == {"Gun": "lost", "Torch": "working"}


def test_every_fault_in_cards_is_reported_at_once_with_its_line():
    text = CARDS
    for old, new in {
        "You go down., then: injured": "You go down., then: injurd",
        "    1: They duck.\n": "    one: They duck.\n",
        "scrap Torch": "scrap Troch",
        "skill: Welding": "skill: Weld",
        "[Forge the papers, Cut the tow line]": "Forge the papers, Cut the tow line",
    }.items():
        text = text.replace(old, new)
    found = faults(text, lumen.Cards)
    assert [line.split(": ")[0] for line in found] == [f"mine.yaml:{number}" for number in (6, 9, 12, 23, 30, 43)]
    fixes = ("mean 'injured'", "missing", "unknown key", "mean 'Torch'", "mean 'Welding'", "a list")
    assert all(fix in line for fix, line in zip(fixes, found, strict=True))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("  Movement:", "  Running:", "every character has the Skill 'Movement'"),
        ("Mind the Cargo", "haggling", "another card is called"),
        ("Mind the Cargo", "Injured", "another card is called"),
        ("  Piloting: {0: You scrape the hull., 1: A rough ride., 2: A smooth one.}\n", "", "only 6"),
        ("[lose Gun, injured]", "[injured]", "two effects or more"),
        ("then: damage Gun", "then: damage", "name the equipment"),
        ("then: fix", "then: fix Gun", "takes nothing after it"),
        ("2: You win.", "2: " + "win " * 70, "the limit is 240"),
        ("Mind the Cargo", "M" * 41, "the limit is 40"),
        ("version: 1", "version: 2", "newer format"),
        ("1: A poor price.", "1: A poor price, sadly.", "a comma ends a value"),
    ],
)
def test_faults_in_cards(old, new, cause):
    assert old in CARDS
    (fault,) = faults(CARDS.replace(old, new), lumen.Cards)
    assert cause in fault


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("- The crew answers", "- Mutiny: the crew answers", 9, "put the whole text in quotes"),
        ("[a jeweller]", "[]", 13, "at least 1"),
        ("[a jeweller]", str(list("abcdefghijklm")), 13, "at most 12"),
        ("minor characters", "minor charcters", 10, "did you mean"),
        ("version: 1", "version: 2", 1, "newer format"),
    ],
)
def test_faults_in_sheets(old, new, line, cause):
    (fault,) = faults(SHEETS.replace(old, new), shooting.Sheets)
    assert fault.startswith(f"mine.yaml:{line}:")
    assert cause in fault


@pytest.mark.parametrize("game", NAMES)
def test_a_copy_can_be_checked_and_is_never_overwritten(game, tmp_path, capsys):
    path = tmp_path / "mine.yaml"
    assert run(["story", "copy", game, "-o", str(path)]) == 0
    assert content_named(str(path)) == content_named(game)
    assert run(["check", str(path)]) == 0
    path.write_text(changed := path.read_text("utf-8") + "colour: red\n", "utf-8")
    assert run(["check", str(path)]) == run(["story", "copy", game, "-o", str(path)]) == 1
    assert f"mine.yaml:{len(changed.splitlines())}: colour: unknown key" in capsys.readouterr().err
    assert path.read_text("utf-8") == changed


def printed_words(files):
    return " ".join(" ".join(node.text for node in ElementTree.parse(file).findall(".//{*}text")) for file in files)


def test_printed_cards_hold_every_result(tmp_path):
    cards = read_text(CARDS.replace("Hot Patch", "Cięcie Удар 突き"), lumen.Cards)
    printed = print_booklet([cards], tmp_path / "cards.svg", "Letter")
    words = printed_words(printed.files)
    assert all(result.text in words for card in cards.by_name.values() for result in card.results)
    assert all(each in words for each in ("Cięcie Удар 突き", "Choose: Gun lost or be Injured.", "Cut the tow line"))
    assert 'width="612pt" height="792pt"' in printed.files[0].read_text("utf-8")
    assert not any("cut short" in note for note in printed.notes)


def test_printed_sheets_hold_every_prompt(tmp_path):
    assert run(["print", "shooting", "-o", str(tmp_path / "sheets.svg")]) == 0
    words, sheets = printed_words(sorted(tmp_path.glob("*.svg"))), shooting.STORY.load()
    for sheet in map(sheets.__getitem__, SUITS):
        assert all(line in words for line in (*sheet.types, *sheet.stories, *sheet.twists, *sheet.minor_characters))


def test_words_that_cannot_fit_on_paper_are_reported(tmp_path):
    wordy = read_text(SHEETS.replace("[a jeweller]", str(["wordy " * 39] * 12)), shooting.Sheets)
    assert print_booklet([wordy], tmp_path / "sheets.svg").notes == [
        "Some words did not fit and were cut short: The Diamond."
    ]


def test_a_game_of_shooting_in_format_1_opens():
    state = Log.load(shooting.RULES, V1 / "shooting-game.json").state
    assert (state.turn, state.tokens["heart", "Discreet"], state.tokens["club", "Tough"]) == ("club", "yellow", "gone")
    assert (+state.up, +state.down) == ({("joker", "heart"): 3}, {("spade", "heart"): 1})
    assert [(fact.text, fact.standing) for fact in state.facts] == [
        ("She swore an oath", "overturned"),
        ("She broke it", "locked"),
    ]
    assert state.setup.sheets == shooting.STORY.load(V1 / "shooting-sheets.yaml")


def test_a_game_of_lumen_in_format_1_opens():
    log = Log.load(lumen.RULES, V1 / "lumen-game.json")
    bo, cy = log.state.living
    assert (log.state.round, log.state.plan, log.can_redo) == (2, None, True)
    assert (bo.equipment["Gun"], bo.free_rerolls, cy.injuries, cy.equipment["Torch"]) == ("lost", 1, 2, "damaged")
    assert log.setup.cards == lumen.STORY.load(V1 / "lumen-cards.yaml")


@pytest.mark.parametrize("game", NAMES)
def test_a_save_with_a_wrong_value_opens_or_is_refused_cleanly(game, tmp_path):
    text, path, chance = (V1 / f"{game}-game.json").read_text("utf-8"), tmp_path / "game.json", random.Random(1)
    values = list(re.finditer(r'(?<=[:\[,])(?:"[^"]*"(?!:)|-?\d+(?![.\d])|null|true|false)', text))
    refused = 0
    for value in chance.choices(values, k=60):
        wrong = chance.choice(["-1", "99", "null", '""', chance.choice(values)[0]])
        path.write_text(text[: value.start()] + wrong + text[value.end() :], "utf-8")
        try:
            assert story_of(path).startswith("# ")
        except DiedropError:
            refused += 1
    assert 10 < refused < 60


def test_a_drop_is_no_story(capsys):
    assert run(["story", "export", str(V1.with_name("0.2") / "drop-game.json")]) == 1
    assert "cannot be told as a story" in " ".join(capsys.readouterr().err.split())


def test_export_takes_a_path_or_the_latest_game(tmp_path, capsys):
    assert run(["story", "export", "lumen"]) == 1
    assert "no saved game of Lumen De Tenebris" in capsys.readouterr().err
    Log.begin(lumen.RULES, Log.load(lumen.RULES, V1 / "lumen-game.json").setup).note("All quiet.")
    assert run(["story", "export", "lumen"]) == 0
    assert "## Round 1\n\nAll quiet.\n" in capsys.readouterr().out
    save = tmp_path / "game.json"
    save.write_bytes(kept := (V1 / "shooting-game.json").read_bytes())
    assert run(["story", "export", str(save), "-o", str(save)]) == 1
    assert save.read_bytes() == kept
    assert run(["story", "export", str(save), "-o", str(tmp_path / "story.md")]) == 0
    story = (tmp_path / "story.md").read_text("utf-8")
    assert "## Scene 1: Zofia\n\nThe boat deck. Mr Pim is there.\n" in story
    assert "## Locked facts\n\n- She broke it.\n" in story


@pytest.mark.parametrize(
    "words",
    [
        "# Not a heading",
        "1. Not a list",
        "- nor this",
        "---",
        "===",
        "> *So* _it_ `goes` ~~on~~",
        "<script>x</script> &amp;",
        "![a](b) [c]: d \\",
        "A | B Cięcie Удар 突き",
    ],
)
def test_what_players_type_stays_text_in_the_story(words):
    log = Log(shooting.RULES, Log.load(shooting.RULES, V1 / "shooting-game.json").setup)
    log.play(shooting.moves.Frame())
    log.note(f"Before\n    {words}")
    *_, opening, inline, _ = MarkdownIt("commonmark").enable("strikethrough").parse(markdown(log))
    assert (opening.type, opening.level) == ("paragraph_open", 0)
    assert [(part.type, part.content) for part in inline.children] == [("text", words)]
