"""`MOVE [TARGET] [±N] [OPTION…] [vs N] [as NAME] [force]`, bound to a Play."""

import re
from itertools import takewhile

from msgspec.structs import replace

from bot.binding import combatants
from bot.binding.binder import Binder
from bot.binding.options import (
    bind_options,
    initials_of,
    option_names,
    refuse_leftovers,
    split_measures,
    take_bare_number,
    take_initials,
    take_option,
    take_valued_options,
)
from bot.binding.phrasing import drop_small_words, read_flags, take_description, take_possessive
from bot.binding.refusals import Stranger
from bot.context.arrivals import Arrival
from bot.context.context import Context
from bot.store.entries import StoredButton
from grammar.command import Item
from grammar.errors import Refusal
from rules.book.item_names import read_item
from rules.book.item_search import items_named
from rules.creatures.weapons import weapon_names
from rules.fight.acting import aimed
from rules.names import listed, sentence, slips, squash
from rules.resolve.options import TAKING
from rules.resolve.steps.take import Take
from rules.resolve.taking import PURSE, WANTED_ITEM
from rules.state.belongings import belongings_in
from rules.state.encounter import Combatant
from rules.state.play import Options, Play
from rules.state.sheet import Sheet


def bind(
    context: Context,
    key: str,
    binder: Binder,
    actor: Combatant | None = None,
    full: bool = False,
    target: Combatant | None = None,
) -> Play:
    """Binds the words after a move's name. A `full` attack, like a few moves, may name several targets."""
    move = context.book.moves[key]
    read_flags(binder)
    split_measures(context, key, binder)
    take_possessive(binder, combatants.present(context), option_names(context, key))
    actor = actor or combatants.actor(context, binder)
    several = full or move.against_highest or move.against_each or context.book.map.of(key).avoids
    named = _several(context, key, binder, actor) if several or _carries_on(context, key, binder) else []
    target, options, weapon = _exact_names(context, key, binder, actor, next(iter(named), target))
    vs = binder.number("vs", *(() if "dc" in move.modifiers else ("dc",)))
    force = binder.flag("force")
    options |= take_bare_number(context, key, binder, options)
    spoken = list(binder.items)
    owned = _without_small_words(context, binder, target)
    changes = (move.modifiers[name].changes for name in options if name in move.modifiers)
    needs = next((each.target for each in changes if each and each.target), move.target)
    if target is None and needs != "none":
        target = _loose_target(context, key, binder, needs != "optional", owned)
    if target:
        options |= take_initials(context, key, binder)
    wanted = _take_wanted_item(context, key, binder, target)
    weapon = weapon or _loose_weapon(context, key, binder, actor, owned)
    play = Play(key, actor.id, target.id if target else None, binder.bonus(), options, vs, force, weapon)
    play = replace(play, full=full, others=tuple(other.id for other in named[1:]))
    play = replace(play, memory=WANTED_ITEM.entry(wanted)) if wanted else play
    if target and _names_someone(context, binder):
        raise Refusal(f"{move.name} takes one target. `as NAME` says who acts.")
    if any(binder.left("word")):
        take_description(binder, spoken, move.options, has_an_object=bool(move.skill) or needs != "none")
    refuse_leftovers(context, key, binder)
    play = play if needs == "none" else aimed(context.preview, play)
    check_vs(context, play)
    return play


def _take_wanted_item(context: Context, key: str, binder: Binder, target: Combatant | None) -> str:
    """Takes the words for the item that a move steals, strikes or spreads. Nothing hidden decides which."""
    book, move = context.book, context.book.moves[key]
    takes = any(isinstance(step, Take) for row in move.outcomes for step in row.steps)
    if not (takes or move.damage == "item" or "coats" in move.traits):
        return ""
    left = list(binder.left("word", "quoted"))
    words = " ".join(item.text for _, item in left).lower()
    seen = (seat for seat in context.preview.encounter.combatants if not context.hidden(seat.id))
    names = [name for seat in seen for name in belongings_in(seat.stats).counts]
    if not words or not (
        words in PURSE
        or (takes and target and context.hidden(target.id) and not slips(words, move.options))
        or read_item(book, words).key
        or items_named(book, [*names, *(each.replace("-", " ") for each in book.items)], words)
    ):
        return ""
    for at, _ in left:
        binder.take(at)
    return words


