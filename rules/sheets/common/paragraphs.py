"""The figures in a paragraph of a stat block's special abilities. Its prose is not kept."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from rules.names import counted
from rules.rulesets import load
from rules.sheets.common.paragraph_phrases import phrases_of, says_more
from rules.sheets.limits import ABILITIES_LISTED, FIELD_CHARACTERS

_DICE = r"\d{1,3}d\d{1,3}(?: ?[+-] ?\d{1,3}(?![\dd]))?"
_TIME = rf"(?:{_DICE}|\d{{1,3}}) (?:round|minute|hour|day)s?"
_ABILITY = r"(?:str|dex|con|int|wis|cha)(?:ength|terity|stituti?on|elligence|dom|risma)?\b"
_SAVE = r"fort(?:itude)?\b|ref(?:lex)?\b|will\b"
_KIND = re.compile(r"\((?:ex|su|sp)(?:(?: or|,|/) ?(?:ex|su|sp))?\)", re.IGNORECASE)
_NAME = re.compile(r"(?:[A-Z][\w'-]{0,24} (?:(?:of|the|and|to|in|from|with) ){0,2}){1,5}$")
_CHECK = re.compile(
    rf"dc (?P<dc>\d\d?) (?P<save>{_SAVE})"
    rf"|\b(?P<first>{_SAVE})\.?(?: sav(?:e|ing throw)| half| negates| partial)?,? \(?dc (?P<then>\d\d?)"
)
_HARM = re.compile(
    rf"(?<![\w+-])(?<!dc )(?P<amount>{_DICE}|\d\d?) (?:additional )?(?:(?:hit )?points? of )?"
    rf"(?:(?P<ability>{_ABILITY})(?P<drain> drain)?|(?P<staged>bleed|negative levels?)"
    r"|(?P<kind>(?:[a-z]{4,11} ){0,2}?)(?:damage|(?=and \d+d\d+ \w+ damage)))"
)
# What a made save leaves of the damage, and damage that comes before the save and so whatever it is.
_LESSER = re.compile(
    rf"reduces (?:this|the) [a-z ]{{0,24}}?to (?:only )?({_DICE}|\d\d?)(?! ?(?:round|minute|d\d))[^.]*"
)
_REGARDLESS = re.compile(
    r"damage,? and [^.]{0,70}?must (?:also )?(?:make|succeed)|negates [^.]{0,40} but not"
)
_VERBS = {
    "dazes": "dazed",
    "stuns": "stunned",
    "deafens": "deafened",
    "blinds": "blinded",
    "dazzles": "dazzled",
}
_VERBS |= {"staggers": "staggered", "entangles": "entangled", "cower": "cowering", "cowers": "cowering"}
_USES = re.compile(
    r"(?P<times>once|twice|(?:two|three|four|five|\d\d?) times) (?:per|a) day"
    rf"|(?:every|again for) (?P<wait>{_TIME})|once (?:per|every) (?P<unit>minute|hour)"
)
_PHYSICAL = "(?:bludgeoning|piercing|slashing)"
_DEALS = re.compile(rf"\bdeals? (?:both )?({_PHYSICAL}(?: and {_PHYSICAL})?) damage")
_COUNTS = {"once": "1", "twice": "2", "two": "2", "three": "3", "four": "4", "five": "5"}
_AFFLICTION = re.compile(
    r"\b(?P<label>save|onset|frequency|(?:initial |secondary )?effect|cure):? (?P<value>[^;]{1,150}?)"
    r"(?=[;.](?!\w)|, (?:onset|frequency|effect|cure)\b|$)"
)
# In prose these usually describe the ability's requirement or victim, and not its effect.
_NO_EFFECTS = ("grappled", "grappling", "pinned", "pinning", "helpless", "dead", "invisible", "charging")


class Paragraph(Struct, frozen=True):
    """An ability's name, and each figure that was found for it, as the stat `special` writes it."""

    name: str
    save: str = ""
    dc: int | None = None
    half: bool = False
    harms: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    lasts: str = ""
    uses: str = ""
    # How far it goes, as in `30-ft. cone`.
    reach: str = ""
    # When and how it is played, as in `ranged touch`.
    phrases: tuple[str, ...] = ()
    # Its text says more than its figures do.
    in_part: bool = False
    # For an affliction: `poison`, `disease` or `curse`, what delivers it, and its onset, rate and cure.
    affliction: str = ""
    via: str = ""
    course: tuple[str, ...] = ()
    # For an attack: how far it carries, as in `40 ft., 5 increments`, and its kinds of damage.
    range: str = ""
    deals: str = ""


def split_paragraphs(text: str, known: Sequence[str]) -> Iterator[Paragraph]:
    """Yields each `Name (Ex) …` of a block's special abilities. `known` are names that its lines gave."""
    marks = list(islice(_KIND.finditer(text), ABILITIES_LISTED))
    floors = [0, *(mark.end() for mark in marks)]
    names = [_name(text[floor : mark.start()], known) for floor, mark in zip(floors, marks, strict=False)]
    ends = [*(mark.start() - len(name) for mark, name in zip(marks[1:], names[1:], strict=True)), len(text)]
    for name, mark, end in zip(names, marks, ends, strict=False):
        if name.strip():
            read = read_paragraph(name, text[mark.end() : end])
            # It matters only where DR would otherwise apply.
            solid = any(re.search(f"{_PHYSICAL}$", harm) for harm in read.harms)
            if solid and mark[0].lower() == "(su)":
                read = replace(read, phrases=(*read.phrases, "supernatural"))
            yield read


