"""The stand-in's REST routes, and the faults that a test can put in their way."""

import asyncio
import json
import re
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from email.utils import formatdate
from functools import partial
from typing import Any

from aiohttp import web

from tests.standin import limits, world
from tests.standin.gateway import Gateway
from tests.standin.world import BOT, EPHEMERAL, Channel, Json, RateLimit, Rejected, Server

API = "/api/v10"
MESSAGE, THINKING, UPDATE_LATER, UPDATE, CHOICES, MODAL = 4, 5, 6, 7, 8, 9
_Route = Callable[..., Any]


@dataclass
class Fault:
    # Matched against "METHOD /path".
    pattern: str
    # 0 breaks the connection.
    status: int
    times: int
    # The call takes effect, and only its response is lost.
    arrives: bool


@dataclass
class Interaction:
    channel: Channel
    # The message whose button was pressed, and then whichever @original names.
    original: Json | None = None
    id: int = field(default_factory=world.snowflake)
    began: float = field(default_factory=time.monotonic)
    callback: Json | None = None
    thinking: bool = False
    # It reached the bot late, through no fault of the bot's.
    delayed: bool = False
    # The bot tried to acknowledge it after its three seconds.
    too_late: bool = False
    messages: list[Json] = field(default_factory=list)
    # Some response was public, if only for a moment, so anyone could read the command's options.
    exposed: bool = False

    def post(self, body: Json) -> Json:
        self.messages.append(_post(self.channel, body))
        self.exposed |= not self.messages[-1]["flags"] & EPHEMERAL
        return self.messages[-1]


