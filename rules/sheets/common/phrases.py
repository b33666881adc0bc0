"""The phrases that stat blocks print and that sheets borrow: `5/magic`, `30 ft., fly 60 ft.`."""

import re
from fractions import Fraction
from functools import cache
from unicodedata import normalize

from grammar.errors import Refusal
from rules.creatures.weapons import check_attacks
from rules.hints import Hint, hinted
from rules.names import squash
from rules.rulesets import load
from rules.sheets.common.builder import USUAL, SheetBuilder
from rules.sheets.text import cited, is_dash, leading_number, masked, stat_slug
from rules.state.sheet import NO_SCORE, SIZES

AC_PARTS = ("dodge", "natural", "shield", "deflection", "luck", "insight", "sacred", "profane", "morale")
MANEUVERS = (
    *("bull-rush", "dirty-trick", "disarm", "drag", "grapple"),
    *("overrun", "reposition", "steal", "sunder", "trip"),
)
KNOWLEDGES = (
    *("arcana", "dungeoneering", "engineering", "geography", "history"),
    *("local", "nature", "nobility", "planes", "religion"),
)
_ENERGIES = r"acid|cold|electricity|fire|sonic|force|(?:negative|positive) energy"
_SIZE_LETTERS = {size[0]: size for size in SIZES if size != "titanic"}
_SKILL = re.compile(
    r"([a-z][a-z. ]{1,24}(?:\([^()]*\) ?|: [a-z]+ )?)[: ]*(?:- "
    r"(?=[+-])|(?:-+ ?)?[^=]*\d[^=]*= ?(?=[+-]?\d+$)|(?=[+-] ?\d))(.+)",
    re.IGNORECASE,
)
# It is an ability, as it is no part of every hit.
_SNEAK = re.compile(r"(?i) ?(?:plus |\+ ?)(\d\d?d\d) (?:sneak(?: attack)?|sa)\b")
_KEY_ABILITY = re.compile(r" ?\((?:str|dex|con|int|wis|cha)\)")
_AND = re.compile(r",? (?:and|or) |,", re.IGNORECASE)
_NEED = r"(?:cold iron|[a-z]{3,12})"
_NEEDS = re.compile(rf"(?<=/) ?{_NEED}(?:, {_NEED}){{1,4}}?,? (and|or) {_NEED}(?! ?\d)\b")
_DR = re.compile(
    r"(?:dr ?)?(\d{1,3})(?: ?/ ?(?:([a-z][a-z ]{0,60}?)|-+))?"
    r"(?: ?\([a-z ,;]{0,30}(\d{1,4}) (?:hit )?(?:points|hp|damage)[a-z ,;]{0,30}\))?"
)
# A source or "bonus feat" mark, which loses its superscript in a paste: ToughnessB, Field Repair[UC].
_FOOTNOTE = re.compile(
    r"(?<! )\[\w{1,6}\]|(?<!\d)\*|\*(?!\d)|(?<=[a-z)])[A-Z]{1,4}\d?(?= \(|$)"
    # In one letter case only spelling tells the mark from the end of Climb, Grab or Web.
    r"|(?i: ?\(b\)| b$|(?<![amoru])(?<!we)b(?= \(|$))"
)


def items(text: str, separator: str = "[,;]") -> list[str]:
    """Splits a list into its items, but never inside brackets."""
    cuts = [edge for found in re.finditer(separator, masked(text), re.IGNORECASE) for edge in found.span()]
    edges = [0, *cuts, len(text)]
    parts = (text[start:end].strip(" .") for start, end in zip(edges[::2], edges[1::2], strict=True))
    return [part for part in parts if part]


