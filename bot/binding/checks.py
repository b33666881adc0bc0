"""Plain checks and saves, bound to plays."""

import re
from copy import copy

from msgspec.structs import replace

from bot.binding import bestiary_names, combatants, other_bots_syntax
from bot.binding.binder import Binder
from bot.binding.groups import bind_for_each
from bot.binding.moves import bind
from bot.binding.options import bind_options
from bot.binding.phrasing import SMALL, read_flags, take_purpose
from bot.binding.skill_uses import main_use, take_use, use_words
from bot.context.context import Context
from grammar.command import Item, leading_words
from grammar.errors import Refusal
from rules.book.book import Book
from rules.creatures.stats import find_stat
from rules.names import listed, longest, squash, suggestion
from rules.resolve.concentration import concentration_terms
from rules.resolve.exposure import named_afflictions
from rules.state.encounter import MONSTERS, PARTY, Combatant
from rules.state.play import Play
from rules.state.sheet import ABILITIES, OPEN_SKILLS, skill_of_field

_CONCENTRATION = "concentration"
_FEW = 6
_TEAMS = {PARTY: PARTY, MONSTERS: MONSTERS}
_BESIDE_A_STAT = frozenset(
    {*_TEAMS, "vs", "dc", "as", "me", "take", "take10", "take20", "force", "adv", "dis"}
    | {"check", "roll", "save", "saving", "throw", "and", "the", "for", "against"}
)


def checkable(book: Book, actor: Combatant | None = None) -> dict[str, str]:
    """Returns the skills and abilities by spelling, with the fields of a skill that this sheet has."""
    stats = actor.stats if actor else {}
    fields = {squash(key): key for key in stats if key not in book.stats and find_stat(book, key)}
    return {
        name: key for name, key in book.stat_names.items() if key in book.skills or key in ABILITIES
    } | fields


def saves(book: Book) -> dict[str, str]:
    return {name: key for name, key in book.stat_names.items() if "saves" in book.stats[key].tags}


def _stat(binder: Binder, known: dict[str, str], example: str) -> str:
    """Takes the stat that the first words name: whole, or by a prefix or initials that fit only one."""
    for at, item in binder.left("word"):
        if item.text.lower() in ("vs", "dc"):
            continue
        (key, count), typed = binder.match(at, known), squash(item.text)
        found = {key} if count else {key for name, key in known.items() if name.startswith(typed)}
        found = found or {key for key in known.values() if "".join(w[0] for w in key.split("-")) == typed}
        if len(found) != 1:
            few = sorted(set(known.values()))
            hint = f" Did you mean {listed(sorted(found))}?" if found else suggestion(item.text, few)
            hint = hint or (f" There are: {listed(few, 'and')}." if len(few) < _FEW else "")
            raise Refusal(f"Which is `{item.text[:40]}`?{hint} It looks like `!{example}`.")
        binder.take(at, count or 1)
        return found.pop()
    raise Refusal(f"Which one? It looks like `!{example}`.")


def _field(context: Context, binder: Binder, actor: Combatant | None) -> dict[str, str]:
    """Returns a skill's field that the first words name, so that a sheet need not list Knowledge (arcana)."""
    at = binder.first
    if key := binder.match(at, context.book.field_names)[0]:
        return {squash(key): key}
    words = binder.run(at)[:2]
    taken = {*_BESIDE_A_STAT, *SMALL, *combatants.present(context)}
    if words and squash(words[0]) in OPEN_SKILLS:
        picks = use_words(context.book, squash(words[0])) - other_bots_syntax.CHECK_NAMES.keys()
        if binder.match(at + 1, dict.fromkeys(picks, ""))[1] or _names_a_monster(context, words):
            return {}
    if len(words) < 2 or not words[1].strip("()").isalpha() or squash(words[1]) in taken:
        return {}
    key = find_stat(context.book, " ".join(words))
    if not key or key in context.book.stats:
        return {}
    begun = [own for own in actor.stats if own.startswith(key)] if actor else []
    return {squash(key): begun[0] if len(begun) == 1 else key}


