"""`!choose`: a built character's feats, features, skill ranks and spells known, typed or from menus."""

import re

from bot.binding import combatants
from bot.binding.refusals import Ambiguous
from bot.commands.characters.whose import whose_sheet
from bot.commands.creatures import editing
from bot.commands.declaration import ACTOR, command
from bot.context.command import Slot
from bot.context.context import Context
from bot.replies import choices
from bot.replies.creatures import not_played
from bot.store.entries import StoredButton
from grammar.errors import Refusal
from rules.characters.kits import with_the_rest_picked
from rules.characters.pick_names import picks_named
from rules.characters.picks import Picker, creature_of
from rules.characters.ranks import with_ranks
from rules.characters.spells import SpellsOnSheet
from rules.creatures.build import FEAT, Pick, entries_of, is_built
from rules.creatures.stats import find_stat
from rules.names import squash, suggestion
from rules.state.encounter import Combatant
from rules.state.sheet import OPEN_SKILLS, Stats, skill_of_field

_MOST_AT_ONCE = 40
_DROP = re.compile(r"(?i)(?:drop|remove|forget|give up) (.*)")
_RANKS = re.compile(r"(?i)(?:(\d{1,3}) )?(?:(?:ranks?|skill) (?:in )?)?(.+?)(?:[ =](\d{1,3}))?(?: ranks?)?")
_THE_REST = ("forme", "rest", "therest", "auto")


def _is_ours(context: Context, text: str) -> bool:
    """Other bots choose among words at random."""
    mine = combatants.own_character(context.in_book(context.book))
    return bool(mine and is_built(mine.stats)) or not re.search(r"[,|;]| or ", text)


@command(
    "choose",
    "[OPTION, …] [OPTION instead of OPTION] [drop OPTION] [for me] [as NAME]",
    ("choose", "choose for me"),
    slots=(Slot("what", "Such as: dodge, fire domain, stealth 3, or cleave instead of dodge"), ACTOR),
    unsuggested=True,
    claims=_is_ours,
    group="character",
)
def choose(context: Context) -> None:
    """Picks feats, class features, skill ranks and spells known, for a character from `!new`.

    Alone, it opens menus of all that the character qualifies for. Or type them: `!choose weapon focus
    (rapier), fire domain, stealth 3`. `drop dodge` gives one up, and `for me` picks whatever is still open.
    """
    who, text = whose_sheet(context, "make its choices")
    book, stats = context.book, who.stats
    if not is_built(stats):
        raise Refusal(f"{who.name}'s sheet stays as typed, as in `!set feats=dodge`. `!new` builds one.")
    topics = choices.topics(book, stats).items()
    names = {
        squash(name) + end: key for key, (title, _) in topics for name in (key, title) for end in ("", "s")
    }
    topic = (names | {"skills": "ranks"}).get(squash(text), "")
    if squash(text) in _THE_REST:
        stats = with_the_rest_picked(book, stats, who.used)
    elif text and not topic:
        if len(items := entries_of(text)) > _MOST_AT_ONCE:
            raise Refusal(f"Choose at most {_MOST_AT_ONCE} things at once.")
        for item in items:
            stats, topic = _chosen(who, Picker(book, stats), item)
        Picker(book, who.stats).check_change(stats)
        # After a pick, its menu stays while there is more to pick from it.
        topic = topic if context.button and choices.topics(book, stats).get(topic, ("", 0))[1] > 0 else ""
    sheet = SpellsOnSheet(book, stats, who.used)
    if stats.get("choices") != who.stats.get("choices") and (gone := sheet.trim()):
        context.footnotes.append(f"No longer prepared: {', '.join(each.name for each in gone)}.")
        stats = sheet.stats()
    editing.set_stats(context, who.id, stats)
    context.reply.title = f"{who.name}'s choices"
    context.reply.ephemeral = context.reply.step = True
    if stats != who.stats:
        before, after = (creature_of(book, each).stats for each in (who.stats, stats))
        context.say(*choices.changed_choices(book, who.stats, stats))
        context.say(*not_played(book, after, ("feats", "special"), before=before))
    elif not topic:
        context.say(*choices.held_lines(book, stats))
    _offer(context, context.scene.combatant(who.id), topic)


def _offer(context: Context, seat: Combatant, topic: str) -> None:
    book = context.book
    if topic:
        title, count = choices.topics(book, seat.stats)[topic]
        context.say(f"{title}: {count} to choose." if count > 0 else f"{title}: give one up, to change it.")
        context.reply.buttons += choices.topic_menus(book, seat, topic, count)
        context.reply.buttons.append(StoredButton("Back", "choose", by=seat.id, presses="any"))
    else:
        context.say(*choices.open_choices(book, seat.stats))
        context.reply.buttons += choices.topic_buttons(book, seat)