class Rest:
    def __init__(self, shards: int) -> None:
        self.servers = [Server() for _ in range(shards)]
        self.channels: dict[int, Channel] = {}
        self.direct: dict[int, Channel] = {}
        self.closed_to_direct: set[int] = set()
        self.interactions: dict[int, Interaction] = {}
        self.commands: list[Json] = []
        self.files: dict[int, bytes] = {}
        self.gateway = Gateway(shards, self._server_payloads)
        # Seconds by which Discord's clock is ahead of the host's.
        self.clock_ahead = 0.0
        # Seconds by which a proxy's Date header is ahead of Discord's clock.
        self.proxy_ahead = 0.0
        self.faults: list[Fault] = []
        self._held: dict[str, asyncio.Event] = {}
        self.calls_held = 0
        # Seconds that each new message takes.
        self.latency = 0.0
        self.download_latency = 0.0
        self.calls: list[str] = []
        # The name of each file that the bot has sent.
        self.uploads: list[str] = []
        # Calls that a correct bot never makes.
        self.violations: list[str] = []
        self._nonces: dict[str, Json] = {}

    def fail(self, pattern: str, status: int, times: int = 1, arrives: bool = False) -> None:
        self.faults.append(Fault(pattern, status, times, arrives))

    @contextmanager
    def holding(self, pattern: str) -> Iterator[None]:
        """Keeps the calls that match "METHOD /path" waiting until the block ends."""
        self._held[pattern] = asyncio.Event()
        try:
            yield
        finally:
            self._held.pop(pattern).set()

    def now(self) -> float:
        """Returns Discord's Unix time."""
        return time.time() + self.clock_ahead

    def application(self) -> web.Application:
        message, original = (
            "/channels/{channel}/messages/{message}",
            "/webhooks/{_}/{token}/messages/@original",
        )
        routes: dict[str, _Route] = {
            "GET /users/@me": lambda _: world.user(BOT),
            "GET /oauth2/applications/@me": self._application,
            "GET /gateway/bot": self._gateway,
            "GET /users/@me/guilds": lambda _: self._server_payloads(),
            "GET /guilds/{server}": lambda _, server: self._server(server),
            "GET /guilds/{server}/channels": lambda _, server: self._server(server)["channels"],
            "GET /guilds/{_}/members/{person}": lambda _, _server, person: world.member(person),
            "GET /applications/{_}/commands": lambda *_: self.commands,
            "PUT /applications/{_}/commands": self._sync,
            "POST /users/@me/channels": self._open_direct,
            "GET /channels/{channel}": lambda _, channel: self.channels[channel].payload(),
            "GET /channels/{channel}/messages": self._history,
            "POST /channels/{channel}/messages": self._create,
            "PUT /channels/{channel}/messages/pins/{message}": partial(self._pin, True),
            "DELETE /channels/{channel}/messages/pins/{message}": partial(self._pin, False),
            f"PATCH {message}": self._edit,
            f"DELETE {message}": self._delete,
            "POST /interactions/{_}/{token}/callback": self._callback,
            "POST /webhooks/{_}/{token}": self._follow_up,
            f"PATCH {original}": self._edit_original,
            f"DELETE {original}": self._delete_original,
            "DELETE /webhooks/{_}/{token}/messages/{message}": self._delete_follow_up,
        }
        app = web.Application(client_max_size=25 * 1024 * 1024)
        for line, route in routes.items():
            method, path = line.split()
            app.router.add_route(method, API + path, self._handler(route))
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_get("/gateway/resume", self.gateway.serve)
        app.router.add_get("/files/{file}", self._download)
        app.on_response_prepare.append(self._date)
        return app

    async def _date(self, _: web.Request, response: web.StreamResponse) -> None:
        response.headers["Date"] = formatdate(self.now() + self.proxy_ahead, usegmt=True)

    def _handler(self, route: _Route) -> Callable[[web.Request], Awaitable[web.Response]]:
        async def handle(request: web.Request) -> web.Response:
            call = f"{request.method} {request.path.removeprefix(API)}"
            self.calls.append(call)
            body = await _body(request)
            if request.content_type == "multipart/form-data":
                self.uploads += [file["filename"] for file in body.get("data", body)["attachments"]]
            for pattern, released in list(self._held.items()):
                if re.search(pattern, call):
                    self.calls_held += 1
                    await released.wait()
            if self.latency and call.endswith("/messages"):
                await asyncio.sleep(self.latency)
            limit = self._rate_limit(call)
            if limit and not limit.take():
                refusal = {
                    "message": "You are being rate limited.",
                    "retry_after": limit.wait,
                    "global": False,
                }
                return _respond(refusal, 429, limit)
            fault = self._fault(call)
            try:
                if (
                    "token" not in request.match_info
                    and request.headers["Authorization"] != f"Bot {world.TOKEN}"
                ):
                    raise Rejected(401, 0, "401: Unauthorized")
                answer = (
                    route(body, *map(int, request.match_info.values()))
                    if not fault or fault.arrives
                    else None
                )
            except Rejected as error:
                if error.code in (50035, 40060) and not self.faults:
                    self.violations.append(f"{call}: {error}")
                return _respond({"code": error.code, "message": str(error)}, error.status)
            if fault:
                return _fail(fault, request)
            return web.Response(status=204) if answer is None else _respond(answer, 200, limit)

        return handle

    def _fault(self, call: str) -> Fault | None:
        return next((fault for fault in self.faults if fault.times and re.search(fault.pattern, call)), None)

    def _rate_limit(self, call: str) -> RateLimit | None:
        posting = re.fullmatch(r"POST /channels/(\d+)/messages", call)
        return self.channels[int(posting[1])].rate_limit if posting else None

    async def _download(self, request: web.Request) -> web.Response:
        self.calls.append(call := f"GET {request.path}")
        await asyncio.sleep(self.download_latency)
        if fault := self._fault(call):
            return _fail(fault, request)
        return web.Response(body=self.files[int(request.match_info["file"])])

    def _server_payloads(self) -> list[Json]:
        return [server.payload(list(self.channels.values())) for server in self.servers]

    def _server(self, server: int) -> Json:
        return next(payload for payload in self._server_payloads() if payload["id"] == str(server))

    def _application(self, _: None) -> Json:
        named = {"id": str(BOT), "name": "Legsweep", "description": "", "icon": None, "verify_key": ""}
        flags = 1 << 19 if self.gateway.intent_granted else 0
        return named | {
            "bot_public": True,
            "bot_require_code_grant": False,
            "owner": world.user(1),
            "flags": flags,
        }

    def _gateway(self, _: None) -> Json:
        starts = {
            "total": 1000,
            "remaining": self.gateway.logins_left,
            "reset_after": 3_600_000,
            "max_concurrency": 1,
        }
        return {"url": self.gateway.url, "shards": self.gateway.shards, "session_start_limit": starts}

    def _sync(self, commands: list[Json], application: int) -> list[Json]:
        limits.check_commands(commands)
        own = {"application_id": application, "description": ""}
        self.commands = [{"id": world.snowflake()} | own | each for each in commands]
        # Discord leaves out what is false or empty.
        for command in self.commands:
            options = [{k: v for k, v in option.items() if v} for option in command.pop("options", [])]
            command.update({"options": options} if options else {})
        return self.commands

    def _open_direct(self, body: Json) -> Json:
        person = int(body["recipient_id"])
        channel = self.direct.setdefault(person, Channel(None))
        channel.denied = world.SEND if person in self.closed_to_direct else 0
        self.channels[channel.id] = channel
        return channel.payload() | {"recipients": [world.user(person)]}

    def _create(self, body: Json, channel_id: int) -> Json:
        if body.get("enforce_nonce") and body["nonce"] in self._nonces:
            return self._nonces[body["nonce"]]
        channel = self.channels[channel_id]
        channel.require(world.SEND_IN_THREADS if channel.parent else world.SEND)
        if channel.locked and not channel.permissions & world.MANAGE_THREADS:
            raise Rejected(403, 160005, "Thread is locked")
        quoted = body.get("message_reference", {})
        if str(quoted.get("message_id")) in channel.deleted and quoted.get("fail_if_not_exists", True):
            raise Rejected(400, 50035, "Invalid Form Body: unknown message")
        needs = {"embeds": world.EMBED, "attachments": world.ATTACH, "message_reference": world.HISTORY}
        for part, permission in needs.items():
            if body.get(part):
                channel.require(permission)
        channel.archived = False
        message = self._nonces[body["nonce"]] = _post(channel, body)
        return message

    def _history(self, query: Json, channel: int) -> list[Json]:
        earlier = [each for each in self.channels[channel].messages if int(each["id"]) < int(query["before"])]
        return earlier[::-1][: int(query["limit"])]

    def _find(self, channel: int, message: int) -> Json:
        for found in self.channels[channel].messages:
            if found["id"] == str(message):
                return found
        raise Rejected(404, 10008, "Unknown Message")

    def _edit(self, body: Json, channel: int, message: int) -> Json:
        if self.channels[channel].archived:
            raise Rejected(400, 50083, "Thread is archived")
        return _change(self._find(channel, message), body)

    def _delete(self, _: None, channel: int, message: int) -> None:
        self.channels[channel].messages.remove(self._find(channel, message))

    def _pin(self, pinned: bool, _: None, channel: int, message: int) -> None:
        self.channels[channel].require(world.PIN)
        own_pins = sum(each["pinned"] for each in self.channels[channel].messages)
        if pinned and own_pins + self.channels[channel].other_pins >= world.PINS:
            raise Rejected(400, 30003, f"Maximum number of pins reached ({world.PINS})")
        self._find(channel, message)["pinned"] = pinned

    def _callback(self, body: Json, _: int, token: int) -> Json:
        interaction = self.interactions[token]
        if interaction.callback:
            raise Rejected(400, 40060, "Interaction has already been acknowledged")
        if time.monotonic() - interaction.began > 3:
            interaction.too_late = True
            if not (interaction.delayed or self.faults):
                self.violations.append(f"Interaction {token} was not acknowledged in time")
            raise Rejected(404, 10062, "Unknown interaction")
        data = body.get("data") or {}
        if body["type"] in (MESSAGE, THINKING):
            interaction.thinking = body["type"] == THINKING
            interaction.original = interaction.post(
                {"content": "thinking"} | data if interaction.thinking else data
            )
        elif body["type"] == UPDATE and interaction.original:
            _change(interaction.original, data)
        elif body["type"] == CHOICES:
            limits.check_choices(data["choices"])
        elif body["type"] == MODAL:
            limits.check_modal(data)
        interaction.callback = body
        made = {"response_message_id": interaction.messages[0]["id"]} if interaction.messages else {}
        return {"interaction": {"id": str(interaction.id), "type": 2} | made}

    def _acknowledged(self, token: int) -> Interaction:
        if not self.interactions[token].callback:
            raise Rejected(404, 10015, "Unknown Webhook")
        return self.interactions[token]

    def _follow_up(self, body: Json, application: int, token: int) -> Json:
        interaction = self._acknowledged(token)
        # The first follow-up fills the placeholder, and keeps its audience whatever it asks for.
        if interaction.thinking:
            return self._edit_original(body, application, token)
        return interaction.post(body)

    def _edit_original(self, body: Json, _: int, token: int) -> Json:
        interaction = self._acknowledged(token)
        assert interaction.original
        blank = {"content": ""} if interaction.thinking else {}
        interaction.thinking = False
        return _change(interaction.original, blank | body)

    def _delete_original(self, _: None, application: int, token: int) -> None:
        original = self._acknowledged(token).original
        assert original
        self._delete_follow_up(None, application, token, int(original["id"]))

    def _delete_follow_up(self, _: None, _application: int, token: int, message: int) -> None:
        channel = self._acknowledged(token).channel
        for messages in (channel.messages, *(each.messages for each in self.interactions.values())):
            messages[:] = [each for each in messages if each["id"] != str(message)]


