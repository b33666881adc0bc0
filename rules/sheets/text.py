"""A file's text and the text of its fields: decoding, tidying and quoting them."""

import re
from unicodedata import normalize

from grammar.errors import Refusal
from grammar.typography import plain, visible
from rules.sheets.limits import FIELD_CHARACTERS


def file_text(data: bytes, what: str = "The file") -> str:
    """Decodes a file as editors and spreadsheets save it. `what` names the file in a refusal."""
    # Most runs never meet a file.
    from bs4 import UnicodeDammit

    read = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = read.unicode_markup or ""
    if "\0" in text or (text and read.contains_replacement_characters):
        raise Refusal(f"{what} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return text


_BRACKETED = re.compile(r"\([^()]{0,300}\)")
_NUMBER = re.compile(r"([+-]?) ?(\d{1,3}(?:,\d{3}){1,2}|\d{1,9})(?!\d|[.,]\d|d\d)")


def tidy(text: str) -> str:
    """Returns one field's text, on one line and with plain dashes."""
    text = " ".join(plain(normalize("NFC", visible(text))).split())
    if len(text) > FIELD_CHARACTERS:
        raise Refusal(f"One stat holds at most {FIELD_CHARACTERS} characters: {cited(text)}.")
    return text


def masked(text: str) -> str:
    """Returns the text at its own length with its brackets blotted out, so that a search skips asides."""
    for _depth in range(2):
        text = _BRACKETED.sub(lambda aside: "\0" * len(aside[0]), text)
    return text


def cited(text: str) -> str:
    shown = " ".join(plain(text[:200]).split()).strip(" ,;") or "nothing"
    return f"`{shown}`" if len(shown) <= 60 else f"`{shown[:59]}…`"


def stat_slug(text: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", text.lower().replace("'", "")))


def leading_number(text: str) -> int | None:
    found = _NUMBER.match(text.strip())
    return int(found[1] + found[2].replace(",", "")) if found else None


def is_dash(text: str) -> bool:
    return bool(re.match(r"-(?! ?\d)|n/a\b|none\b", text.strip(), re.IGNORECASE))


def unfenced(text: str) -> str:
    return re.sub(r"\A\s*```(?:[a-z]{1,10}(?=\r?\n))?|```\Z", "", text.lstrip("\ufeff").rstrip())