def _names_a_monster(context: Context, words: list[str]) -> bool:
    """Tells whether a skill that is played on a target is followed by a creature of the bestiary."""
    typed = " ".join(words[1:])
    aimed = (
        typed and main_use(context, squash(words[0])) and squash(typed) not in other_bots_syntax.CHECK_NAMES
    )
    return bool(aimed and bestiary_names.entry_named(context, typed))


def _respell(binder: Binder, table: dict[str, str], known: dict[str, str]) -> None:
    """Changes another game's name for a stat, at the start of the words, to ours."""
    at = binder.first
    # `kn(arcana)` and `kn:arcana` are two words.
    if (item := binder.at(at)) and (parts := re.fullmatch(r"(\w+)[(:](\w+)\)?", item.text)):
        binder.items[at : at + 1] = [Item("word", part) for part in parts.groups()]
    meant, count = binder.match(at, table)
    if count > binder.match(at, known)[1]:
        binder.items[at : at + count] = [Item("word", word) for word in meant.split()]


def named_alone(context: Context, line: str, in_prose: bool) -> str:
    """Returns `check` or `save` for a skill or a save with no command before it, or else an empty string.

    Every other word must be one that a check takes, as `!will you stop` is not meant for the bot.
    """
    book, here = context.book, combatants.present(context)
    if not (words := leading_words(line).words) or (squash(line) in here and (in_prose or context.line)):
        return ""
    skills = {name: name for name in (*checkable(book), *book.field_names, _CONCENTRATION)}
    # `[[History]]` is more likely a link.
    skills |= {name: name for name in other_bots_syntax.CHECK_NAMES if not in_prose or name != squash(line)}
    by_ability = other_bots_syntax.SAVE_NAMES if "save" in map(squash, words[1:2]) else {}
    (_, as_save), (_, as_skill) = longest(words, saves(book) | by_ability), longest(words, skills)
    if as_save:
        as_skill = 0
    elif not as_skill:
        return ""
    try:
        binder = Binder(line)
        read_flags(binder)
    except Refusal:
        return ""
    if as_skill and not in_prose and _asks_for_a_use(context, line):
        return "check"
    binder.take(0, as_save or as_skill)
    if as_skill and not in_prose and squash(words[0]) not in ABILITIES:
        take_purpose(binder, here | _TEAMS)
    for at, item in binder.left("word"):
        if as_save and item.text.lower() == "or" and binder.match(at + 1, book.condition_words)[1]:
            del binder.items[at:]
    own = (key.partition("-")[2] for c in context.encounter.combatants for key in c.stats)
    known = {*_BESIDE_A_STAT, *skills, *here, *map(squash, own), *book.option_names["check"]}
    list(binder.names({name: name for name in known}))
    left = (squash(item.text) for _, item in binder.left("word", "quoted"))
    if not all(
        re.fullmatch(r"(vs|dc|[a-z]{1,2})[0-9]+", word) or word.removesuffix("s") in _kinds(context)
        for word in left
    ):
        return ""
    return "save" if as_save else "check"


def _asks_for_a_use(context: Context, line: str) -> bool:
    """Tells whether a skill's name is followed by one of its uses, or by the one word that is its target."""
    binder, known = Binder(line), checkable(context.book)
    _respell(binder, other_bots_syntax.CHECK_NAMES, known)
    stat = binder.name(known | _field(context, binder, None))
    take_purpose(binder, combatants.present(context) | _TEAMS)
    try:
        if take_use(context, binder, stat):
            return True
    except Refusal:
        return True
    left = [item.text for _, item in binder.left("word", "quoted") if item.text.lower() not in SMALL]
    if skill_of_field(stat) and not left:
        return True
    main = main_use(context, stat)
    if not main or len(left) != 1:
        return False
    needed = context.book.moves[main].target == "required" and bool(context.encounter.combatants)
    return needed or bool(bestiary_names.entry_named(context, left[0]))


def _kinds(context: Context) -> set[str]:
    return {combatants.stem_and_number(combatant.name)[0] for combatant in context.encounter.combatants}