def _names_someone(context: Context, binder: Binder) -> bool:
    """Tells whether a word that is left is a combatant's name, or a short form with a number."""
    return any(
        combatants.exactly(context, binder, at)
        or (item.text[-1].isdigit() and combatants.briefly(context, binder, at))
        for at, item in binder.left("word")
    )


def check_vs(context: Context, play: Play) -> None:
    if play.vs is not None and play.target is not None and not context.preview.combatant(play.target).owner:
        context.require_gm("give `vs` against a monster")


def _carries_on(context: Context, key: str, binder: Binder) -> bool:
    """Tells whether the line has an option, such as Cleave, that takes further targets."""
    known, modifiers = context.book.option_names[key], context.book.moves[key].modifiers
    typed = (binder.match(at, known)[0] for at, _ in binder.left("word"))
    return any(modifiers[name].more_foes for name in typed if name)


def _several(context: Context, key: str, binder: Binder, actor: Combatant) -> list[Combatant]:
    """Takes every target named, in order. A word that is an option or a weapon is left for that."""
    others = option_names(context, key) | weapon_names(context.preview.creature(actor.id))
    found: dict[int, Combatant] = {}
    for at, item in binder.left("word", "quoted"):
        word, as_a_name = item.text.lower(), binder.match(at, combatants.present(context))[1]
        if binder.match(at, others)[1] > as_a_name or (found and squash(word) in initials_of(context, key)):
            continue
        if context.book.moves[key].against_each and not as_a_name and _is_inside(binder, at, others):
            continue
        if found and word in ("and", "then"):
            binder.take(at)
        elif word not in ("vs", "dc", "force") and not combatants.only_joins(context, binder, at):
            found |= {each.id: each for each in combatants.several(context, binder, at, bring=True)}
    return list(found.values())


def _is_inside(binder: Binder, at: int, options: dict[str, str]) -> bool:
    """Tells whether the word is a later one of an option such as `full speed`."""
    return any(start + binder.match(start, options)[1] > at for start in range(max(0, at - 3), at))


def _exact_names(
    context: Context, key: str, binder: Binder, actor: Combatant, target: Combatant | None
) -> tuple[Combatant | None, Options, str]:
    """Takes the target, options and weapon, left to right.

    The longest name wins, and a combatant wins a tie.
    """
    move, known = context.book.moves[key], option_names(context, key)
    armed = not {"weapon", "attack-action", "handles"}.isdisjoint(move.traits) or move.damage != "none"
    weapons = weapon_names(context.preview.creature(actor.id)) if armed else {}
    aims = move.target != "none" or any(m.changes and m.changes.target for m in move.modifiers.values())
    weapon = ""
    options: Options = {}
    for at, _ in binder.left():
        as_target = binder.match(at, combatants.present(context))[1] if aims and target is None else 0
        as_option, (name, as_weapon) = binder.match(at, known)[1], binder.match(at, weapons)
        if as_target and as_target >= max(as_option, as_weapon):
            target = combatants.exactly(context, binder, at)
        # A creature that has a touch among its attacks means that, and not the option of the same name.
        elif not weapon and (
            as_weapon > as_option or (as_weapon == as_option > 0 and "weapon" in move.traits)
        ):
            binder.take(at, as_weapon)
            weapon = name
        else:
            options |= take_option(context, key, binder, at)
    return target, options | take_valued_options(context, key, binder), weapon


def _without_small_words(context: Context, binder: Binder, target: Combatant | None) -> set[int]:
    """Drops words such as `the` and `at`, unless the only word is short for the target, as in `a +2`."""
    words = [item.text for _, item in binder.left("word", "quoted")]
    if (
        not target
        and len(words) == 1
        and any(n.startswith(squash(words[0])) for n in combatants.present(context))
    ):
        return set()
    for at, item in binder.left("word"):
        if item.text.lower() == "vs" and (target or binder.run(at + 1)) and at + 1 < len(binder.items):
            binder.take(at)
    return drop_small_words(binder)