def _post(channel: Channel, body: Json) -> Json:
    message = _change(channel.message(BOT, flags=body.get("flags", 0)), body)
    if not message["flags"] & EPHEMERAL:
        channel.messages.append(message)
        # Only a new message notifies, and only by its content.
        allowed = body.get("allowed_mentions", {"parse": ["users"]})
        for user in set(map(int, re.findall(r"<@!?(\d+)>", message["content"]))):
            if "users" in allowed.get("parse", ()) or user in map(int, allowed.get("users", ())):
                channel.notified.append(user)
    return message


def _change(message: Json, body: Json) -> Json:
    kept = ("embeds", "components", "attachments", "nonce", "message_reference", "allowed_mentions")
    changes = {part: body[part] for part in kept if part in body}
    if "content" in body:
        changes["content"] = body["content"] or ""
    limits.check_message(message | changes)
    message.update(changes)
    return message


async def _body(request: web.Request) -> Any:
    if request.content_type != "multipart/form-data":
        return await request.json() if request.can_read_body else dict(request.query)
    form = await request.post()
    body = json.loads(str(form["payload_json"]))
    uploads = [part for part in form.values() if isinstance(part, web.FileField)]
    described = body.get("data", body).get("attachments", [])
    body.get("data", body)["attachments"] = [
        {"id": n, "filename": upload.filename, "size": len(upload.file.read()), "url": "", "proxy_url": ""}
        | {"description": described[n].get("description")}
        for n, upload in enumerate(uploads)
    ]
    return body


def _respond(data: object, status: int = 200, limit: RateLimit | None = None) -> web.Response:
    # discord.py reads JSON only under exactly this type, and takes a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 google"} | (limit.headers if limit else {})
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


def _fail(fault: Fault, request: web.Request) -> web.Response:
    fault.times -= 1
    if not fault.status and request.transport:
        request.transport.abort()
    return _respond(
        {"message": "Injected", "code": 0, "retry_after": 0.2, "global": False}, fault.status or 500
    )