def challenge_rating(text: str) -> int | str | None:
    """Reads `3`, `1/3`, `½` and a spreadsheet's `0.33`."""
    text = normalize("NFKC", text).replace("\u2044", "/").replace(" ", "").replace(",", ".")
    if not re.fullmatch(r"\d{1,2}|\d?\d?\.\d{1,20}|1/[1-9]", text):
        return None
    rating = Fraction(text)
    if rating.denominator == 1:
        return int(rating)
    return next((f"1/{n}" for n in range(2, 10) if abs(rating - Fraction(1, n)) <= Fraction(1, 200)), None)


def read_cr(draft: SheetBuilder, text: str) -> None:
    if (rating := challenge_rating(text)) is not None:
        draft.stats["cr"] = rating
    elif text and not is_dash(text):
        draft.unread("cr", text)


def read_size(draft: SheetBuilder, text: str) -> None:
    word = stat_slug(text).partition("-")[0]
    if (size := _SIZE_LETTERS.get(word, word)) in SIZES:
        draft.stats["size"] = size
    elif text:
        draft.unread("size", text)


def read_alignment(draft: SheetBuilder, text: str) -> None:
    """Reads `CE` or `Chaotic Evil`. One that is left open, as `any`, stays unknown."""
    words = re.findall(r"[a-z]+", masked(text).lower().replace("true", ""))
    short = "".join(word[0] for word in words) if len("".join(words)) > 2 else "".join(words)
    if re.fullmatch(r"[lnc][gne]|n", short):
        draft.stats["alignment"] = short.replace("nn", "n")


def read_ability(draft: SheetBuilder, ability: str, text: str) -> None:
    if is_dash(text):
        draft.stats[ability] = NO_SCORE
    elif text.startswith(("+", "-")) and (modifier := leading_number(text)) is not None:
        draft.stats[ability] = f"{modifier:+}"
    elif enhanced := re.match(r"\d\d?/(\d\d)\b", text):
        # Hero Lab prints a score without and then with its gear.
        draft.number(ability, enhanced[1])
        draft.notes.append(f"Of {ability} {cited(enhanced[0])}, the second figure was kept.")
    else:
        draft.number(ability, text)
        if other := re.match(r"\d\d? ?\((\d\d)\b[^()]*\)", text):
            draft.notes.append(f"Of {ability} {cited(other[0])}, the first figure was kept.")


def read_hit_dice(draft: SheetBuilder, text: str) -> None:
    counts = re.findall(r"\b(\d{1,3}) ?hd\b", text.lower()) or re.findall(r"\b(\d{1,3})d\d", text.lower())
    if counts:
        draft.stats["hd"] = sum(map(int, counts))


def read_speed(draft: SheetBuilder, text: str) -> None:
    """Reads the speeds. Where a second figure follows for armor or haste, the first one counts."""
    speeds = {} if (land := leading_number(text)) is None else {"speed": land}
    for mode, feet in re.findall(r"\b(fly|swim|climb|burrow) ?(?:\([^()]{0,30}\) )?(\d{1,4})", text.lower()):
        speeds.setdefault(f"{mode}-speed", int(feet))
    draft.stats.update(speeds)
    if text and not speeds and not is_dash(text):
        draft.unread("speed", text)


def read_dr(draft: SheetBuilder, text: str) -> None:
    layers = []
    for layer in items(_NEEDS.sub(_without_commas, text.lower()), r"[,;]|\band (?=(?:dr )?\d)"):
        if found := _DR.fullmatch(layer):
            bypass = "-" if found[2] in (None, "none") else found[2]
            pool = f" ({found[3]} points)" if found[3] else ""
            if int(found[1]):
                layers.append(f"{int(found[1])}/{bypass}{pool}")
            if pool:
                draft.notes.append(hinted("Its DR is not counted down.", Hint.END_THE_DR, found[3]))
        elif not is_dash(layer):
            draft.unread("dr", layer)
    if len(layers) == 1 and layers[0].endswith("/-"):
        draft.number("dr", layers[0])
    else:
        draft.extend("dr", layers)


def _without_commas(needs: re.Match[str]) -> str:
    """Returns `epic, good, and silver` as `epic and good and silver`, since a comma ends a DR."""
    return re.sub(r",? (?:and|or) |, ", f" {needs[1]} ", needs[0])


