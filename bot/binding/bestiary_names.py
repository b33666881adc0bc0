"""The bestiary entry that typed words name, and the names that they come near. A near one is never picked."""

import re
from collections.abc import Iterable

from bot.binding.refusals import Ambiguous
from bot.context.context import Context
from bot.store.bestiary import BestiaryEntry, SavedCreature
from bot.store.entries import NameInLog, StoredButton
from rules.book.bestiary import is_uncommon, shipped_creature
from rules.book.templates import template_rules
from rules.creatures.templates import with_template
from rules.names import listed, slips, squash
from rules.state.sheet import Sheet

_BUTTONS, _HINTED = 10, 5
# An uncommon name shorter than this is not suggested, as it is one slip from ordinary words: Fox, foe.
_UNMISTAKABLE = 7


def entry_named(context: Context, name: str) -> BestiaryEntry | None:
    """Returns the bestiary's entry. `usual ogre` passes over an Ogre that was saved on this server."""
    bestiary, (first, _, rest) = context.store.bestiary, name.partition(" ")
    found = bestiary.find(context.server, name, context.speaker.id, context.trusted)
    if found or not rest:
        return found
    return bestiary.usual(rest) if first.lower() == "usual" else _with_template(context, first.lower(), rest)


def entry_for_one_or_many(context: Context, name: str) -> BestiaryEntry | None:
    """Returns the entry that a name or its plural means: `wolves`, `harpies` or `lizardmen`."""
    endings = {"": "", "s": "", "es": "", "ves": "f", "ies": "y", "men": "man"}
    forms = (
        name.lower().removesuffix(many) + one for many, one in endings.items() if name.lower().endswith(many)
    )
    return next(filter(None, (entry_named(context, form) for form in forms)), None)


def _with_template(context: Context, template: str, name: str) -> BestiaryEntry | None:
    """Returns the entry of one creature with a simple template, as `advanced ogre` is."""
    if template not in template_rules().templates or template in name.lower().split()[:-1]:
        return None
    base = entry_named(context, name)
    if not base or len(base.creatures) > 1:
        return None
    title = f"{template.capitalize()} {base.name}"
    stats = with_template(context.book, base.creatures[0].sheet, template)
    return base._replace(
        name=title, creatures=(SavedCreature(Sheet(title, stats), portrait=base.creatures[0].portrait),)
    )


def credit(context: Context, saved: BestiaryEntry) -> None:
    """Has the reply say whose entry this is, if it stands in for one that every server has."""
    if saved.user and context.store.bestiary.usual(saved.name):
        context.named.append(NameInLog(saved.user_name, saved.user))
        context.footnotes.append(
            f"This {saved.name} is the one that {saved.user_name or 'someone here'} saved. "
            f"For the other, say `usual {saved.name}`."
        )


def visible_names(context: Context) -> dict[str, str]:
    """Returns every name that the speaker may see, by its squashed spelling."""
    return context.store.bestiary.names(context.server, context.speaker.id, context.trusted)


def with_every_word(typed: str, names: Iterable[str]) -> list[str]:
    """Returns the names that have each of the typed words, as `Young Red Dragon` has `red dragons`."""
    words = [re.escape(word.removesuffix("s")) for word in re.findall(r"[^\W_]+", typed.lower())[:8]]
    pattern = re.compile("".join(rf"(?=.*\b{word}s?\b)" for word in words), re.IGNORECASE)
    return list(dict.fromkeys(filter(pattern.match, names))) if words else []


def public_names(context: Context) -> Iterable[str]:
    """Returns the names that a reply which anyone may read can suggest."""
    return context.store.bestiary.names(context.server, "", trusted=False).values()


def refuse_if_several(context: Context, typed: str, advice: str = "") -> None:
    """Refuses words that fit several creatures, and offers each."""
    if len(found := sorted(with_every_word(typed, public_names(context)))) < 2:
        return
    words = r"\W+".join(map(re.escape, typed.split()))
    if not (said := re.search(rf'(?<=[ =])"?{words}"?(?!\w)', context.line, re.IGNORECASE)):
        return
    before, after = context.line[: said.start()], context.line[said.end() :]
    buttons = tuple(
        StoredButton(name, f'{before}"{name}"{after}', user=context.speaker.id, group="which")
        for name in found[:_BUTTONS]
    )
    more = f"`!bestiary {typed[:40]}` lists all {len(found)}." if len(found) > _BUTTONS else ""
    raise Ambiguous(" ".join(filter(None, (f"Which {typed[:40]}?", more, advice))), buttons)


def one_slip_away(context: Context, typed: str) -> list[str]:
    """Returns the bestiary's names that are one slip from what was typed."""
    names = dict.fromkeys(visible_names(context).values())
    return slips(typed, (name for name in names if len(name) >= _UNMISTAKABLE or not is_uncommon(name)))


def hint(context: Context, typed: str) -> str:
    """Returns a sentence on the creatures that a name which is not the bestiary's may have meant."""
    near = with_every_word(typed, public_names(context)) or slips(
        typed, dict.fromkeys(visible_names(context).values())
    )
    if len(near) > _HINTED:
        return f" `!bestiary {typed[:40]}` lists {len(near)} that have numbers."
    return f" The bestiary has {listed(near)}." if near else ""


def is_an_everyday_word(saved: BestiaryEntry) -> bool:
    """Tells whether a shipped creature is a plain animal, such as Raven, that users also name their own."""
    if " " in saved.name or not is_uncommon(saved.name):
        return False
    sheet = shipped_creature(saved.name)
    return saved.creatures[0].sheet is sheet and sheet.stats.get("type") == "animal"


def is_part_of_a_name(context: Context, name: str, around: Iterable[str]) -> bool:
    """Tells whether an uncommon creature's name is only one word of someone's, as in `Old Raven`."""
    strangers = (word for word in around if word.istitle() and squash(word) not in visible_names(context))
    return is_uncommon(name) and any(strangers)
