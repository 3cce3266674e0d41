"""The command line: parse, call, print."""

from __future__ import annotations

import gc
import importlib
import io
import pkgutil
import sys

import typer

from coloma.cli import commands
from coloma.cli.faults import print_faults, print_variant_warnings
from coloma.cli.terminal import complain
from coloma.document.errors import RulesError
from coloma.native.backend import forced
from coloma.system.extras import MissingExtraError


def application(wanted: str = "") -> typer.Typer:
    """Only the wanted command is imported, if there is one, so that each starts quickly."""
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback(help="Board game rules as data: play, check, test and study them.")(lambda: None)
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    for name in [wanted] if wanted in names else names:
        app.command(name)(importlib.import_module(f"{commands.__name__}.{name}").command)
    return app


def main() -> None:
    """Exit with 0 for success, 1 for faulty rules or a failed test, and 2 for a wrong call."""
    gc.set_threshold(50_000)  # Starting up makes many objects and no garbage.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    print_variant_warnings()
    try:
        forced()
    except ValueError as problem:
        complain(str(problem))
        sys.exit(2)
    try:
        application("".join(sys.argv[1:2]))(prog_name="coloma")
    except RulesError as problem:
        print_faults(problem.faults)
        sys.exit(1)
    except MissingExtraError as problem:
        complain(str(problem))
        sys.exit(2)
