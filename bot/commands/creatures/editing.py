"""`STAT=VALUE` pairs: reading them, and applying them to a combatant."""

import re

from msgspec.structs import replace

from bot.binding.binder import Binder, whole_number
from bot.binding.stat_pairs import COUNTS
from bot.context.context import Context
from bot.replies.creatures import as_printed, not_played
from grammar.errors import Refusal
from rules.characters.levels import check_levels, with_levels
from rules.creatures.abilities import owned
from rules.creatures.build import is_built, levels_by_class, written_classes
from rules.creatures.counters import used_under
from rules.creatures.creature import Creature
from rules.creatures.finished_totals import without_gear_in
from rules.creatures.stats import STATS, find_stat, stat_key, stat_value
from rules.creatures.weapon_reach import WEAPON_REACH
from rules.names import listed, squash
from rules.resolve.effects.conditions import soaks_up_healing
from rules.sheets.common.builder import SheetBuilder
from rules.state.belongings import BELONGINGS, EQUIPPED, GEAR
from rules.state.encounter import Combatant
from rules.state.sheet import ABILITIES, ADDED_TO, NO_SCORE, Stats


def edit(context: Context, id: int, pairs: list[tuple[str, str]]) -> list[str]:
    """Applies the pairs to a combatant, and returns each change with its old and new value."""
    changes, was = [], context.scene.combatant(id).stats
    # A weapon's reach goes under `special`, which must not then replace it.
    for typed, text in sorted(pairs, key=lambda pair: _is_a_printed_reach(*pair)):
        if _is_a_printed_reach(typed, text):
            changes += _set_reach(context, id, text)
        elif field := COUNTS.get(squash(typed)):
            old, new = getattr(context.scene.combatant(id), field), max(0, whole_number(text, field))
            if field == "temp" and new > old and soaks_up_healing(context.scene, id):
                new = old
            context.scene.edit(id, **{field: new})
            changes.append(f"{field} {old} → {new}")
        elif (key := stat_key(context.book, typed)) == "hp" and "/" in text:
            changes.append(_set_hit_points(context, id, text))
        elif key in ADDED_TO and re.fullmatch(r"[+-][0-9]{1,6}(\.5)?", text):
            changes.append(_add_to_stat(context, id, key, text))
        else:
            changes.append(_set_stat(context, id, key, text))
    _follow_choices(context, id, was)
    changes += _move_flat_footed(context, id, was, pairs)
    if GEAR in was and was.get(EQUIPPED) == context.scene.combatant(id).stats.get(EQUIPPED):
        numbers = (typed for typed, text in pairs if text[:1].isdecimal() or text[:1] in "+-")
        typed_keys = [find_stat(context.book, typed) for typed in numbers]
        context.scene.edit(id, stats=without_gear_in(context.scene.creature(id), typed_keys))
    return changes


def _follow_choices(context: Context, id: int, was: Stats) -> None:
    """Keeps a built sheet's level in step with its classes, and its size with its race."""
    book, stats = context.book, context.scene.combatant(id).stats
    if not is_built(stats):
        return
    if any(stats.get(key) != was.get(key) for key in ("built", "class", "level")):
        written = written_classes(book, stats)
        whole = stats.get("class") != was.get("class") and all(written.values())
        levels = written if whole else levels_by_class(book, stats)
        if not levels or len(levels) < len(written):
            raise Refusal('A built sheet has a level in each class, as in `class="fighter 3, rogue 2"`.')
        check_levels(book, levels)
        stats = with_levels(stats, levels)
    if "race" in stats and stats["race"] != was.get("race"):
        if not (race := book.races.names.get(squash(str(stats["race"])))):
            raise Refusal(f"`race` is {listed(book.races)}. A house file can add one.")
        stats = stats | {"race": race, "size": book.races[race].size}
        if "race" in was:
            context.footnotes.append("Its scores stay as they are.")
    context.scene.edit(id, stats=stats)


def _move_flat_footed(context: Context, id: int, was: Stats, pairs: list[tuple[str, str]]) -> list[str]:
    """Moves a written flat-footed AC with the AC, unless the pairs say what lies between the two."""
    old, new, flat = was.get("ac"), context.scene.combatant(id).stats.get("ac"), was.get("ff")
    typed = {context.book.stat_names.get(squash(key)) for key, _ in pairs}
    if old == new or typed & {"ff", "dex", "dodge"}:
        return []
    if not (isinstance(old, int) and isinstance(new, int) and isinstance(flat, int)):
        return []
    return [_set_stat(context, id, "ff", str(max(0, flat + new - old)))]


def tell_unplayed(context: Context, id: int, pairs: list[tuple[str, str]], whole: bool = False) -> None:
    """Names the words that the bot cannot play, of those typed or of the whole sheet."""
    stats, typed = context.scene.combatant(id).stats, {find_stat(context.book, key) for key, _ in pairs}
    typed |= {"special"} if "reach" in typed else set()
    context.say(*not_played(context.book, stats, stats if whole else typed, typed), about=id)


