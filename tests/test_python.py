"""The names in `diedrop`: their examples, their reference, and what they do with wrong arguments."""

import doctest
import inspect
import pathlib
import re

import numpy as np
import pytest

import diedrop
from diedrop import Die, DiedropError, Grid, Hand, Landing, Table, Tray, throw
from diedrop.api.run import OPTIONS
from diedrop.cli import run
from diedrop.lab.plan import Plan

MANUAL = pathlib.Path(__file__).parent.parent / "docs" / "python.md"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def parameters(name):
    return [] if name == "DiedropError" else list(inspect.signature(getattr(diedrop, name)).parameters.values())


@pytest.mark.parametrize("name", diedrop.__all__)
def test_its_example_gives_what_it_says(name):
    names = {"diedrop": diedrop, "pathlib": pathlib}
    example = doctest.DocTestParser().get_doctest(getattr(diedrop, name).__doc__, names, name, None, None)
    failed, tried = doctest.DocTestRunner(verbose=False).run(example)
    assert tried
    assert not failed


@pytest.mark.parametrize("name", diedrop.__all__)
def test_its_arguments_are_described_and_the_manual_lists_it(name):
    described = re.findall(r"^    ([\w, ]+): ", inspect.getdoc(getattr(diedrop, name)), re.MULTILINE)
    assert described
    if name != "Grid":  # the grid file's page has the whole list
        assert {each.name for each in parameters(name)} <= set(", ".join(described).split(", "))
    assert f"`{name}" in MANUAL.read_text(encoding="utf-8").partition("## Reference")[2]


STILL = {"position": [[(9, 9, 9)]], "orientation": [[(1, 0, 0, 0)]], "velocity": [[(0, 0, 0)]], "spin": [[(0, 0, 0)]]}
SOUND = {
    "Die": {"name": "coin", "faces": (0, 0, 1, 1)},
    "Landing": {key: getattr(Landing.placed([(9, 9, 1)]), key) for key in Landing.__dataclass_fields__},
    "Release": STILL,
    "aim": {"grid": "longsword"},
    "duel": {"a": "soldier", "b": "soldier"},
    "load_grid": {"name": "longsword"},
    "resolve": {"grid": "longsword", "attack": "C4:6"},
    "simulate": {"grid": "longsword"},
    "throw": {"hand": Hand()},
    "tune": {"grid": "longsword", "target_damage": 5},
}


@pytest.mark.parametrize("name", [name for name in diedrop.__all__ if parameters(name)])
def test_every_argument_refuses_what_none_could_take(name):
    function, sound = getattr(diedrop, name), SOUND.get(name, {})
    keys = [each.name for each in parameters(name) if each.kind != each.VAR_KEYWORD]
    for key in [*keys, "misspelt"]:
        for wrong in (object(), [object()], 1j):
            with pytest.raises(DiedropError, match=key):
                function(**sound | {key: wrong})


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda: throw(Hand(), 1000), "throw: tray must be a Tray, not 1000"),
        (lambda: throw(Hand(), lying=[(1, 2, 3)]), r"lying must be a Landing or None, not \[\(1, 2, 3\)\]"),
        (lambda: throw(Hand(), throws=True), "throws must be a whole number"),
        (lambda: throw(Hand(), seed=-1), "seed must be a whole number, 0 or more"),
        (lambda: throw(), "missing a required argument: 'hand'"),
        (lambda: diedrop.simulate("longsword", seed=-1), "seed must be a whole number, 0 or more"),
        (lambda: diedrop.simulate("longsword", 1e4), "throws must be a whole number"),
        (lambda: diedrop.simulate("longsword", table=5), "table"),
        (lambda: Hand(height="200"), "height must be a number"),
        (lambda: Hand(aim=[(1, 2), (3,)]), "aim must be an array of numbers"),
        (lambda: Tray(size=200), r"size must be \(a number, a number\) or None"),
        (lambda: Tray(sheet=(1, 2, 3)), "sheet"),
        (lambda: Die("coin", "0011"), "faces must be a list"),
        (lambda: Table(wall=-1), "wall must be from 0"),
        (lambda: Grid("longsword"), "too many positional"),
        (lambda: Grid(layout="X"), "X"),
        (lambda: Grid().locate([1, 2, 3], [1, 2]), "matching shapes"),
        (lambda: Grid().cells_of([(1, 2)]), "landing must be a Landing"),
        (lambda: Landing.placed((1, 2, 3)), "dice must be a list"),
        (lambda: Landing.placed([(1, 2, 3)]).rows(5), "out of bounds"),
        (lambda: Landing.stacked([]), "Landing.stacked cannot use"),
    ],
)
def test_a_slip_is_named(slip, message):
    with pytest.raises(DiedropError, match=message):
        slip()


@pytest.mark.parametrize("name", ["simulate", "aim", "tune", "duel"])
def test_a_batch_has_every_run_option_in_python_and_as_a_command(name, capsys):
    assert set(OPTIONS) < {each.name for each in parameters(name)}
    run([name, "--help"])
    assert {key for key in OPTIONS if OPTIONS[key].typed} < set(re.findall(r"--(\w+)", capsys.readouterr().out))


@pytest.mark.parametrize("name", ["simulate", "aim", "tune"])
def test_all_that_a_plan_holds_has_an_option_on_the_commands(name, capsys):
    run([name, "--help"])
    flags = {flag.replace("-", "_") for flag in re.findall(r"--([\w-]+)", capsys.readouterr().out)}
    assert set(Plan.model_fields) - flags - {"dice"} == {"grid", "rules"}  # an argument; --set


def test_simulate_still_takes_its_seed_in_third_place():
    assert diedrop.simulate("longsword", 10, 7, 1, defence=0).seed == 7


def test_numpy_s_own_numbers_are_no_slip():
    hand = Hand(np.int64(2), height=np.float32(100), wobble=np.array(3.0))
    lying = Landing.placed(np.array([(50, 50, 6)]))
    landing = throw(hand, Tray(size=np.array([200, 300])), lying, np.int64(3), np.uint32(1))
    assert landing.face.shape == (3, 3)


def test_resolve_takes_dice_as_text_or_pairs():
    typed = diedrop.resolve("longsword", "C4:6,C3:1,out", "C4:2").as_json()
    assert (
        typed == diedrop.resolve(diedrop.load_grid("longsword"), [("C4", 6), ("C3", 1), "out"], [("C4", 2)]).as_json()
    )
    assert (typed["pick"], typed["damage"]) == ("C3", 3)  # the Chop's 6 does not beat 4 + 2