def _name(before: str, known: Sequence[str]) -> str:
    """Returns the end of the text that is a name: a line of its own, a listed name or capitalised words."""
    tail = re.split(r"[.:;)\n]", before[-80:])[-1]
    if len(tail.split()) <= 5 and not re.search(r"\d", tail):
        return tail
    listed = [name for name in known if tail.lower().rstrip().endswith(name)]
    capitalised = None if tail.isupper() else _NAME.search(tail.rstrip() + " ")
    name = capitalised[0].strip() if capitalised else max(listed, key=len, default=tail.split()[-1])
    return tail[len(tail.rstrip()) - len(name) :]


def read_paragraph(name: str, prose: str) -> Paragraph:
    """Returns the figures of one ability's prose: an affliction's line, or else those around its save."""
    text = " ".join(prose[:FIELD_CHARACTERS].lower().replace("fort.", "fort").split())
    if (line := re.search(r"\bsave:? (?:fort|ref|will)[^;]{0,60}; ?(?:onset|freq).*", text)) is not None:
        fields = {found["label"]: found["value"] for found in reversed([*_AFFLICTION.finditer(line[0])])}
        lead = re.split(r"[.:]", text[: line.start()])[-1]
        kind = re.search(r"poison|disease|curse", f"{name.lower()} {lead}")
        read = affliction(name, kind[0] if kind else "", lead.partition("-")[0].strip(" ;,"), fields)
        prose = text[: line.start()]
        # Only a recharge is kept of how often it is used, as a rate by the day would be its frequency.
        uses = uses_in(prose)
        return replace(
            read,
            uses=uses if uses.startswith("every") else "",
            reach=_reach(prose) if uses else "",
            phrases=phrases_of(prose, prose),
            in_part=read.in_part or uses.endswith("/day") or bool(harms_in(prose)),
        )
    deals = _DEALS.search(text)
    return replace(_around_its_save(name, text), range=_range(text), deals=deals[1] if deals else "")


def _range(text: str) -> str:
    if found := re.search(r"range increment[a-z ]{0,36}? (\d{1,3}) f|(\d{1,3})-foot range increment", text):
        thrown = re.search(r"\b(?:hurl|throw|toss)", text)
        return f"{found[1] or found[2]} ft., {5 if thrown else 10} increments"
    found = re.search(r"\brange of (\d{1,3}) f|(\d{1,3}) feet \(no range increment", text)
    return f"{found[1] or found[2]} ft." if found else ""


def _around_its_save(name: str, text: str) -> Paragraph:
    sentences = re.split(r"(?<!ft)\. ", _as_conditions(text))
    at = next((at for at, sentence in enumerate(sentences) if _CHECK.search(sentence)), None)
    if at is None:
        # Only the first sentences are read, as the creature's description may follow them.
        opening = ". ".join(sentences[:2])
        harms = next(filter(None, map(harms_in, sentences[:2])), ())
        phrases = phrases_of(opening, opening)
        return Paragraph(name, harms=harms, uses=uses_in(text), phrases=phrases, in_part=says_more(opening))
    near = [sentences[at], *sentences[:at][::-1], *sentences[at + 1 : at + 2]]
    around, check = ". ".join(near), _CHECK.search(near[0])
    assert check
    conditions = next(filter(None, map(conditions_in, near)), ())[:1]
    lasts = conditions and re.search(rf"(?:{conditions[0][:4]}[^.]*? for|lasts|until) ({_TIME})", around)
    half = bool(re.search(r"\bhal(?:f|ves)\b(?! (?:speed|its|the[^.]*hit dice))", around))
    harms, saving = _damage(near, half)
    return Paragraph(
        name,
        save_name(check["save"] or check["first"]),
        int(check["dc"] or check["then"]),
        half,
        harms,
        conditions,
        lasts[1] if lasts else "",
        uses_in(text),
        _reach(around),
        (*phrases_of(text, ". ".join(sentences[: at + 1])), *saving),
        says_more(text),
    )


def _as_conditions(text: str) -> str:
    """Returns the text with verbs such as `stuns` put as the conditions that they give."""
    return re.sub(rf"\b({'|'.join(_VERBS)})\b", lambda verb: _VERBS[verb[1]], text)