def _chosen(who: Combatant, picker: Picker, item: str) -> tuple[Stats, str]:
    """Returns the sheet after one typed item, and the topic that the item is of."""
    wanted, *old = re.split(r"(?i) (?:instead of|in place of|replacing) ", item, maxsplit=1)
    if old:
        stats, topic = _changed(who, picker, old[0], adds=False)
        picker = Picker(picker.book, stats)
        named = {pick.choice for pick in picks_named(picker, wanted)}
        if named and topic in picker.allowed and named.isdisjoint(picker.open_picks()):
            freed = picker.book.choices[topic].name.lower()
            raise Refusal(f"That would free a {freed}, which `{wanted[:40]}` is not.")
    dropped = _DROP.fullmatch(wanted)
    if dropped and not picker.book.spells.names.get(squash(wanted)):
        return _changed(who, picker, dropped[1], adds=False)
    return _changed(who, picker, wanted, adds=True)


def _changed(who: Combatant, picker: Picker, text: str, adds: bool) -> tuple[Stats, str]:
    book, sheet = picker.book, SpellsOnSheet(picker.book, picker.stats)
    if not adds and (held := _held(picker, text)):
        return picker.without_pick(held), held.choice
    if adds and (picks := picks_named(picker, text)):
        return _with_one_of(who, picker, picks)
    named = re.sub(r"(?i)^spell:? ", "", text)
    spell = book.spells.names.get(squash(text)) or book.spells.names.get(squash(named))
    found = _RANKS.fullmatch(text)
    skill = find_stat(book, found[2]) if found else ""
    is_skill = skill in book.skills or bool(skill_of_field(skill))
    if is_skill and spell and sheet.of_kind("known"):
        raise Refusal(f"That is a skill and a spell: `!choose ranks {text}`, or `!choose spell {text}`.")
    if found and is_skill:
        if skill in OPEN_SKILLS and adds:
            raise Refusal("Name its field, as in `!choose knowledge arcana` or `!choose craft bows`.")
        count = found[1] or found[3]
        return with_ranks(picker, skill, (int(count) if count else None) if adds else 0), "ranks"
    if spell and sheet.of_kind("known"):
        if adds:
            sheet.learn(spell)
        else:
            sheet.take_off("known", spell)
        return sheet.stats(), "spells"
    if spell and sheet.casters:
        raise Refusal(f"{who.name} prepares spells: `!prepare {named[:40]}`.")
    names = [picker.name(pick) for pick in picker.picks]
    if adds:
        names = [option.name for key in picker.allowed for option in picker.options(key).values()]
    what = f"is nothing that {who.name} can choose" if adds else f"is none of {who.name}'s picks"
    raise Refusal(f"`{text[:40]}` {what}.{suggestion(text, dict.fromkeys(names))} `!choose` has menus.")


def _held(picker: Picker, text: str) -> Pick | None:
    """Returns the last of its picks that the text names."""
    named, typed = picks_named(picker, text), squash(text.rpartition(":")[2])
    alike = (pick for pick in picker.picks if pick in named or pick._replace(subject="") in named)
    unknown = (pick for pick in picker.picks if not named and squash(picker.name(pick)) == typed)
    return next(reversed([*alike, *unknown]), None)


def _with_one_of(who: Combatant, picker: Picker, picks: list[Pick]) -> tuple[Stats, str]:
    """Makes the first of these picks that there is room for. A choice of one thing is simply made anew."""
    book, room = picker.book, picker.open_picks()
    pick = min(picks, key=lambda each: (bool(picker.why_not(each)), each.choice not in room))
    if why := picker.why_not(pick):
        raise Refusal(why)
    if (of := picker.option(pick).of) and not pick.subject:
        menu = tuple(choices.subject_menu(picker, who, pick))
        raise Ambiguous(f"{picker.name(pick)} is for which {of}?", menu)
    held = [each for each in picker.picks if each.choice == pick.choice]
    if pick.choice not in room and len(held) == len(picks) == 1 and pick.choice != FEAT:
        picker = Picker(book, picker.without_pick(held[0]))
    elif pick.choice not in room:
        swaps = choices.swap_menu(picker, who, picks)
        why = f"There is no {book.choices[pick.choice].name.lower()} left to pick."
        example = f"choose {picker.name(pick)} instead of {picker.name(held[-1])}".lower()
        raise Ambiguous(f"{why} It can take another's place, as in `!{example}`.", tuple(swaps))
    return picker.with_pick(pick), pick.choice