def _crowd(context: Context, binder: Binder, skills: dict[str, str]) -> list[Combatant]:
    """Takes `party`, a plural or two or more names: those who each roll. One name alone is an opponent."""
    trial, found = copy(binder), []
    trial.items = list(binder.items)
    for at, item in trial.left("word", "quoted"):
        if item.text.lower() in ("and", "for", "the"):
            trial.take(at)
        elif trial.match(at, skills)[1] > trial.match(at, combatants.present(context))[1]:
            return []
        elif squash(item.text) not in _BESIDE_A_STAT or squash(item.text) in (*_TEAMS, "me"):
            found += combatants.several(context, trial, at)
    team = any(squash(item.text) in _TEAMS for _, item in binder.left("word"))
    if len(found) < 2 and not (found and team):
        return []
    binder.items = trial.items
    for monster in (combatant for combatant in found if not combatant.owner):
        context.require_control(monster)
    return list({combatant.id: combatant for combatant in found}.values())


def bind_check(context: Context, binder: Binder) -> list[Play]:
    read_flags(binder)
    if binder.match(0, saves(context.book))[1]:
        return bind_save(context, binder)
    for at, item in binder.left("word"):
        if item.text.lower() == "as" and binder.run(at + 1)[:1] == [PARTY]:
            binder.take(at)
    # In a fight the GM may have no character, and needs none to call for the party's rolls.
    for_a_team = any(squash(item.text) in _TEAMS for _, item in binder.left("word"))
    named = combatants.named_actor(context, binder)
    actor = named or (None if for_a_team else combatants.actor(context.in_book(context.book), Binder("")))
    known = checkable(context.book, actor)
    _respell(binder, other_bots_syntax.CHECK_NAMES, known)
    known |= _field(context, binder, actor)
    chosen = _stat(binder, known | _concentration(binder, known), "check stealth vs 15")
    _refuse_an_item_as_a_field(context, chosen, actor)
    binder.flag("check", "roll")
    take_purpose(binder, combatants.present(context) | _TEAMS)
    if key := take_use(context, binder, chosen):
        return _bind_use(context, key, binder, named, chosen)
    if not named and (crowd := _crowd(context, binder, known)):
        bound = bind(context, "check", binder, crowd[0])
        return [_rolled_by(context, bound, each, chosen) for each in crowd]
    actor = named or combatants.actor(context, binder)
    aimed = any(binder.match(at, combatants.present(context))[1] for at, _ in binder.left())
    opposed = binder.name(known)
    beside = {*_BESIDE_A_STAT, *context.book.option_names["check"]}
    words = (squash(item.text) for _, item in binder.left("word", "quoted"))
    has_a_name = aimed or any(word.rstrip("0123456789") not in beside for word in words)
    key = main_use(context, chosen)
    if key and has_a_name and not opposed and context.book.moves[key].target != "none":
        return _bind_use(context, key, binder, actor, chosen)
    if aimed and not opposed:
        _refuse_an_unasked_contest(context, binder, chosen)
    opposed = opposed or (chosen if aimed else "")
    if opposed:
        binder.flag("against", *(() if any(binder.left("number")) else ("vs",)))
    bound = bind(context, "opposed-check" if opposed else "check", binder, actor)
    return [replace(_rolled_by(context, bound, actor, chosen), opposed=opposed)]


def _refuse_an_unasked_contest(context: Context, binder: Binder, stat: str) -> None:
    """Refuses `ride guard`: a skill with uses of its own meets the same skill only where the line says so."""
    key = skill_of_field(stat) or stat
    skill, typed = context.book.skills.get(key), stat.replace("-", " ")
    words = [item.text for _, item in binder.left("word", "quoted")]
    if skill and skill.text and {"vs", "against"}.isdisjoint(map(squash, words)):
        raise Refusal(
            f"{skill.name} is not played on a target by itself. `!skill {key}` lists its uses, "
            f"`!{typed}` rolls it, and `!{typed} against {' '.join(words)[:40]}` is a contest."
        )


