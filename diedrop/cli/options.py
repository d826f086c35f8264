"""Arguments and options that several commands share.

Use one as a parameter's type, `seed: Seed = None`, or a whole group, `table: TableOptions`.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, is_dataclass
from functools import partial
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from diedrop import defaults
from diedrop.api.run import OPTIONS, Progress, Run
from diedrop.cli.output import progress_bar, show_report

_OUTPUTS = {"output", "plot", "csv", "sheet"}  # the parameters that name a file to write
_TYPED: dict[object, Any] = {
    int: int,
    float: float,
    bool: bool,
    tuple[str, ...]: list[str],
}  # any other field of a plan is typed as text

GridName = Annotated[str, Argument(metavar="GRID", help="A grid file, or the name of a shipped grid.")]
TableFile = Annotated[
    Path | None, Option("--table", metavar="FILE", help="A table file: tray, walls, drop height, dice and surface.")
]
Surface = Annotated[
    str | None, Option("--surface", metavar="NAME", help="card, felt or wood, in place of the table's.")
]
Seed = Annotated[int | None, Option("--seed", **OPTIONS["seed"].settings)]
Json = Annotated[bool, Option("--json", help="Print JSON in place of tables.")]
Force = Annotated[
    bool, Option("--force", help="Replace a file that no diedrop command wrote, or that has changed since.")
]
Set = Annotated[
    list[str] | None, Option("--set", metavar="KEY=VALUE", help="Change a setting for this run. May be repeated.")
]
Vary = Annotated[
    list[str] | None,
    Option("--vary", metavar="KEY=A,B,C", help="Run once for each value, a row each. Repeat it for every combination."),
]
Throws = Annotated[int, Option("--throws", min=1, metavar="N", help="How many attacks to throw.")]
Handful = Annotated[
    str | None, Option("--dice", metavar="2d4+6d6", help="The dice to drop, of any kinds; by default a table's own.")
]
DieKind = Annotated[str, Option("--die", metavar="KIND", help="The attacker's dice: d4, d6, d8, d10, d12 or d20.")]
Wobble = Annotated[float, Option("--wobble", metavar="MM", help="The thrower's error, as one standard deviation.")]


@dataclass
class TableOptions:
    """The conditions of every throw. The names are keywords of `lab.plan.plans_for` and `matches.matches_for`."""

    wobble: Wobble = defaults.WOBBLE
    speed_error: Annotated[
        float,
        Option("--speed-error", metavar="SHARE", help="The error in a throw's velocity, as a share of its speed."),
    ] = defaults.SPEED_ERROR
    table: TableFile = None
    surface: Surface = None
    set: Set = None


@dataclass
class RunOptions(Run):
    progress: Progress = progress_bar
    as_json: Json = False

    def keywords(self, show: Callable[[Any], object]) -> dict[str, Any]:
        """For a function of `diedrop.api`, whose result `show` prints as tables."""

        def report(result: Any) -> None:
            show_report(self.as_json, result.as_json, partial(show, result), result.assumptions)

        return {name: getattr(self, name) for name in OPTIONS} | {"report": report}


def with_shared_options(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer each field of a command's groups as an option, and gather them again for the call.

    A command that writes files also gets `--force`, and without it leaves users' own files alone.
    One that takes `**attack` gets the options among the fields of `Plan`, and is passed those that are not as usual.
    """
    parameters = signature(command, eval_str=True).parameters
    groups: dict[str, Any] = {
        name: each.annotation for name, each in parameters.items() if is_dataclass(each.annotation)
    }
    own = {name: each for name, each in parameters.items() if name not in groups and each.kind != each.VAR_KEYWORD}
    attack = list(_plan_flags(own)) if any(each.kind == each.VAR_KEYWORD for each in parameters.values()) else []
    flat = [*own.values(), *attack, *(each for group in groups.values() for each in _flags(group))]
    if writes := any(each.name in _OUTPUTS for each in flat):
        flat.append(Parameter("force", Parameter.KEYWORD_ONLY, default=False, annotation=Force))

    def flat_command(**given: Any) -> None:
        for name, group in groups.items():
            given[name] = group(**{each.name: given.pop(each.name) for each in _flags(group)})
        for each in attack:
            if given[each.name] == each.default:
                del given[each.name]
        if not writes:
            return command(**given)
        from diedrop.files.protection import protecting  # the app's window must not wait for this

        with protecting(given.pop("force"), "give another name, or add --force"):
            return command(**given)

    flat_command.__signature__ = Signature([each.replace(kind=Parameter.KEYWORD_ONLY) for each in flat])  # type: ignore[attr-defined]
    flat_command.__doc__ = command.__doc__
    return flat_command


def _plan_flags(own: dict[str, Parameter]) -> Iterator[Parameter]:
    """One that is also among a command's `own` parameters is taken out of those, and gives its default."""
    from diedrop.lab.plan import Plan

    for name, field in Plan.model_fields.items():
        if field.description:
            default, words = own.pop(name).default if name in own else field.default, field.description
            if name in ("attack", "die"):  # to give either, even as usual, sets aside a table's own handful
                default, words = None, f"{words}  [default: {default}]"
            flag = f"--{name.replace('_', '-')}"
            spellings = dict.fromkeys([flag, flag.replace("defence", "defense").replace("armour", "armor")])
            option = Option(*spellings, metavar=field.title, help=words)
            typed = Annotated[_TYPED.get(field.annotation, str) | None, option]  # type: ignore[valid-type]
            yield Parameter(name, Parameter.KEYWORD_ONLY, default=None if default == () else default, annotation=typed)


def _flags(group: type) -> Iterator[Parameter]:
    for name, field in signature(group, eval_str=True).parameters.items():
        if name not in OPTIONS:
            yield field
        elif typed := OPTIONS[name].typed:
            flag = Option(f"--{name.replace('_', '-')}", **OPTIONS[name].settings)
            yield field.replace(default=None, annotation=Annotated[typed | None, flag])