def read_sr(draft: SheetBuilder, text: str) -> None:
    if re.match(r"\d+ ?\(?(?:vs|against)", text, re.IGNORECASE):
        draft.unread("sr", text)
    else:
        draft.number("sr", text)


def read_resist(draft: SheetBuilder, text: str) -> None:
    for item in items(text.lower(), r"[,;]|\band\b"):
        if found := re.fullmatch(r"([a-z][a-z ]{0,30}?) ?(\d{1,3})", item):
            draft.extend("resist", [f"{found[1]} {found[2]}"])
        else:
            draft.unread("resist", item)


def read_immune(draft: SheetBuilder, text: str) -> None:
    # "bludgeoning and piercing damage" is two immunities, as is "electricity and poison".
    _read_list(draft, "immune", [re.sub("^to ", "", item) for item in items(text.lower(), r"[,;]|\band\b")])


def read_defensive_abilities(draft: SheetBuilder, text: str) -> None:
    """Reads a type's traits, which some blocks print here and not under Immune."""
    for item in items(text.lower()):
        if item.endswith(" traits"):
            draft.extend("immune", (f"{kind} traits" for kind in _AND.split(item.removesuffix(" traits"))))


def vulnerabilities(weakness: str) -> list[str]:
    """Returns the energies that a weakness such as `vulnerable to fire and sonic` names."""
    energies = re.findall(rf"\b(?:{_ENERGIES})\b(?! iron)", weakness)
    return energies if "vulnerab" in weakness or weakness in energies else []


def read_feats(draft: SheetBuilder, text: str) -> None:
    # A builder writes "Weapon Focus: Falchion".
    feats = (re.sub(r"^([^:(]+): (.+)", r"\1 (\2)", _FOOTNOTE.sub("", feat).strip()) for feat in items(text))
    # A bonus feat's mark may run on to a source's: "ToughnessB, APG".
    _read_list(draft, "feats", [feat for feat in feats if len(feat) > 1 and not is_dash(feat)])


def _read_list(draft: SheetBuilder, stat: str, entries: list[str]) -> None:
    for entry in entries:
        if len(masked(entry).split()) > 6:
            draft.unread(stat, entry)
        else:
            draft.extend(stat, [entry])


def read_ac_parts(draft: SheetBuilder, text: str) -> None:
    """Reads `+2 armor, +1 dodge`. Other parts, such as Dex and size, are in the totals already."""
    for item in items(text.lower(), r"[,;]|(?<=[a-z]) (?=[+-] ?\d+ ?[a-z])"):
        item = re.sub(r"^([a-z]+) \+?(-?\d+)$", r"+\2 \1", item).replace("+-", "-").replace("armour", "armor")
        found = re.fullmatch(r"([+-] ?\d{1,3}) ?([a-z]+)(?: armor| bonus)?", item)
        if found and found[2] in (*AC_PARTS, "armor"):
            draft.number("armor-bonus" if found[2] == "armor" else found[2], found[1])
        elif not found and not re.fullmatch(r"10(?: base)?|(?:(?:touch|flat.footed) \d+ ?)+|[a-z]+", item):
            draft.unread("ac", item)


def read_maneuvers(draft: SheetBuilder, stat: str, text: str) -> None:
    """Reads CMB or CMD with its exceptions: `14 (18 vs. bull rush and trip, can't be disarmed)`."""
    draft.number(stat, text)
    # Brackets that name base attack or a score hold the working.
    aside = re.match(r"[^()]{0,12}\((?![^()]*\b(?:bab|str|dex)\b)([^()]*)", text.lower())
    for exception in items(aside[1] if aside else "", r"[,;] ?(?:or |and )?(?=[+-]?\d|can|immune)"):
        if re.match(r"can'?t|can ?not|immune", exception):
            immunities = [name for name in MANEUVERS if name.removesuffix("e") in stat_slug(exception)]
            draft.extend("immune", (name.replace("-", " ") for name in immunities))
            understood = bool(immunities)
        else:
            understood = _read_exception(draft, stat, exception)
        if not understood:
            draft.unread(stat, exception)