def _loose_weapon(context: Context, key: str, binder: Binder, actor: Combatant, owned: set[int]) -> str:
    """Takes a weapon by the start of its name, and refuses `with my axe` where the sheet has none."""
    move = context.book.moves[key]
    if not any(binder.left("word", "quoted")) or ("weapon" not in move.traits and move.damage == "none"):
        return ""
    weapons = weapon_names(context.preview.creature(actor.id))
    for at, item in binder.left("word", "quoted"):
        typed = squash(item.text)
        found = {name for spelling, name in weapons.items() if spelling.startswith(typed)}
        if len(found) == 1 and len(typed) > 1:
            binder.take(at)
            return found.pop()
        if at in owned or typed in context.book.weapon_type_names:
            names = ", ".join(filter(None, dict.fromkeys(weapons.values())))
            has = f" It has: {names}." if names and not context.hidden(actor.id) else ""
            raise Refusal(
                f"{actor.name}'s sheet has no `{item.text[:40]}`.{has} "
                'A weapon is added as in `!char attack="axe +5 (1d8+2)"`.'
            )
    return ""


def _loose_target(
    context: Context, key: str, binder: Binder, needed: bool, owned: set[int]
) -> Combatant | None:
    """Takes a target by prefix or short form or else, on an open table, by a bestiary name or a new one."""
    for at, item in binder.left("word"):
        # `goblin-2` with no Goblin 2 present is a penalty typed without its space.
        if (glued := re.fullmatch(r"(.+?)(-[0-9]{1,6})", item.text)) and not _is_someone(context, item.text):
            binder.items[at : at + 1] = [Item("word", glued[1]), Item("signed", glued[2])]
    words = list(binder.left("word", "quoted"))
    for bring in (False, True):
        for at, _ in words:
            if found := combatants.find(context, binder, at, bring):
                return found
    for at, item in (word for word in words if needed and word[0] not in owned):
        if context.fight or combatants.is_a_stray_word(context, item.text):
            raise combatants.nobody(context, item.text)
        if near := combatants.near_names(context, item.text, set(option_names(context, key).values())):
            raise Refusal(f"Did you mean {listed(near)}? If not, `!add {item.text[:40]}` first.")
        parts = list(takewhile(str.istitle, binder.run(at))) or [item.text]
        binder.take(at, len(parts))
        name = item.text if item.kind == "quoted" else " ".join(sentence(w) for w in parts)
        if item.text.islower() and item.kind == "word" and (said := _after_the(context, item.text)):
            raise _stranger(context, name, said)
        return context.expect(Arrival(Sheet(name)))
    return None


def _after_the(context: Context, word: str) -> re.Match[str] | None:
    return re.search(rf"\b(?:the|that|this) {re.escape(word)}\b", context.line, re.IGNORECASE)


def _stranger(context: Context, name: str, said: re.Match[str]) -> Stranger:
    """Returns the refusal for `the darkness`, which may be no creature, with a button that makes it one."""
    line = f"{context.line[: said.start()]}{name}{context.line[said.end() :]}"
    button = StoredButton(f"Bring in {name}"[:80], line, user=context.speaker.id)
    return Stranger(f"There is no {name[:40].lower()} here. Is it a creature to bring in?", (button,))


def _is_someone(context: Context, typed: str) -> bool:
    number = typed.rpartition("-")[2]
    return any(
        c.name.endswith(f" {number}") and squash(c.name)[0] == squash(typed)[0]
        for c in context.preview.encounter.combatants
    )


def amended(context: Context, play: Play, binder: Binder) -> Play:
    """Returns the play with what `!fix` adds. A new option takes the place of one that it excludes."""
    move = context.book.moves[play.move]
    read_flags(binder)
    added = bind_options(context, play.move, binder) | take_initials(context, play.move, binder)
    if any(name in TAKING for name in added):
        raise Refusal("The die is cast: it is too late to take 10 or 20.")

    def choice(name: str) -> str:
        modifier = move.modifiers.get(name)
        return (
            modifier and ("DC" if modifier.base is not None or modifier.difficulty else modifier.choice)
        ) or name

    kept = {name: value for name, value in play.options.items() if choice(name) not in map(choice, added)}
    vs = binder.number("vs", "dc")
    check_vs(context, replace(play, vs=vs))
    force, bonus = binder.flag("force") or play.force, play.bonus + binder.bonus()
    refuse_leftovers(context, play.move, binder)
    return replace(play, options=kept | added, bonus=bonus, vs=play.vs if vs is None else vs, force=force)
