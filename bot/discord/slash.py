"""One slash command for each declared Command, with its autocomplete and its form."""

import asyncio
import inspect
import json
import logging
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.binding.binder import yes_or_no
from bot.context.command import Choices, Command, Slot
from bot.discord.forms import filled_in, form_of
from bot.discord.markup import shorten, size
from bot.discord.message_menus import message_menus
from bot.discord.posting import may_fail
from bot.discord.relay import Relay
from bot.discord.requests import interaction_request, uploads_of
from bot.discord.responding import acknowledge
from bot.lookup.completion import ranked
from bot.messages.menus import MENU_CHOICES
from bot.pipeline.worker import Worker
from grammar.errors import Refusal
from rules.names import squash

log = logging.getLogger(__name__)

_HELP_LENGTH = 100
CHOICE_LENGTH = 100
# Autocomplete cannot be deferred.
COMPLETE_SECONDS = 2.5

_GROUPS = {
    "character": "Levels, experience, choices and prepared spells",
    "referee": "Calling for rolls, afflictions, monsters that play themselves, and how hard a fight is",
    "follower": "Summons, companions, familiars and mounts",
    "gear": "Items and money",
    "field": "Doors and traps on the map",
}
_TYPES = {
    "text": str,
    "choice": str,
    "bonus": int,
    "switch": bool,
    "file": discord.Attachment,
    "user": discord.User,
    "role": discord.Role,
}


class Slash(app_commands.CommandTree[discord.Client]):
    def __init__(
        self, client: discord.Client, commands: Iterable[Command], relay: Relay, worker: Worker
    ) -> None:
        # A user's own install would bring the commands to servers and chats that the bot is not in.
        super().__init__(
            client,
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=False
            ),
        )
        self._relay = relay
        self._worker = worker
        self._declared = {command.name: command for command in commands}
        groups = {name: app_commands.Group(name=name, description=text) for name, text in _GROUPS.items()}
        for group in groups.values():
            self.add_command(group)
        for command in self._declared.values():
            (groups[command.group] if command.group else self).add_command(self._build(command))
            if command.name == "import":
                for menu in message_menus(command, relay):
                    self.add_command(menu)

    def submit(self, interaction: discord.Interaction, data: Mapping[str, Any]) -> None:
        """Runs a submitted form. Its id holds the rest of its command, so it works even after a restart."""
        name, values = json.loads(data["custom_id"])
        command = self._declared[name]
        request = interaction_request(interaction, "slash", command.line(values | filled_in(data)))
        self._relay.interaction(request, interaction, likely_private=command.private)

    async def ask_for_a_character(self, interaction: discord.Interaction) -> None:
        """Opens the form of `/new`, with the races and classes of the channel's book."""
        command, request = self._declared["new"], interaction_request(interaction, "slash", "")
        menus = {slot.name: slot.choices for slot in command.slots if slot.choices}
        async with asyncio.timeout(COMPLETE_SECONDS):
            offers = await self._worker.ask(
                lambda table: {name: table.complete(request, choices, {}) for name, choices in menus.items()},
                request.place.server,
            )
        form = form_of("Make a character", command.name, command.slots, {}, offers)
        await _respond(interaction, partial(interaction.response.send_modal, form))

    async def on_error(self, interaction: discord.Interaction, error: Exception, /) -> None:
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            self.client.dispatch("foreign_command")
            text = "That command has changed. Reload Discord, or try `/help`."
        else:
            log.error("Could not take interaction %s", interaction.id, exc_info=error)
            text = "Something went wrong, and nothing was changed. The host's log has the details."
        if interaction.type is not discord.InteractionType.autocomplete:
            await _respond(interaction, partial(interaction.response.send_message, text, ephemeral=True))

    def _build(self, command: Command) -> app_commands.Command[Any, ..., None]:
        async def callback(interaction: discord.Interaction, **given: Any) -> None:
            await self._run(command, interaction, {slot.name: given[key] for key, slot in slots.items()})

        # discord.py reads options from a signature, where a name such as `as` cannot stand.
        slots = {f"slot{index}": slot for index, slot in enumerate(command.slots) if slot.kind != "form"}
        first = inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_ONLY)
        signature = inspect.Signature([first, *(_parameter(key, slot) for key, slot in slots.items())])
        vars(callback)["__signature__"] = signature
        app_commands.describe(**{key: shorten(slot.help, _HELP_LENGTH) for key, slot in slots.items()})(
            callback
        )
        app_commands.rename(**{key: slot.name for key, slot in slots.items()})(callback)
        fixed = {key: _choices(slot.among) for key, slot in slots.items() if slot.kind == "choice"}
        app_commands.choices(**fixed)(callback)
        built: app_commands.Command[Any, ..., None] = app_commands.Command(
            name=command.name, description=shorten(command.summary, _HELP_LENGTH), callback=callback
        )
        for key, slot in slots.items():
            if slot.choices:
                self._offer(built, key, slot.name, slot.choices)
            elif slot.among and slot.kind == "text":
                _suggest(built, key, slot.among)
        return built

    async def _run(self, command: Command, interaction: discord.Interaction, given: dict[str, Any]) -> None:
        uploads = [value for value in given.values() if isinstance(value, discord.Attachment)]
        people = [value for value in given.values() if isinstance(value, discord.User | discord.Member)]
        values = {
            name: value.mention if value in people or isinstance(value, discord.Role) else value
            for name, value in given.items()
            if value is not None and value not in uploads
        }
        form = next((slot for slot in command.slots if slot.kind == "form"), None)
        if form and not uploads:
            await _open_form(interaction, command, form, values)
        else:
            request = interaction_request(interaction, "slash", command.line(values), people)
            # Until it is played, nobody knows whether its options hold a hidden number.
            likely_private = command.private or bool(values or uploads)
            self._relay.interaction(request, interaction, uploads_of(uploads), likely_private)

    def _offer(
        self, built: app_commands.Command[Any, ..., None], key: str, name: str, choices: Choices
    ) -> None:
        @built.autocomplete(key)
        async def complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
            request = interaction_request(interaction, "slash", typed)
            others = {slot: str(value) for slot, value in interaction.namespace if slot != name}
            try:
                async with asyncio.timeout(COMPLETE_SECONDS):
                    offers = await self._worker.ask(
                        lambda table: table.complete(request, choices, others), request.place.server
                    )
            except Exception:
                log.exception("Could not complete %s", choices)
                return []
            # A shortened offer would be submitted shortened.
            fitting = [offer for offer in offers if 0 < size(offer) <= CHOICE_LENGTH]
            return _choices(fitting)