def _read_exception(draft: SheetBuilder, stat: str, text: str) -> bool:
    total, usual = leading_number(text), draft.stats.get(stat)
    listed = re.sub(r"^[+-]? ?\d+ ?(?:vs\.?|versus|against|to|when|start)? ?", "", text)
    names = [stat_slug(name).replace("grappling", "grapple") for name in _AND.split(listed.replace("/", ","))]
    if total is None or not set(names) <= set(MANEUVERS):
        return False
    # "CMD 20 (+4 vs. trip)" can only be a bonus; "CMB +9 (+2 trip)" may be a bonus or a total.
    if text.startswith("+") and isinstance(usual, int) and total < usual:
        if stat == "cmb":
            return False
        total += usual
    draft.stats.update({f"{stat}-{name}": total for name in names})
    return True


def skill_stats(name: str) -> list[str]:
    """Returns a skill's stats: two for `Knowledge (arcana, planes)`, and none for `Craft (any one)`."""
    skill, _, subjects = _KEY_ABILITY.sub("", name.lower()).replace(": ", "(").partition("(")
    skill, fields = stat_slug(skill), [stat_slug(field) for field in _AND.split(subjects)]
    if skill in ("knowledge", "knowl", "know"):
        skill, fields = "knowledge", list(KNOWLEDGES) if fields == ["all"] else fields
    if not subjects:
        return [skill] if skill else []
    return [
        f"{skill}-{field}" for field in fields if skill and field and not re.search(r"\b(any|all)\b", field)
    ]


def is_a_skill(name: str) -> bool:
    return len(name) < 50 and squash(re.sub(r" ?[(:].*", "", name)) in _skills()


@cache
def _skills() -> set[str]:
    return {*map(squash, load("core").skills), "know"}


def read_skill(draft: SheetBuilder, name: str, bonus: str, ranks: str = "") -> None:
    stats = skill_stats(name)
    # A list of skills may end in a note, such as "ACP -4".
    if not stats or stats[0] in ("acp", *USUAL):
        draft.unread("skills", f"{name} {bonus}")
        return
    for stat in stats:
        draft.number(stat, bonus)
        if leading_number(ranks):
            draft.number(f"{stat}-ranks", ranks)


def read_skills(draft: SheetBuilder, text: str) -> None:
    """Reads the skills, passing over any situational bonus in brackets."""
    for item in items(text, r"[,;]|(?<=\d) (?=[a-z]{3})"):
        unsigned = re.fullmatch(r"(?:- )?(\D+?):? (\d\d?)", item)
        if found := _SKILL.match(item) or (unsigned if unsigned and is_a_skill(unsigned[1]) else None):
            read_skill(draft, found[1].strip(), found[2])
        elif not is_dash(item):
            draft.unread("skills", item)


def read_attacks(draft: SheetBuilder, stat: str, text: str) -> None:
    """Keeps the alternatives that can be played, so that one odd weapon does not cost the rest."""
    if not text or is_dash(text):
        return
    if sneak := _SNEAK.search(text):
        text = _SNEAK.sub("", text)
        if not any(each.startswith("sneak attack") for each in draft.abilities):
            draft.abilities.append(f"sneak attack +{sneak[1]}")
    for alternative in [text] if is_playable(text) else items(text, r"(?<![a-z])or(?: |$)"):
        line = f"{draft.stats[stat]} or {alternative}" if stat in draft.stats else alternative
        if is_playable(line):
            draft.stats[stat] = line
        else:
            draft.unread(stat, alternative)


def is_playable(line: str) -> bool:
    try:
        check_attacks(load("core"), line)
    except Refusal:
        return False
    return True
