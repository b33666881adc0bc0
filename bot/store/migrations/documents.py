"""A table, a log entry or an export of an earlier format, as today's structs read it."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import msgspec

from bot.store.migrations.boosts import give_rules
from bot.store.migrations.lines import line_fields
from grammar.errors import Refusal
from rules.book.book import Book
from rules.book.house.formats import house_files_in
from rules.book.shipped import add_ons, rulesets
from rules.rulesets import load
from rules.state.encounter import Combatant

Json = Any
JsonObject = dict[str, Json]
_HERO_POINT = re.compile(r"hero point (roll|damage|no-critical) (\d+) (\d+)")
# Format 2's fields that are now mechanisms' own state, each with its key in `memory`.
_EFFECT_FIELDS = {"aid": "aid", "parry": "parry", "poison": "poison", "unfinished": "unfinished"}
# A sheet's stats, and an effect's changes to them.
_BY_STAT = ("stats", "changes")
# Conditions that were shipped later. A marker or a buff of such a name must not gain their rules.
_NOW_CONDITIONS = (
    *(
        "afflicted",
        "assisting",
        "at-work",
        "aura-off",
        "averting",
        "behind-mount",
        "cared-for",
        "challenging",
    ),
    *("constrained", "crafting", "fighting-on", "glued", "hidden", "holding-spoils", "hunting", "identified"),
    *("inert", "jammed", "judging", "lamed", "lionhearted", "mounted", "mutated", "quick-drawn", "quivering"),
    *("reorienting", "single-minded", "slipping", "spell-shielded", "spellfighting", "steadied", "striding"),
    *("summoned", "surging", "tired-from-running", "treated", "weatherproof"),
)
_PLAY_FIELDS = {"hero_points": "hero-points", "guarded": "guarded", "stakes": "stakes"}


def upgraded(document: Json, book: Callable[[], Book], house: Callable[[], str] = str) -> Json:
    """Returns decoded JSON with every combatant and play in it, at any depth, in today's form.

    `book` and `house` give the rules and the house files that it was written under, which few documents need.
    """
    from rules.book.house.migration.taken_keys import with_moved_stats

    own_conditions = cache(lambda: _house_conditions(house()))

    def walk(value: Json, ids: dict[str, int]) -> Json:
        if isinstance(value, list):
            ids = ids | {each["name"]: each["id"] for each in value if _is_a_combatant(each)}
            return [walk(each, ids) for each in value]
        if not isinstance(value, dict):
            return value
        value = {
            key: with_moved_stats(each) if key in _BY_STAT and isinstance(each, dict) else walk(each, ids)
            for key, each in value.items()
        }
        if _is_a_combatant(value):
            return _combatant(value, ids, book, own_conditions)
        return _play(value) if "move" in value and "actor" in value else value

    return walk(document, {})


def give_buttons_their_plays(entry: JsonObject) -> None:
    """Format 1 kept a move that answers an attack only as the line `instead MOVE TARGET as NAME`."""
    for button in entry.get("actions", ()):
        words = button.get("line", "").split()
        if len(words) < 2 or words[0] != "instead" or "play" in button:
            continue
        for record in entry.get("records", ()):
            sides = [record["play"]["actor"], record["play"].get("target")]
            if button["by"] in sides:
                sides.remove(button["by"])
                button["play"] = {"move": words[1], "actor": button["by"], "target": sides[0]}


def _is_a_combatant(value: Json) -> bool:
    return isinstance(value, dict) and "id" in value and isinstance(value.get("name"), str)


def _combatant(
    combatant: JsonObject,
    ids: dict[str, int],
    book: Callable[[], Book],
    own_conditions: Callable[[], dict[str, str]],
) -> JsonObject:
    combatant.pop("borrowed", None)
    effects = combatant.get("effects")
    if not isinstance(effects, list):
        return combatant
    for effect in effects:
        if not isinstance(effect, dict):
            continue
        if line := effect.pop("line", ""):
            bearer = msgspec.convert(combatant | {"effects": []}, Combatant, strict=False)
            effect |= line_fields(str(effect.get("name")), str(line), bearer, ids, _books(book))
        if (name := effect.get("name")) in _NOW_CONDITIONS:
            effect["name"] = own_conditions().get(str(name), f"{name} effect")
        if effect.keys() & {"aid", "parry", "unfinished"}:
            effect["table_only"] = True
        _move_to_memory(effect, _EFFECT_FIELDS)
        give_rules(effect)
    return combatant


def _house_conditions(house: str) -> dict[str, str]:
    """Returns today's key of each condition that these house files made up, by the key that they gave it."""
    from rules.book.house.migration.taken_keys import MOVED_CONDITIONS

    try:
        paths = {path for file in house_files_in(house) for path in file.own.paths}
    except Refusal:
        return {}
    keys = {name: MOVED_CONDITIONS.get(name, name) for name in _NOW_CONDITIONS}
    return {name: key for name, key in keys.items() if ("conditions", key) in paths}


def _move_to_memory(holder: JsonObject, fields: dict[str, str]) -> None:
    if memory := {key: holder.pop(field) for field, key in fields.items() if field in holder}:
        holder["memory"] = memory


def _books(own: Callable[[], Book]) -> Iterator[Book]:
    """Yields the document's rules and then all others, as a table may have changed its rules since."""
    yield own()
    for name in rulesets():
        yield load(name)
    for name in add_ons():
        yield load("core", (name,))


def _play(play: JsonObject) -> JsonObject:
    if isinstance(options := play.get("options"), dict):
        _move_out_of_options(play, options)
    _move_to_memory(play, _PLAY_FIELDS)
    return play


def _move_out_of_options(play: JsonObject, options: JsonObject) -> None:
    """Format 1 kept hero points, a guarded ally and a bid's stakes among a play's options."""
    for key in list(options):
        if found := _HERO_POINT.fullmatch(key):
            point = {
                "use": found[1],
                "strike": int(found[2]),
                "hero": int(found[3]),
                "amount": options.pop(key),
            }
            play.setdefault("hero_points", []).append(point)
    if "guarded id" in options:
        play["guarded"] = options.pop("guarded id")
    if "their bonus" in options:
        keys = {"rival_bonus": "their bonus", "price": "stakes", "damage": "dice"}
        play["stakes"] = {field: options.pop(key) for field, key in keys.items() if key in options}
