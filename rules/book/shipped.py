"""The rulesets, spells, items and classes that come with the bot, as their TOML files have them."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

import tomli

Raw = dict[str, Any]
CONTENT = files("rules") / "content"
_EVERYDAY = "everyday.toml"
DEFAULT = "epic-path"


def read_toml(file: Traversable) -> Raw:
    return tomli.loads(file.read_text(encoding="utf-8"))


def _files_in(folder: Traversable) -> list[Traversable]:
    return sorted(folder.iterdir(), key=lambda file: file.name)


class LazyTables(Mapping[str, Raw]):
    """The tables of a folder that is too large to parse at once. Each is parsed when it is asked for."""

    def __init__(self, folder: str, prefix: str = "") -> None:
        text = "\n".join(file.read_text(encoding="utf-8") for file in _files_in(CONTENT / folder))
        parts = re.split(rf"(?m)^\[{re.escape(prefix)}([a-z0-9-]+)\]\n", text)
        self._texts = dict(zip(parts[1::2], parts[2::2], strict=True))

    def aliases(self, key: str) -> list[str]:
        """Returns a table's aliases without parsing it."""
        line = re.search(r"(?m)^aliases = (.*)", self._texts[key])
        return re.findall(r'"(.*?)"', line[1]) if line else []

    def __getitem__(self, key: str) -> Raw:
        return tomli.loads(self._texts[key])

    def __iter__(self) -> Iterator[str]:
        return iter(self._texts)

    def __len__(self) -> int:
        return len(self._texts)


lazy_tables = cache(LazyTables)


@cache
def shipped_section(section: str) -> Mapping[str, Raw]:
    """Returns the entries of a section that every ruleset shares, such as `spells` or `races`."""
    if section == "spells":
        return lazy_tables("spells", "spells.")
    if section == "items":
        parts = [file for file in _files_in(CONTENT / "items") if file.name != "qualities.toml"]
    else:
        folder = CONTENT / ("items" if section == "qualities" else "characters")
        parts = [file for file in _files_in(folder) if file.name.startswith(section)]
    return {key: entry for file in parts for key, entry in read_toml(file)[section].items()}


def with_name(key: str, table: Raw) -> Raw:
    """Returns the table, with a name made of its key if it has none."""
    return {"name": key.replace("-", " ").capitalize()} | table


def as_list(value: Any) -> list[Any]:
    """Returns the value of a key that takes one item or a list of them."""
    return value if isinstance(value, list) else [value]


@cache
def shipped() -> dict[str, Raw]:
    """Returns each shipped ruleset's files as one table, by the name of its folder."""
    return {name: shipped_ruleset(name) for name in _folders()}


@cache
def shipped_ruleset(name: str) -> Raw:
    """Returns one shipped ruleset's files as one table, and reads no other's."""
    ruleset: Raw = {}
    for file in _files_in(_folders()[name]):
        if file.name == _EVERYDAY:
            continue
        for key, value in read_toml(file).items():
            ruleset[key] = ruleset.get(key, {}) | value if isinstance(value, dict) else value
    return ruleset


@cache
def _folders() -> dict[str, Traversable]:
    folders = (*CONTENT.iterdir(), *(CONTENT / "addons").iterdir())
    return dict(sorted((each.name, each) for each in folders if (each / "ruleset.toml").is_file()))


@cache
def everyday_words() -> dict[str, list[str]]:
    """Returns the phrases that players use for each entry of any shipped ruleset, by the entry's key."""
    phrases: dict[str, list[str]] = {}
    for file in filter(lambda file: file.is_file(), (folder / _EVERYDAY for folder in _folders().values())):
        for key, listed in read_toml(file).items():
            phrases.setdefault(key, []).extend(listed)
    return phrases


def rulesets() -> list[str]:
    return [key for key, system in shipped().items() if not system.get("add-on")]


def add_ons() -> list[str]:
    return [key for key, system in shipped().items() if system.get("add-on")]


def lineage(name: str) -> list[str]:
    """Returns a shipped ruleset's key, then its parent's, and so on."""
    parent = shipped_ruleset(name).get("extends")
    return [name, *(lineage(parent) if parent else ())]
