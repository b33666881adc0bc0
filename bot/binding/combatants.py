"""Which combatant a name means, and who acts when none is named."""

from collections.abc import Container, Iterable

from bot.binding import bestiary_names
from bot.binding.binder import Binder
from bot.binding.other_bots_syntax import STRAY_WORDS
from bot.binding.phrasing import SMALL, is_small
from bot.binding.refusals import no_character
from bot.context.arrivals import Arrival
from bot.context.context import Context
from grammar.command import quoted
from grammar.errors import Refusal
from rules.book.item_names import read_item
from rules.creatures.knowledge import is_listed
from rules.fight.turns import acting, next_to_act
from rules.names import listed, nearest, slips, squash
from rules.scene import arrivals
from rules.scene.arrivals import free_names, tidy_name
from rules.state.encounter import MONSTERS, PARTY, Combatant
from rules.state.sheet import Sheet

_CHOICES = 8


def nameable(context: Context) -> list[Combatant]:
    """Returns all but the traps that are a secret from the speaker."""
    return [c for c in context.preview.encounter.combatants if is_listed(c) or context.knowledge.sees(c)]


def present(context: Context) -> dict[str, str]:
    """Returns each nameable combatant's id by its squashed name. Binding asks this at every word."""
    scene = context.preview
    return scene.latest(
        present,
        (scene.encounter.combatants, context.knowledge),
        lambda: {squash(combatant.name): str(combatant.id) for combatant in nameable(context)},
    )


def exactly(context: Context, binder: Binder, at: int) -> Combatant | None:
    id, count = binder.match(at, present(context))
    binder.take(at, count)
    return _bound(context, context.preview.combatant(int(id))) if count else None


def _bound(context: Context, combatant: Combatant) -> Combatant:
    context.bound.add(combatant.id)
    return combatant


def stem_and_number(name: str) -> tuple[str, str]:
    stem = squash(name).rstrip("0123456789")
    return stem, squash(name)[len(stem) :]


def _shortens(typed: str, name: str) -> bool:
    """Tells whether `typed` is short for the name, as `hob` is for Hobgoblin and `dr2` for Dire Rat 2."""
    (short, typed_number), (stem, number) = stem_and_number(typed), stem_and_number(name)
    initials = "".join(squash(word)[:1] for word in name.split() if not word.isdigit())
    return bool(short) and (stem.startswith(short) or short == initials) and typed_number in ("", number)


def _last_words(name: str) -> list[str]:
    """Returns each squashed ending of a name, without its number: `reddragon` and `dragon`."""
    words = [word for word in name.split() if not word.isdigit()]
    return [squash("".join(words[at:])) for at in range(1, len(words))]


def _ends(typed: str, name: str) -> bool:
    """Tells whether `typed` ends the name, as `dragon` ends Red Dragon and `rat 2` Dire Rat 2."""
    short, number = stem_and_number(typed)
    return short in _last_words(name) and number in ("", stem_and_number(name)[1])


def briefly(context: Context, binder: Binder, at: int) -> Combatant | None:
    """Takes the combatant that a prefix, initials, a last word or `me` names. Several are refused."""
    words = binder.run(at)[:4]
    if words and words[0].lower() in ("me", "myself"):
        binder.take(at)
        if mine := own_character(context):
            return mine
        raise no_character("`me` is your character, and you have none here.")
    for count in range(len(words), 0, -1):
        typed = " ".join(words[:count])
        found = [c for c in nameable(context) if _shortens(typed, c.name)] or [
            c for c in nameable(context) if _ends(typed, c.name)
        ]
        if len(found) > 1:
            raise Refusal(f"Which {typed}: {listed(combatant.name for combatant in found[:_CHOICES])}?")
        if found:
            binder.take(at, count)
            return _bound(context, found[0])
    return None


def from_bestiary(context: Context, binder: Binder, at: int) -> Combatant | None:
    """On an open table, takes a bestiary name and returns that creature as an arrival."""
    words = binder.run(at)[:6] if context.fight is None else []
    for count in range(len(words), 0, -1):
        saved = bestiary_names.entry_named(context, " ".join(words[:count]))
        beside = (item.text for item in (binder.at(at - 1), binder.at(at + count)) if item)
        if (
            saved
            and len(saved.creatures) == 1
            and not bestiary_names.is_part_of_a_name(context, saved.name, beside)
        ):
            binder.take(at, count)
            bestiary_names.credit(context, saved)
            [only], [name] = saved.creatures, free_names(context.preview.encounter, saved.name, 1)
            return context.expect(
                Arrival(Sheet(name, only.sheet.stats), kind=saved.name, portrait=only.portrait)
            )
    for count in range(len(words), 1, -1):
        bestiary_names.refuse_if_several(context, " ".join(words[:count]))
    return None


