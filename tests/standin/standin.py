"""A small Discord on 127.0.0.1, and what its users can do."""

import asyncio
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Self, TypeVar

from aiohttp import web

from tests.standin import world
from tests.standin.gateway import MESSAGE_CONTENT
from tests.standin.limits import MESSAGE_MENU, SELECT
from tests.standin.rest import API, MODAL, Interaction, Rest
from tests.standin.world import BOT, PEOPLE, Channel, Json, Server

T = TypeVar("T")

# Only a failing test waits this long.
PATIENCE = 90
COMMAND, COMPONENT, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5


async def until(found: Callable[[], T | None]) -> T:
    async with asyncio.timeout(PATIENCE):
        while not (result := found()):
            await asyncio.sleep(0.01)
    return result


class StandIn(Rest):
    def __init__(self, shards: int = 1) -> None:
        super().__init__(shards)
        self._runner = web.AppRunner(self.application(), access_log=None, shutdown_timeout=0.1)
        self._address = ""
        self._delay = 0.0

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self._address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.gateway.url = f"ws://{self._address}/gateway"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    @property
    def settings(self) -> dict[str, str]:
        urls = {"DISCORD_API_URL": f"http://{self._address}{API}", "DISCORD_GATEWAY_URL": self.gateway.url}
        return urls | {"DISCORD_TOKEN": world.TOKEN}

    async def dispatch(self, server: Server | None, event: str, data: Json) -> None:
        if self.gateway.sessions:
            await self.gateway.session(server).dispatch(event, data)

    @contextmanager
    def delayed(self, seconds: float) -> Iterator[None]:
        """The block's interactions are this old by the time that they are sent to the bot."""
        self._delay = seconds
        try:
            yield
        finally:
            self._delay = 0.0

    def server(self) -> Server:
        self.servers.append(Server())
        return self.servers[-1]

    async def remove(self, server: Server) -> None:
        """Removes the bot from the server."""
        self.servers.remove(server)
        await self.dispatch(server, "GUILD_DELETE", {"id": str(server.id)})

    async def invite(self, server: Server) -> None:
        """Adds the bot to the server. Unlike an outage's end, that leaves out `unavailable`."""
        self.servers.append(server)
        payload = server.payload(list(self.channels.values()))
        del payload["unavailable"]
        await self.dispatch(server, "GUILD_CREATE", payload)

    def direct_to(self, name: str) -> list[Json]:
        """Returns the direct messages that the person has been sent."""
        return self.direct[PEOPLE[name]].messages if PEOPLE[name] in self.direct else []

    async def channel(self, server: Server | None = None, **details: Any) -> Channel:
        channel = Channel(server or self.servers[0], **details)
        self.channels[channel.id] = channel
        if channel.announced:
            await self.dispatch(
                channel.server, "THREAD_CREATE" if channel.parent else "CHANNEL_CREATE", channel.payload()
            )
        return channel

    async def say(self, channel: Channel, text: str, by: str = "gm", files: Mapping[str, bytes] = {}) -> Json:
        mentioned = f"<@{BOT}>" in text
        # A mention adds the bot to a private thread.
        if mentioned and channel.private:
            await self.dispatch(channel.server, "THREAD_CREATE", channel.payload())
            channel.private = False
        readable = (
            mentioned or not channel.server or self.gateway.session(channel.server).intents & MESSAGE_CONTENT
        )
        message = channel.message(
            PEOPLE[by],
            content=text if readable else "",
            mentions=[world.user(BOT)] if mentioned else [],
            attachments=[self._upload(name, data) for name, data in files.items()],
        )
        if not channel.shuts_out_the_bot:
            await self.dispatch(channel.server, "MESSAGE_CREATE", message)
        return message | {"content": text}

    async def forward(self, said: Json, channel: Channel, by: str = "gm") -> Json:
        """Forwards a message. The copy has nothing of its own, and holds the original as a snapshot."""
        kept = ("type", "content", "embeds", "attachments", "components", "flags", "timestamp")
        snapshot = {part: said[part] for part in kept} | {"edited_timestamp": None}
        copy = channel.message(
            PEOPLE[by],
            flags=world.HAS_SNAPSHOT,
            message_reference={"type": 1, "channel_id": said["channel_id"], "message_id": said["id"]},
            message_snapshots=[{"message": snapshot}],
        )
        await self.dispatch(channel.server, "MESSAGE_CREATE", copy)
        return copy

    def laid_out(self, channel: Channel, texts: Sequence[str], files: Mapping[str, bytes] = {}) -> Json:
        """Returns another bot's Components V2 message. Its files are not listed as attachments."""
        heading, *rest = ({"type": 10, "content": text} for text in texts)
        button = {"type": 2, "style": 2, "label": "Roll", "custom_id": "roll"}
        parts = [{"type": 9, "components": [heading], "accessory": button}, {"type": 14}, *rest]
        for name, data in files.items():
            url = self._upload(name, data)["url"]
            parts.append({"type": 13, "file": {"url": url}, "name": name, "size": len(data)})
        container = {"type": 17, "components": [*parts, {"type": 1, "components": [button]}]}
        return channel.message(world.snowflake(), flags=world.COMPONENTS_V2, components=[container])

    async def repost(self, said: Json, text: str) -> None:
        """Deletes a message and posts the text by webhook, as Tupperbox and PluralKit do."""
        channel, hook = self.channels[int(said["channel_id"])], world.snowflake()
        channel.deleted.add(said["id"])
        copy = channel.message(hook, content=text, webhook_id=str(hook))
        del copy["member"]
        await self.dispatch(channel.server, "MESSAGE_CREATE", copy)

    async def ask(self, channel: Channel, text: str, by: str = "gm", files: Mapping[str, bytes] = {}) -> Json:
        """Says it, and returns the first message of the bot's reply."""
        said = await self.say(channel, text, by, files)
        return await until(lambda: reply_to(said, channel))

    async def slash(
        self, channel: Channel, name: str, *values: str, by: str = "gm", **named: str | int | bytes
    ) -> Interaction:
        """The values fill the command's options in order, and the named ones by name. Bytes are a picture."""
        [command] = [command for command in self.commands if command["name"] == name]
        types = {option["name"]: option["type"] for option in command.get("options", ())}
        given = dict(zip(types, values, strict=False)) | named
        files = {key: self._upload("picture.png", v) for key, v in given.items() if isinstance(v, bytes)}
        given |= {key: file["id"] for key, file in files.items()}
        options = [{"name": key, "type": types[key], "value": value} for key, value in given.items()]
        data = {"id": str(command["id"]), "name": name, "type": 1, "options": options}
        data["resolved"] = {"attachments": {file["id"]: file for file in files.values()}}
        return await self._interact(Interaction(channel), COMMAND, data, by)

    async def use_app(self, message: Json, name: str, by: str = "gm") -> Interaction:
        """Picks an entry under Apps in the message's context menu."""
        [command] = [c for c in self.commands if (c["name"], c["type"]) == (name, MESSAGE_MENU)]
        target = {"target_id": message["id"], "resolved": {"messages": {message["id"]: message}}}
        data = {"id": str(command["id"]), "name": name, "type": MESSAGE_MENU} | target
        return await self._interact(Interaction(self.channels[int(message["channel_id"])]), COMMAND, data, by)

    async def submit(self, opened: Interaction, text: str, by: str = "gm") -> Interaction:
        """Waits for the command's modal, and submits it with the text in its one box."""
        callback = await until(lambda: opened.callback)
        assert callback["type"] == MODAL
        [label] = callback["data"]["components"]
        box = {"type": 4, "id": 2, "custom_id": label["component"]["custom_id"], "value": text}
        data = {
            "custom_id": callback["data"]["custom_id"],
            "components": [{"type": 18, "id": 1, "component": box}],
        }
        return await self._interact(Interaction(opened.channel), SUBMIT, data, by)

    async def fill_in(self, opened: Interaction, by: str = "gm", **answers: str) -> Interaction:
        """Waits for a modal of several fields, and submits it with these texts and these picks."""
        callback = await until(lambda: opened.callback)
        assert callback["type"] == MODAL
        rows = []
        for field in (label["component"] for label in callback["data"]["components"]):
            answer = answers.pop(field["custom_id"], "")
            assert answer or not field["required"]
            assert "options" not in field or answer in [option["value"] for option in field["options"]]
            given = {"values": [answer]} if "options" in field else {"value": answer}
            rows.append(
                {"type": 18, "component": {"type": field["type"], "custom_id": field["custom_id"]} | given}
            )
        assert not answers
        data = {"custom_id": callback["data"]["custom_id"], "components": rows}
        return await self._interact(Interaction(opened.channel), SUBMIT, data, by)

    async def click(self, message: Json, label: str, by: str = "gm") -> Interaction:
        [button] = [part for part in _parts(message) if part.get("label") == label]
        interaction = Interaction(self.channels[int(message["channel_id"])], message)
        return await self._interact(
            interaction, COMPONENT, {"custom_id": button["custom_id"], "component_type": 2}, by
        )

    async def pick(self, message: Json, *labels: str, by: str = "gm") -> Interaction:
        """Picks these choices from the message's menu that has the first."""
        [menu] = [part for part in _parts(message) if labels[0] in _choices(part)]
        assert len(labels) <= menu["max_values"]
        values = [_choices(menu)[label] for label in labels]
        data = {"custom_id": menu["custom_id"], "component_type": SELECT, "values": values}
        interaction = Interaction(self.channels[int(message["channel_id"])], message)
        return await self._interact(interaction, COMPONENT, data, by)

    async def _interact(self, interaction: Interaction, kind: int, data: Json, by: str) -> Interaction:
        interaction.id = world.snowflake_at(self.now() - self._delay)
        interaction.began -= self._delay
        interaction.delayed = bool(self._delay)
        self.interactions[interaction.id] = interaction
        channel = interaction.channel
        assert channel.server
        payload = {
            "id": str(interaction.id),
            "token": str(interaction.id),
            "application_id": str(BOT),
            "version": 1,
            "type": kind,
            "data": data,
            "guild_id": str(channel.server.id),
            "channel": channel.payload(),
            "member": world.member(PEOPLE[by]) | {"permissions": str(channel.server.granted)},
            "app_permissions": str(channel.permissions),
            "attachment_size_limit": 10 * 1024 * 1024,
        }
        pressed = {"message": interaction.original} if interaction.original else {}
        await self.dispatch(channel.server, "INTERACTION_CREATE", payload | pressed)
        return interaction

    def _upload(self, name: str, data: bytes) -> Json:
        file = world.snowflake()
        self.files[file] = data
        url = f"http://{self._address}/files/{file}"
        return {"id": str(file), "filename": name, "size": len(data), "url": url, "proxy_url": url}


def _parts(message: Json) -> list[Json]:
    return [part for row in message["components"] for part in row["components"]]


def _choices(part: Json) -> dict[str, str]:
    return {option["label"]: option["value"] for option in part.get("options", ())}


def labels_of(message: Json) -> list[str]:
    """Returns the labels of the message's choices and buttons."""
    return [label for part in _parts(message) for label in _choices(part) or [part["label"]]]


def reply_to(said: Json, channel: Channel) -> Json | None:
    return next(
        (sent for sent in channel.messages if sent.get("nonce", "").startswith(f"{said['id']}.")), None
    )


async def answer_to(interaction: Interaction) -> Json:
    def shown() -> Json | None:
        filled = [message for message in interaction.messages if message["content"] not in ("thinking", "…")]
        return filled[0] if filled else None

    return await until(shown)
