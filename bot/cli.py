"""The `legsweep` command. Each subcommand imports its own parts, so that `play` never loads Discord."""

import gc
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

import click

from bot.settings import HOW_TO_GET_A_TOKEN, load_settings
from grammar.errors import Refusal

_FILE = click.Path(dir_okay=False, path_type=Path)
_EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_database = click.option(
    "--db",
    "database",
    type=_FILE,
    default=lambda: load_settings().database,
    help="The database. By default LEGSWEEP_DB, or legsweep.db.",
)


class _Legsweep(click.Group):
    def invoke(self, context: click.Context) -> object:
        try:
            return super().invoke(context)
        except Refusal as refusal:
            from bot.replies.hints import with_hint

            raise click.ClickException(with_hint(refusal)) from None


@contextmanager
def _starting() -> Iterator[None]:
    """Speeds up the imports inside it: the collector leaves them alone, and NumPy is not loaded."""
    gc.disable()
    # sqlite-utils loads NumPy wherever that happens to be installed. None marks it as missing.
    if "numpy" not in sys.modules:
        sys.modules["numpy"] = None  # type: ignore[assignment]
        import_module("sqlite_utils")
        del sys.modules["numpy"]
    yield
    gc.freeze()
    # By default the collector runs every 700 objects, and takes a tenth of each command.
    gc.set_threshold(50_000)
    gc.enable()


@click.group(cls=_Legsweep, invoke_without_command=True)
@click.version_option(package_name="legsweep")
@click.pass_context
def main(context: click.Context) -> None:
    """A Discord dice-and-rules bot for d20 games.

    With no command it connects to Discord if there is a token, and otherwise opens the terminal table.
    """
    # A server's name may hold an emoji, which a Windows pipe's code page lacks.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    if context.invoked_subcommand:
        return
    settings = load_settings()
    if settings.token:
        context.invoke(run)
    else:
        click.echo(f"There is no Discord token, so this is the terminal table.\n{HOW_TO_GET_A_TOKEN}\n")
        context.invoke(play_in_terminal, database=settings.database)


@main.command()
def run() -> None:
    """Connect to Discord."""
    with _starting():
        from bot.discord.process import serve

    serve(load_settings())


@main.command("play")
@click.option("--json", "as_json", is_flag=True, help="Answer each line with one line of JSON.")
@_database
def play_in_terminal(as_json: bool, database: Path) -> None:
    """Play in the terminal, with no token and no network."""
    with _starting():
        from bot.terminal.session import run_terminal

    run_terminal(database, as_json)


@main.command("import")
@click.argument("file", type=_EXISTING_FILE)
@click.option(
    "--server", default="", metavar="ID", help="For this server alone. By default for every server."
)
@_database
def import_collection(file: Path, server: str, database: Path) -> None:
    """Load a collection of creatures (CSV or JSON Lines) into the bestiary."""
    from bot.hosting.bulk_import import load_collection

    load_collection(database, file, server)


@main.command("check-rules")
@click.argument("file", type=_EXISTING_FILE)
def check_rules(file: Path) -> None:
    """Check a file of house rules without installing it."""
    from bot.hosting.check_rules import check_file

    click.echo(check_file(file))


@main.command()
def doctor() -> None:
    """Check the token, intent, permissions and database, and say how to mend each."""
    from bot.hosting.doctor import examine

    findings = examine(load_settings())
    for finding in findings:
        click.echo(finding)
    if any(finding.cure for finding in findings):
        raise SystemExit(1)


@main.command()
@click.argument("copy", metavar="[FILE]", type=click.Path(path_type=Path), required=False)
@_database
def backup(copy: Path | None, database: Path) -> None:
    """Copy the database to FILE, or to a dated file beside it. Safe while the bot runs."""
    from bot.hosting.backup import back_up

    click.echo(f"Backed up {database} to {back_up(database, copy)}")


@main.command("restore")
@click.argument("copy", metavar="FILE", type=_EXISTING_FILE)
@_database
def restore_backup(copy: Path, database: Path) -> None:
    """Put a backup in the database's place, keeping what was there as another backup."""
    from bot.hosting.backup import restore_from

    kept = restore_from(copy, database)
    click.echo(f"Restored {database} from {copy}" + (f". What it held is now in {kept}" if kept else ""))