def _is_a_printed_reach(typed: str, text: str) -> bool:
    return squash(typed) == "reach" and bool(re.match(r"[0-9]+[^0-9]", text))


def _set_reach(context: Context, id: int, text: str) -> list[str]:
    """Sets a reach that is typed as a stat block prints it: `10 ft. (15 ft. with bite)`."""
    # Imported here, as the readers of sheets slow the start.
    from rules.sheets.common.abilities import read_reach

    draft = SheetBuilder("reach")
    read_reach(draft, text)
    if draft.notes or "reach" not in draft.stats:
        raise Refusal('`reach` looks like `reach=10` or `reach="10 ft. (15 ft. with bite)"`.')
    changes = [_set_stat(context, id, "reach", str(draft.stats["reach"]))]
    if draft.abilities:
        had = owned(context.book, str(context.scene.combatant(id).stats.get("special", "")))
        kept = (found.text for found in had if found.key != WEAPON_REACH)
        changes.append(_set_stat(context, id, "special", ", ".join((*kept, *draft.abilities))))
    return changes


def _add_to_stat(context: Context, id: int, key: str, text: str) -> str:
    # Hit points may be worked out by the ruleset. Those that an effect lends do not go on the sheet.
    seat = context.scene.combatant(id)
    if key == "hp" and is_built(seat.stats) and key not in seat.stats:
        # Its hit points go on following its levels and its Constitution.
        return _set_stat(context, id, "bonus-hp", str(int(seat.stats.get("bonus-hp", 0)) + int(float(text))))
    old = seat.stats.get(key, (key == "hp" and Creature(context.book, replace(seat, effects=())).max_hp) or 0)
    if context.keeps_sheet_of(seat.owner):
        # The sum is saved on the sheet, so it starts from the sheet's value and not from a local edit.
        old = seat.local.get(key) or old
    context.keep.added.add((id, key))
    return _set_stat(context, id, key, str(float(old) + float(text)).removesuffix(".0"))


def _set_stat(context: Context, id: int, key: str, text: str) -> str:
    stats = dict(context.scene.combatant(id).stats)
    old = stats.get(key, "unset")
    if key not in stats and is_built(stats):
        old = as_printed(context.scene.creature(id)).get(key, old)
    if not text or (text.lower() == NO_SCORE and key not in (*ABILITIES, "armor")):
        stats.pop(key, None)
    else:
        stats[key] = stat_value(context.book, key, text)
    if len(stats) > STATS:
        raise Refusal(f"A sheet holds at most {STATS} stats.")
    set_stats(context, id, stats)
    return f"{context.book.label(key)} {old} → {stats.get(key, 'unset')}"


def set_stats(context: Context, id: int, stats: Stats) -> None:
    """Gives a combatant these stats. Its own counters keep what they hold."""
    seat = context.scene.combatant(id)
    if stats.get("counters") != seat.stats.get("counters"):
        require_sheet_owner(context, seat, "change its counters")
    if any(stats.get(key) != seat.stats.get(key) for key in BELONGINGS):
        require_sheet_owner(context, seat, "handle its gear and money")
    context.scene.edit(id, stats=stats, used=used_under(stats, seat))


def require_sheet_owner(context: Context, seat: Combatant, doing: str) -> None:
    """Refuses a change to another player's saved character, unless the speaker is a manager or a GM."""
    if seat.character and not context.keeps_sheet_of(seat.owner):
        raise Refusal(f"{seat.name} is another player's. Only they, a manager or the GM role may {doing}.")


def _set_hit_points(context: Context, id: int, text: str) -> str:
    found = re.fullmatch(r"(-?[0-9]{1,6})/([0-9]{1,6})", text)
    if not found or int(found[1]) > int(found[2]):
        raise Refusal(
            "`hp` takes what is left and the maximum, as in `hp=12/30`. More than that is `temp=5`."
        )
    was = context.scene.creature(id)
    _set_stat(context, id, "hp", found[2])
    context.scene.edit(id, wounds=int(found[2]) - int(found[1]))
    return f"hp {'unset' if was.max_hp is None else f'{was.hp}/{was.max_hp}'} → {text}"


def point_to_slash(context: Context, id: int, command: str) -> None:
    if command and context.hidden(id) and context.request.kind != "slash":
        context.say(f"Players can read numbers typed here. `/{command}` keeps them private.")


def take_pairs(context: Context, binder: Binder) -> list[tuple[str, str]]:
    """Takes every `STAT=VALUE`. It refuses `hp 15` and `hp:15`, which would become part of a name."""
    pairs = binder.pairs(context.book.stat_names)
    for at, item in binder.left("word"):
        (key, _, value), after = item.text.partition(":"), binder.at(at + 1)
        value = value or (after.text if after and after.kind in ("number", "signed", "dice") else "")
        named_before = any(before < at for before, _ in binder.left("word", "quoted"))
        if named_before and value and squash(key) in context.book.stat_names:
            raise Refusal(
                f"A stat takes `=`, as in `{key}={value[:40]}`. If that is a name, put it in quotes."
            )
    return pairs
