"""How a batch is run. A field of `Run` is a keyword of every batch function, and may be an option of its command.

The commands load this before they know what is asked of them, so it imports its work late.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import dataclass
from functools import cache, cached_property, wraps
from inspect import getdoc, signature
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Concatenate, ParamSpec, TypeVar, get_type_hints

from diedrop.lab.progress import Advance, unwatched

if TYPE_CHECKING:
    from diedrop.lab.duel.matches import Match
    from diedrop.lab.plan import Plan
    from diedrop.lab.runner import Runner
    from diedrop.lab.throwers.defender import Defender

P = ParamSpec("P")
R = TypeVar("R")

File = str | PathLike[str]
Progress = Callable[[int, str], AbstractContextManager[Advance]]  # given the total and its unit

MAX_SEED = 2**53  # the largest that every JSON reader keeps exact
_ALL_CORES = "Processes to use; by default one for each core."


def no_progress(total: int, unit: str) -> AbstractContextManager[Advance]:
    return nullcontext(unwatched)


class About:
    """An option's words in `help()`. One that commands have too is `typed` there as a type, with Typer's settings."""

    def __init__(self, words: str, typed: type | None = None, **settings: Any) -> None:
        self.words, self.typed = words, typed
        self.settings: dict[str, Any] = {"help": words} | settings


@dataclass
class Run:
    seed: Annotated[
        int | None,
        About("Repeat a run exactly. Without it, one is drawn and shown.", int, min=0, max=MAX_SEED, metavar="N"),
    ] = None
    workers: Annotated[
        int | None,
        About("Processes to use; None is one for each core.", int, min=1, metavar="N", help=_ALL_CORES),
    ] = 1
    cluster: Annotated[str | None, About("Run on this Dask scheduler's workers.", str, metavar="ADDRESS")] = None
    plot: Annotated[File | None, About("Draw the result as a PNG, SVG or PDF.", Path, metavar="FILE")] = None
    force: Annotated[bool, About("Replace a file that diedrop did not write.")] = False
    progress: Annotated[
        Progress, About("`progress(total, unit)` gives a context, and that a function to call with each amount done.")
    ] = no_progress
    report: Annotated[
        Callable[[Any], object] | None, About("It is called with the result, before any file is written.")
    ] = None

    @cached_property
    def drawn_seed(self) -> int:
        from diedrop.lab.statistics import seed_or_drawn

        return seed_or_drawn(self.seed)

    @property
    def plot_path(self) -> Path | None:
        return None if self.plot is None else Path(self.plot)

    @contextmanager
    def running(self, total: int, unit: str, *plans: "Plan | Match") -> Iterator["Runner"]:
        """With its progress shown. The plans' defenders learn any new table first, so that no two workers do."""
        from diedrop.lab.runner import Runner
        from diedrop.workers import keeping_workers

        for defender in dict.fromkeys(defender for each in plans for defender in each.defenders):
            self._learn(defender)
        with self.progress(total, unit) as advance, keeping_workers():
            yield Runner(self.workers, self.cluster, advance)

    def _learn(self, defender: "Defender") -> None:
        from diedrop.lab.throwers.practice import THROWS

        with ExitStack() as stack:
            bar = cache(lambda: stack.enter_context(self.progress(THROWS, "practice throws, made once for this table")))
            defender.learn(lambda done: bar()(done))

    def deliver(self, result: R, plot: Callable[[R, Path], object], save: Callable[[], object] = lambda: None) -> R:
        """Report a result, then write its files, so that a failed write loses nothing."""
        if self.report:
            self.report(result)
        save()
        if self.plot_path:
            plot(result, self.plot_path)
        return result


OPTIONS: dict[str, About] = {name: hint.__metadata__[0] for name, hint in Run.__annotations__.items()}


def batch_function(function: Callable[Concatenate[Run, P], R]) -> Callable[P, R]:
    """Make `function(run, ..., **options)` public: `Run`'s fields join its arguments, their checks and its `help()`."""
    from diedrop.arguments import checked_arguments
    from diedrop.files.protection import protecting

    hints = get_type_hints(function) | get_type_hints(Run)
    _, *own, options = signature(function).parameters.values()
    shared = [
        each.replace(kind=own[-1].kind, annotation=hints[name]) for name, each in signature(Run).parameters.items()
    ]
    declared = signature(function).replace(parameters=[*own, *shared, options])

    @wraps(function)
    def public(*arguments: Any, **keywords: Any) -> R:
        given = declared.bind(*arguments, **keywords)
        given.apply_defaults()
        run = Run(*(given.arguments.pop(each.name) for each in shared))
        with protecting(run.force, "give another name, or force=True"):
            return function(run, *given.args, **given.kwargs)

    words = "".join(f"    {name}: {about.words}\n" for name, about in OPTIONS.items())
    public.__doc__ = (getdoc(function) or "").replace("    options: ", f"{words}    options: ", 1)
    public.__annotations__ = hints
    public.__signature__ = declared  # type: ignore[attr-defined]
    return checked_arguments(public)
