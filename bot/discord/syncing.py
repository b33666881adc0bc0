"""Keeping Discord's list of slash commands the same as ours."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

import discord
from discord import app_commands

from bot.discord.posting import FAILURES, may_fail, with_retries

log = logging.getLogger(__name__)

_OF_A_COMMAND = ("description", "contexts", "integration_types")
_LIMITS = ("required", "autocomplete", "choices", "min_value", "max_value")
_OF_AN_OPTION = ("name", "description", "type", *_LIMITS)


async def sync(tree: app_commands.CommandTree[discord.Client]) -> None:
    """Sends the commands if Discord's differ, whether this release or some other program changed them."""
    ours = [command.to_dict(tree) for command in tree.get_commands()]
    try:
        if _shapes(ours) != _shapes(await _listed(tree.client)):
            await with_retries(tree.sync)
            log.info("Synced %d slash commands.", len(ours))
    except FAILURES as error:
        log.warning("Could not sync the slash commands, and will try again in an hour: %s", error)


async def _listed(client: discord.Client) -> Iterable[Mapping[str, Any]]:
    with may_fail("read Discord's list of slash commands", logging.WARNING):
        return await with_retries(lambda: client.http.get_global_commands(client.application_id or 0))
    return []


def _shapes(commands: Iterable[Mapping[str, Any]]) -> dict[str, object]:
    """Returns what we declare of each command. Discord adds fields of its own, and leaves out false ones."""
    return {
        command["name"]: [[command.get(key) or None for key in _OF_A_COMMAND], _options(command)]
        for command in commands
    }


def _options(parent: Mapping[str, Any]) -> list[object]:
    """Returns the options of a command, or a group's subcommands with theirs."""
    return [
        [[option.get(key) or None for key in _OF_AN_OPTION], _options(option)]
        for option in parent.get("options") or ()
    ]