def _refuse_an_item_as_a_field(context: Context, stat: str, actor: Combatant | None) -> None:
    """Refuses `craft longsword`, which would be rolled without the ranks of `craft weapons`."""
    book, skill = context.book, skill_of_field(stat)
    field = stat.removeprefix(f"{skill}-")
    if not skill or (actor and {stat, f"{stat}-ranks"} & actor.stats.keys()):
        return
    if stat not in book.field_names.values() and (field in book.items or field in named_afflictions(book)):
        raise Refusal(
            f"`{field}` is a thing, and no field of {book.label(skill)}. "
            f"`!skill {skill}` lists its uses, each with its DCs and how to type it."
        )


def _bind_use(context: Context, key: str, binder: Binder, actor: Combatant | None, stat: str) -> list[Play]:
    """Binds a use of the skill that was named. A field goes with it, as an option where the use has one."""
    plays, skill = bind_for_each(context, key, binder, actor), skill_of_field(stat)
    move, field = context.book.moves[key], stat.removeprefix(f"{skill}-")
    if not skill or any(part.name == stat for part in move.roll.parts):
        return plays
    if field in move.modifiers:
        return [replace(play, options=play.options | {field: 1}) for play in plays]
    if all(part.name != skill for part in move.roll.parts):
        raise Refusal(f"{move.name} is not rolled with {context.book.label(stat)}.")
    return [replace(play, chosen=stat) for play in plays]


def _concentration(binder: Binder, known: dict[str, str]) -> dict[str, str]:
    """Returns concentration as a check, unless the first word is short for another, as `co` is for Con."""
    typed = squash("".join(binder.run(binder.first)[:1]))
    return {} if any(name.startswith(typed) for name in known) else {_CONCENTRATION: _CONCENTRATION}


def _rolled_by(context: Context, play: Play, roller: Combatant, chosen: str) -> Play:
    worked_out = chosen == _CONCENTRATION and chosen not in roller.stats
    extra = concentration_terms(context.preview.creature(roller.id)) if worked_out else ()
    if chosen in OPEN_SKILLS and chosen not in roller.stats:
        # A singer's bare `perform` is her Perform (sing).
        chosen = context.preview.creature(roller.id).field(chosen)
    return replace(play, actor=roller.id, chosen=chosen, extra=extra)


def bind_save(context: Context, binder: Binder) -> list[Play]:
    read_flags(binder)
    named = combatants.named_actor(context, binder)
    _respell(binder, other_bots_syntax.SAVE_NAMES, saves(context.book))
    chosen = _stat(binder, saves(context.book), "save ref vs 15")
    here = combatants.present(context)
    binder.flag(*(word for word in ("save", "saving", "throw", "roll", "and", "the") if word not in here))
    take_purpose(binder, here | _TEAMS)
    binder.flag("for")
    savers = [named] if named else []
    options = bind_options(context, "save", binder)
    vs, force = binder.number("vs", "dc"), binder.flag("force")
    for at, item in binder.left("word", "quoted"):
        if not (found := combatants.several(context, binder, at, bring=True)):
            raise combatants.nobody(context, item.text)
        savers += found
    savers = savers or [combatants.actor(context, binder)]
    if vs is not None and not any(saver.owner for saver in savers):
        context.require_gm("give `vs` against a monster")
    bound = bind(context, "save", binder, savers[0])
    return [
        replace(bound, actor=id, chosen=chosen, options=options, vs=vs, force=force)
        for id in dict.fromkeys(s.id for s in savers)
    ]


def take_or_else(context: Context, binder: Binder) -> str:
    """Takes `or CONDITION` from a save's words, and returns the condition's key."""
    for at, item in binder.left("word"):
        if item.text.lower() == "or":
            key, count = binder.match(at + 1, context.book.condition_words)
            if not count:
                hint = suggestion(" ".join(binder.run(at + 1)[:1]), context.book.conditions)
                raise Refusal(
                    f"Or which condition?{hint} It looks like `!save will party vs 15 or shaken rounds=3`."
                )
            binder.take(at, 1 + count)
            return key
    return ""
