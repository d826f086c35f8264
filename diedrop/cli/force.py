"""The `--force` option, which every command that writes files has."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

from typer import Option

Force = Annotated[
    bool, Option("--force", help="Replace a file that no diedrop command wrote, or that has changed since.")
]
_OUTPUTS = {"output", "plot", "csv", "sheet"}  # the parameters that name a file to write


def with_force(command: Callable[..., None]) -> Callable[..., None]:
    """The command with `--force`, and with users' files protected from it otherwise. Unchanged if it writes none."""
    signature = inspect.signature(command, eval_str=True)
    if not _OUTPUTS & signature.parameters.keys():
        return command

    @wraps(command)
    def protected(force: bool, **arguments: Any) -> None:
        from diedrop.files.protection import protecting

        with protecting(force, "give another name, or add --force"):
            command(**arguments)

    force = inspect.Parameter("force", inspect.Parameter.KEYWORD_ONLY, default=False, annotation=Force)
    parameters = [*signature.parameters.values(), force]
    protected.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    protected.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return protected