def _absent_follower(context: Context, binder: Binder, at: int) -> Combatant | None:
    """Takes a follower of a character that has not sat down here yet, and has both arrive."""
    if any(c.owner == context.speaker.id for c in context.preview.encounter.combatants):
        return None
    for saved in context.own_characters()[:1]:
        names = {
            squash(each.name): each.name for _, each in context.store.characters.followers(saved.character)
        }
        if binder.match(at, names)[1] and own_character(context):
            return exactly(context, binder, at)
    return None


def find(context: Context, binder: Binder, at: int, bring: bool = False) -> Combatant | None:
    found = (
        exactly(context, binder, at) or briefly(context, binder, at) or _absent_follower(context, binder, at)
    )
    return found or (from_bestiary(context, binder, at) if bring else None)


def near_names(context: Context, typed: str, options: Iterable[str] = ()) -> list[str]:
    names = [combatant.name for combatant in context.preview.encounter.combatants if is_listed(combatant)]
    # A slip in `Goblin 2` or `Orc Chief` may be in any one word, or leave the number out.
    near = [n for n in names if slips(typed, [n, *n.split()]) or squash(typed) in map(squash, n.split())]
    others = bestiary_names.one_slip_away(context, typed) if context.fight is None else ()
    return list(dict.fromkeys([*near, *slips(typed, options), *others]))[:_CHOICES]


def is_a_stray_word(context: Context, typed: str) -> bool:
    """Tells a stat, an item or a stock word from a new creature's name. Capitals or quotes make a name."""
    first = typed.partition(" ")[0]
    if not first.islower() or f'"{typed}' in context.text:
        return False
    return (
        squash(first) in STRAY_WORDS
        or squash(first) in context.book.stat_names
        or bool(read_item(context.book, typed).key)
    )


def nobody(context: Context, typed: str) -> Refusal:
    names = [c.name for c in context.preview.encounter.combatants if is_listed(c)]
    if near := near_names(context, typed) or nearest(typed, names):
        return Refusal(f"There is no {typed[:40]} here. Did you mean {listed(near)}?")
    here = f"Present: {', '.join(names[:20])}." if names else "`!add goblin` brings a creature in."
    return Refusal(f"There is no {typed[:40]} here. {here}")


def one(context: Context, binder: Binder, example: str, bring: bool = False) -> Combatant:
    """Takes the combatant that is named first, or refuses with the example."""
    for at, item in binder.left("word", "quoted", "dice", "number"):
        if _joins(context, binder, at):
            binder.take(at)
            continue
        if found := find(context, binder, at, bring):
            return found
        raise nobody(context, item.text)
    raise Refusal(f"Who? It looks like `!{example}`.")


def several(context: Context, binder: Binder, at: int, bring: bool = False) -> list[Combatant]:
    """Takes one combatant, or all those that `party`, `monsters` or a plural such as `goblins` names."""
    if found := exactly(context, binder, at):
        return [found]
    words, everyone = binder.run(at)[:4], context.preview.encounter.combatants
    for count in range(len(words), 0, -1):
        typed = squash("".join(words[:count]))
        crowd = {
            PARTY: [
                c for c in everyone if c.team == PARTY and (context.fight is None or c.initiative is not None)
            ],
            MONSTERS: [
                c for c in everyone if c.team == MONSTERS and not context.preview.creature(c.id).is_object
            ],
        }.get(typed, [c for c in everyone if typed in plurals(stem_and_number(c.name)[0])])
        if not crowd and typed.endswith("s"):
            crowd = [c for c in nameable(context) if any(typed in plurals(w) for w in _last_words(c.name))]
        if crowd:
            binder.take(at, count)
            return [_bound(context, c) for c in crowd]
        if typed == PARTY:
            raise no_character("No characters are here.")
    found = find(context, binder, at, bring)
    return [found] if found else []


def targets(
    context: Context,
    binder: Binder,
    example: str,
    stop_at: Container[str] = (),
    leave_one: bool = False,
    bring: bool = True,
) -> list[Combatant]:
    """Takes the names that a command begins with. With `leave_one`, the last word is left alone."""
    found: dict[int, Combatant] = {}
    for at, item in binder.left():
        named = binder.match(at, present(context))[1]
        words = binder.run(at)
        other = any(squash("".join(words[:count])) in stop_at for count in range(1, len(words[:4]) + 1))
        last = leave_one and sum(1 for _ in binder.left("word", "quoted")) == 1
        if (found and (last or (other and not named))) or not (named or item.kind in ("word", "quoted")):
            break
        if (found and item.text.lower() == "and") or (
            not (found and leave_one) and _joins(context, binder, at)
        ):
            binder.take(at)
        elif more := several(context, binder, at, bring and not (found and leave_one)):
            found |= {combatant.id: combatant for combatant in more}
        elif found and leave_one:
            break
        else:
            raise nobody(context, item.text)
    if not found:
        raise Refusal(f"Who? It looks like `!{example}`.")
    return list(found.values())


