"""A list of gear, as in `2 daggers, arrows (20), wand of light (9 charges), 5 gp`."""

import re
from decimal import Decimal
from typing import NamedTuple

from grammar.caching import by_text
from grammar.typography import plain

# What each coin is worth in copper.
COINS = {"pp": 1000, "gp": 100, "sp": 10, "cp": 1}
_METALS = {"platinum": "pp", "gold": "gp", "silver": "sp", "copper": "cp"}
_AMOUNT = r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12})(?:\.[0-9]{1,6})?|\.[0-9]{1,6}"
_COIN = rf"({_AMOUNT}) ?([pgsc]ps?|[gsc]|platinum|gold|silver|copper)\b(?: (?:pieces?|coins?))?"
_MONEY = re.compile(rf"(?:{_COIN}(?:,? ?(?:and )?))+", re.IGNORECASE)
# A comma in brackets or in a number does not end an entry.
_COMMA = re.compile(r"(?:;|,(?![0-9]{3}\b)|(?<![0-9]),)(?![^()]*\))")
# A count may be far past the limit, so that it is refused and not taken for part of a name.
_COUNT = r"([0-9]{1,3}(?:,[0-9]{3}){1,9}|[0-9]{1,30})"
_CHARGES = re.compile(
    rf",? ?(?:with )?\b{_COUNT}(?:/[0-9]+)? (?:charges?|chgs?)\b(?: left| remaining)?,? ?", re.IGNORECASE
)
_COUNTS = (
    re.compile(rf" [x×] ?{_COUNT}(?= \(|$)", re.IGNORECASE),
    re.compile(rf" ?\([x×]?{_COUNT}\)", re.IGNORECASE),
    re.compile(rf"^{_COUNT}(?: ?[x×])? (?!(?:ft|feet|foot|lbs?|days?|[pgsc]p)\b)", re.IGNORECASE),
)


class Listing(NamedTuple):
    """One entry of the list. What it leaves out is None."""

    name: str
    quantity: int | None = None
    charges: int | None = None


def read_coins(text: str) -> Decimal | None:
    """Returns what coins such as `3 gp 5 sp` come to in copper, or None if the text is anything else."""
    if len(text) > 100 or not _MONEY.fullmatch(text.strip()):
        return None
    found = re.findall(_COIN, text.lower())
    worths = (Decimal(n.replace(",", "")) * COINS[_METALS.get(coin, f"{coin[0]}p")] for n, coin in found)
    return sum(worths, Decimal())


def in_coins(copper: int) -> str:
    """Returns an amount in the fewest words, as in `1,092 gp 5 sp`."""
    counts = {"gp": copper // 100, "sp": copper // 10 % 10, "cp": copper % 10}
    return " ".join(f"{count:,} {coin}" for coin, count in counts.items() if count) or "0 gp"


def read_listing(text: str) -> Listing:
    name, count, charges = " ".join(plain(text).split()), None, None
    if found := _CHARGES.search(name):
        name, charges = (
            re.sub(r" ?\( ?\)", "", _CHARGES.sub("", name, 1)).strip(),
            int(found[1].replace(",", "")),
        )
    for pattern in _COUNTS:
        if count is None and (found := pattern.search(name)):
            name, count = pattern.sub("", name, 1), int(found[1].replace(",", ""))
    return Listing(name.strip(), count, charges)


def entries_in(text: str) -> list[str]:
    return [entry.strip() for entry in _COMMA.split(text) if entry.strip()]


@by_text(300_000)
def read_gear(text: str) -> tuple[tuple[Listing, ...], int]:
    """Returns a list's items, and what the coins among them come to in copper."""
    entries = [(entry, read_coins(entry)) for entry in entries_in(text)]
    listings = (read_listing(entry) for entry, coins in entries if coins is None)
    return tuple(each for each in listings if each.name), sum(int(coins or 0) for _, coins in entries)


def written_listing(name: str, count: int = 1, charges: int | None = None) -> str:
    text = name if count == 1 and read_listing(name).name == name else f"{name} x{count}"
    return text if charges is None else f"{text} ({charges} charge{'' if charges == 1 else 's'})"