def _damage(near: list[str], half: bool) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Returns the damage of the sentences around a save, and any phrase for what a made one does to it."""
    around = ". ".join(near)
    harms = next(filter(None, (harms_in(_LESSER.sub("", sentence)) for sentence in near)), ())
    if not harms or re.search(r"weapon (?:also )?takes|strikes [^.]* takes [^.]* unless the weapon", near[0]):
        return (), ()
    if lesser := _LESSER.search(around):
        kind = harms[0].partition(" ")[2]
        return (*harms, f"{(harms_in(lesser[0]) or [f'{lesser[1]} {kind}'])[0]} on a save"), ()
    if half:
        return harms, ()
    if _REGARDLESS.search(near[0]):
        return harms, ("partial",)
    return harms, ("negates",) if re.search(r"\bavoid|negates|\bor takes?\b|unless|fails", near[0]) else ()


def _reach(text: str) -> str:
    """Returns the area or the range that the text gives. An area away from its user is only a range."""
    distances = re.findall(r"(\d{1,3})[- ](?:feet|foot|ft)", text)
    area = re.search(r"(\d{1,3})[- ](?:foot|ft\.?)(?:[- ]radius)?[- ](cone|line|burst|spread|radius)", text)
    if area and (area[2] in ("cone", "line") or "range of" not in text):
        return f"{area[1]}-ft. {area[2].replace('radius', 'burst')}"
    return f"{distances[0]} ft." if distances else ""


def affliction(name: str, kind: str, via: str, fields: Mapping[str, str]) -> Paragraph:
    """Returns an affliction from its line's `save`, `onset`, `frequency`, `effect` and `cure`."""
    said = {label: value.lower() for label, value in fields.items()}
    check = _CHECK.search(said.get("save", ""))
    effect = said.get("effect") or said.get("secondary effect") or said.get("initial effect", "")
    effect = re.sub(r"\([^()]*\)| until .*", "", effect)
    onset, lasts = re.search(_TIME, said.get("onset", "")), re.search(rf"for ({_TIME})", effect)
    cure = re.search(r"(\d) (?:consecutive )?save", said.get("cure", ""))
    course = (
        f"onset {onset[0]}" if onset else "",
        _frequency(said.get("frequency", "")),
        f"cure {counted(int(cure[1]), 'save')}" if cure else "",
    )
    return Paragraph(
        name,
        save_name(said.get("save", "") or "fort"),
        int(check["dc"] or check["then"]) if check and "+ 1/2" not in said["save"] else None,
        harms=harms_in(re.sub(r"(\d (?:acid|cold|electricity|fire))\b(?! damage)", r"\1 damage", effect)),
        conditions=conditions_in(effect, nouns=True),
        lasts=lasts[1] if lasts else "",
        affliction=kind if kind in ("poison", "disease", "curse") else "",
        via=via if re.fullmatch(r"[a-z]+(?: [a-z]+)?", via) and via not in (kind, "injury") else "",
        course=tuple(filter(None, course)),
        in_part="initial effect" in said or says_more(said.get("effect", "")),
    )


def _frequency(text: str) -> str:
    if rate := re.search(rf"1 ?[/ ] ?(round|minute|hour|day)(?: for? ({_TIME}))?", text):
        return f"1/{rate[1]}" + (f" for {rate[2]}" if rate[2] else "")
    rounds = re.fullmatch(r"\d\d? rounds", text)
    return f"1/round for {text}" if rounds else ""


def save_name(text: str) -> str:
    """Returns `Fort`, `Ref` or `Will` for the first save that the text names, or an empty string."""
    found = re.search(_SAVE, text.lower())
    return {"f": "Fort", "r": "Ref", "w": "Will"}[found[0][0]] if found else ""


def harms_in(text: str) -> tuple[str, ...]:
    """Returns each amount that the text calls damage, drain, bleed or negative levels, as in `1d4 Con`."""
    types, harms = load("core").damage_types, []
    for found in _HARM.finditer(text.lower()):
        words = [word for word in (found["kind"] or "").split() if word in types or word == "nonlethal"]
        kind = found["staged"] or " ".join(words) or "damage"
        if found["ability"]:
            kind = found["ability"][:3].title() + (found["drain"] or "")
        harms.append(f"{found['amount'].replace(' ', '')} {kind}")
    return tuple(dict.fromkeys(harms))


def conditions_in(text: str, nouns: bool = False) -> tuple[str, ...]:
    """Returns the conditions that the text names. With `nouns`, `nausea` counts as well as `nauseated`."""
    book = load("core")
    text = re.sub(r"turn(?:s|ed)? (?:in)?to (?:solid )?stone", "petrified", text.lower())
    named = (book.condition_words.get(word, "") if nouns else word for word in re.findall(r"[a-z]+", text))
    plain = (key for key in named if key in book.conditions and book.conditions[key].stages == "no")
    return tuple(
        key for key in dict.fromkeys(plain) if key not in _NO_EFFECTS and (nouns or _is_an_adjective(key))
    )


def _is_an_adjective(key: str) -> bool:
    return key.endswith("ed") or key in ("prone", "shaken", "asleep", "unconscious", "cowering")


def uses_in(text: str) -> str:
    """Returns how often the text says that it can be used, as in `3/day` or `every 1d4 rounds`."""
    if not (found := _USES.search(text.lower())):
        return ""
    if found["times"]:
        count = found["times"].split()[0]
        return f"{_COUNTS.get(count, count)}/day"
    return f"every {found['wait'] or '1 ' + found['unit']}"