def last_targets(context: Context, binder: Binder, example: str) -> list[int]:
    """Takes all that is left as targets, if anything is, and returns their ids."""
    found = targets(context, binder, example) if any(binder.left()) else []
    binder.finish(example)
    return [target.id for target in found]


def only_joins(context: Context, binder: Binder, at: int) -> bool:
    """Tells whether the word is a small one, and no name or the short form of one, as `a` is for Ape."""
    if not is_small(binder, at) or binder.match(at, present(context))[1]:
        return False
    word = binder.run(at)[0].lower()
    return word not in ("a", "an") or not any(name.startswith(word) for name in present(context))


def _joins(context: Context, binder: Binder, at: int) -> bool:
    """Tells whether the word is a small one that leads up to a name, as in `at the ogre`."""
    if not only_joins(context, binder, at):
        return False
    # A mention has become a quoted name.
    if (following := binder.at(at + 1)) and following.kind == "quoted":
        return True
    typed = next((word for word in binder.run(at)[1:4] if word.lower() not in SMALL), "")
    everyone = context.preview.encounter.combatants
    crowds = (PARTY, MONSTERS, *(p for c in everyone for p in plurals(stem_and_number(c.name)[0])))
    return bool(typed) and (
        squash(typed) in (*crowds, "me", "myself")
        or any(_shortens(typed, c.name) or _ends(typed, c.name) for c in everyone)
        or bool(bestiary_names.entry_named(context, typed))
    )


def plurals(stem: str) -> tuple[str, ...]:
    return f"{stem}s", f"{stem}es", f"{stem[:-1]}ves" if stem.endswith("f") else f"{stem}s"


def named_actor(context: Context, binder: Binder) -> Combatant | None:
    """Takes `as NAME`, and returns that combatant if the speaker may play it."""
    for at, item in binder.left("word"):
        if item.text.lower() == "as":
            binder.take(at)
            if not (words := binder.run(at + 1)):
                raise Refusal("`as` needs a name, as in `!trip goblin as Mira`.")
            if not (found := find(context, binder, at + 1, bring=True)):
                raise nobody(context, words[0])
            context.require_control(found)
            return found
    return None


def own_character(context: Context) -> Combatant | None:
    """Returns the speaker's active character here, else the one they last used on the server."""
    encounter, me = context.preview.encounter, context.speaker.id
    if found := encounter.find(encounter.active.get(me)):
        return found
    mine = [c for c in encounter.combatants if c.owner == me and c.is_a_character]
    if not any(c.stats for c in mine) and (saved := next(iter(context.own_characters()), None)):
        namesake = arrivals.named(encounter, saved.character.name)
        if not namesake or namesake in mine:
            return context.expect(Arrival(saved.character.sheet, me, active=True, saved=saved))
    return next(iter(mine), None)


def stand_in(context: Context) -> Combatant:
    """Returns a blank character named after the speaker, as an arrival."""
    name = free_names(context.preview.encounter, tidy_name(context.speaker.name[:50]), 1)[0]
    return context.expect(Arrival(Sheet(name), context.speaker.id))


def actor(context: Context, binder: Binder) -> Combatant:
    found = named_actor(context, binder) or _whose_turn(context) or own_character(context)
    if context.fight is None:
        return found or stand_in(context)
    if found is None:
        raise no_character("As whom? Add `as NAME`, or `!join` with a character.")
    return found


def require_joined(context: Context, who: Combatant) -> Combatant:
    if context.fight and who.owner and who.initiative is None:
        joiner = context.preview.encounter.find(who.master) or who
        raise Refusal(f"{who.name} is not in the fight yet: `!join as {quoted(joiner.name)}`, or press Join.")
    return who


def is_a_monsters_turn(context: Context) -> bool:
    """Tells whether the speaker is playing a monster that is up."""
    return bool((up := _whose_turn(context)) and not up.owner)


def _whose_turn(context: Context) -> Combatant | None:
    """Returns the speaker's combatant that is up. The GM plays a group's members in turn."""
    up = acting(context.preview.encounter)
    mine = [c for c in up if (c.owner == context.speaker.id if c.owner else context.controls(c))]
    if any(c.id == context.preview.encounter.active.get(context.speaker.id) for c in mine):
        return None
    return next_to_act(context.preview, mine)