def _choices(offers: Sequence[str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=offer, value=offer) for offer in offers[:MENU_CHOICES]]


def _suggest(built: app_commands.Command[Any, ..., None], key: str, words: Sequence[str]) -> None:
    @built.autocomplete(key)
    async def complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return _choices(ranked(typed, {squash(word): word for word in words}))


def _parameter(key: str, slot: Slot) -> inspect.Parameter:
    default = inspect.Parameter.empty if slot.required else None
    # The bounds are known only at run time, so this is no annotation that mypy could read.
    bounded: Any = app_commands.Range
    kind = bounded[int, *slot.within] if slot.kind == "number" else _TYPES[slot.kind]
    return inspect.Parameter(key, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind)


async def _open_form(
    interaction: discord.Interaction, command: Command, slot: Slot, values: dict[str, str | int]
) -> None:
    """Checks the other options first, as the form's id must hold them and a refusal loses the paste."""
    for name, value in values.items():
        try:
            values[name] = "yes" if yes_or_no(str(value).strip(), name) else "no"
        except Refusal:
            text = f"`{name}` takes yes or no. `/{command.name} {name}:yes` opens a box to paste into."
            await _respond(interaction, partial(interaction.response.send_message, text, ephemeral=True))
            return
    form = form_of(command.name.capitalize(), command.name, [slot], values, {})
    await _respond(interaction, partial(interaction.response.send_modal, form))


async def _respond(interaction: discord.Interaction, call: Callable[[], Awaitable[object]]) -> None:
    """Makes a response that follows no change, so that losing it costs the user only another try."""
    with may_fail(f"answer interaction {interaction.id}", logging.WARNING):
        await acknowledge(call)
