"""A built character's choices, as lines and as menus."""

from collections import Counter
from collections.abc import Iterator

from bot.store.entries import StoredButton
from rules.book.book import Book
from rules.characters.pick_names import subjects
from rules.characters.picks import Picker
from rules.characters.ranks import rankable_skills, ranks_in, ranks_left
from rules.characters.spells import SpellsOnSheet
from rules.creatures.build import Pick
from rules.creatures.casters import Caster, spell_name
from rules.names import counted, sentence, squash, with_numerals
from rules.state.encounter import Combatant
from rules.state.sheet import Stats

GIVE_UP = "Give up"


def topics(book: Book, stats: Stats) -> dict[str, tuple[str, int]]:
    """Returns each thing that the character chooses, with its title and how many are left to choose."""
    picker = Picker(book, stats)
    found = {key: (book.choices[key].name, picker.open_picks().get(key, 0)) for key in picker.allowed}
    found["ranks"] = ("Skill ranks", ranks_left(picker))
    if casters := SpellsOnSheet(book, stats).of_kind("known"):
        room = sum(max(0, each.room(level)) for each in casters for level in range(len(each.per_day)))
        found["spells"] = ("Spells known", room)
    return found


def open_choices(book: Book, stats: Stats) -> list[str]:
    """Returns a line on what is still to be chosen, and on any spells out of reach, or too many."""
    found = topics(book, stats)
    left = [f"{title.lower()} ({count})" for title, count in found.values() if count > 0]
    lines = [f"To choose: {', '.join(left)}."] if left else []
    over = [counted(-found["ranks"][1], "skill rank")] if found["ranks"][1] < 0 else []
    for caster in SpellsOnSheet(book, stats).casters:
        levels = sorted({each.level or 0 for each in caster.spells})
        over += [f"spells of level {level}" for level in levels if caster.room(level) < 0]
        if caster.beyond_its_score:
            score, level = book.label(caster.casting.ability), len(caster.per_day)
            lines.append(f"Its {caster.name} spells of level {level} need {score} {10 + level}.")
    return [*lines, f"More than the tables allow: {', '.join(over)}."] if over else lines


def topic_buttons(book: Book, seat: Combatant) -> Iterator[StoredButton]:
    """Yields a menu of what the character chooses, with what is open first, and a button to pick it all."""
    found = sorted(topics(book, seat.stats).items(), key=lambda pair: pair[1][1] <= 0)
    for key, (title, count) in found:
        yield menu_entry(
            seat, title, f"choose {key}", "Choose", f"{count} to choose" if count > 0 else "Change"
        )
    if any(count > 0 for _, (_, count) in found):
        yield StoredButton("Pick for me", "choose for me", by=seat.id, primary=True)


def _held(book: Book, stats: Stats) -> dict[str, list[str]]:
    """Returns all that has been chosen, under the title of each choice."""
    picker = Picker(book, stats)
    held: dict[str, list[str]] = {}
    for pick in picker.picks:
        held.setdefault(book.choices[pick.choice].name, []).append(picker.name(pick))
    held["Skill ranks"] = [f"{_skill(book, key)} {count}" for key, count in ranks_in(stats).items()]
    casters = SpellsOnSheet(book, stats).of_kind("known")
    return held | {"Spells known": [with_numerals(each.name) for caster in casters for each in caster.spells]}


def _skill(book: Book, key: str) -> str:
    return book.label(key) if key in book.skills else book.label(key).capitalize()


def held_lines(book: Book, stats: Stats) -> list[str]:
    return [f"{title}: {', '.join(names)}" for title, names in _held(book, stats).items() if names]


def changed_choices(book: Book, before: Stats, after: Stats) -> list[str]:
    """Returns a line for each choice that has changed, with what is new and what was given up."""
    was, now, lines = _held(book, before), _held(book, after), []
    for title in was | now:
        old, new = Counter(was.get(title, ())), Counter(now.get(title, ()))
        kept = {name.rstrip("0123456789") for name in new - old}
        gone = (name for name in (old - new).elements() if name.rstrip("0123456789") not in kept)
        changes = [*(new - old).elements(), *(f"no longer {name}" for name in gone)]
        if changes:
            lines.append(f"{title}: {', '.join(changes)}.")
    return lines


def _typed(picker: Picker, pick: Pick) -> str:
    return f"{pick.choice.replace('-', ' ')}: {picker.name(pick).lower()}"


def menu_entry(
    seat: Combatant, label: str, line: str, menu: str, note: str = "", several: bool = False
) -> StoredButton:
    """Returns one choice of a menu for this character's player."""
    return StoredButton(label, line, by=seat.id, presses="any", menu=menu, description=note, several=several)


def topic_menus(book: Book, seat: Combatant, topic: str, count: int) -> Iterator[StoredButton]:
    """Yields what can be picked of one topic, if its count leaves room, and then what can be given up."""
    picker = Picker(book, seat.stats)
    if topic == "ranks":
        yield from _skill_menus(picker, seat, count)
    elif topic == "spells":
        casters = SpellsOnSheet(book, seat.stats).of_kind("known")
        for caster in casters:
            for level in reversed(range(len(caster.per_day))):
                if caster.room(level) > 0:
                    yield from spell_menu(seat, caster, level, "choose spell")
        for name in (with_numerals(each.name) for caster in casters for each in caster.spells):
            yield menu_entry(seat, sentence(name), f"choose drop spell {name}", GIVE_UP, several=True)
    else:
        described = [(pick, _about(picker, pick)) for pick in (picker.offered(topic) if count > 0 else ())]
        for pick, about in sorted(described, key=lambda pair: not pair[1]):
            menu = book.choices[topic].name + ("" if about else ", left to the table")
            yield menu_entry(seat, picker.name(pick), f"choose {_typed(picker, pick)}", menu, about)
        for pick in dict.fromkeys(each for each in picker.picks if each.choice == topic):
            yield menu_entry(seat, picker.name(pick), f"choose drop {_typed(picker, pick)}", GIVE_UP)


def _about(picker: Picker, pick: Pick) -> str:
    """Returns a few words on an option, or none for one that the bot does not play."""
    book, option, choice = picker.book, picker.option(pick), picker.book.choices[pick.choice]
    if option.left:
        return f"The GM checks that it has {option.left}."
    if option.scores:
        return ", ".join(f"{by:+} {book.label(key)}" for key, by in option.scores.items())
    names = [text for texts in option.features.values() for text in texts]
    if given := [*names, *option.spells, *option.choices, *option.skills]:
        return ", ".join(given).replace("-", " ").capitalize()
    ability = book.abilities.get(book.ability_names.get(squash(option.name), ""))
    return ability.text if ability else choice.name if choice.step or choice.spells else ""


def _skill_menus(picker: Picker, seat: Combatant, left: int) -> Iterator[StoredButton]:
    book, held, creature = picker.book, ranks_in(seat.stats), picker.creature
    for key in sorted(
        {*rankable_skills(book), *held}, key=lambda key: (not creature.is_class_skill(key), key)
    ):
        if left > 0 and held.get(key, 0) < picker.hit_dice:
            menu = "Class skills" if creature.is_class_skill(key) else "Other skills"
            note = f"{creature.number(key):+} now. Ranks: {held.get(key, 0)} of {picker.hit_dice}"
            yield menu_entry(seat, _skill(book, key), f"choose ranks {key}", menu, note, several=True)
    for key in held:
        yield menu_entry(seat, _skill(book, key), f"choose drop ranks {key}", GIVE_UP, several=True)


def spell_menu(seat: Combatant, caster: Caster, level: int, command: str) -> Iterator[StoredButton]:
    """Yields the spells of one level that the caster has not listed."""
    book = caster.book
    held = {caster.key(each) for each in caster.spells if caster.kind == "known" or not level}
    for key in caster.spells_of_level(level):
        if key not in held:
            name, spell = with_numerals(spell_name(book, key)), book.spells.get(key)
            menu = f"{caster.name.capitalize()} spells of level {level}"
            yield menu_entry(
                seat, sentence(name), f"{command} {name}", menu, spell.text if spell else "", True
            )


def subject_menu(picker: Picker, seat: Combatant, pick: Pick) -> Iterator[StoredButton]:
    """Yields each weapon, skill or school that an option could be for, with the sheet's own weapon first."""
    of, wielded = picker.option(pick).of, str(picker.creature.stats.get("weapon", ""))
    for subject in sorted(subjects(picker.book, of), key=lambda name: name not in wielded):
        if not picker.why_not(whole := pick._replace(subject=subject)):
            yield menu_entry(seat, subject.capitalize(), f"choose {_typed(picker, whole)}", f"Which {of}?")


def swap_menu(picker: Picker, seat: Combatant, picks: list[Pick]) -> list[StoredButton]:
    """Returns each pick that one of these could take the place of."""
    return [
        menu_entry(
            seat,
            picker.name(old),
            f"choose {picker.name(new).lower()} instead of {_typed(picker, old)}",
            "In place of",
        )
        for new in picks
        for old in dict.fromkeys(picker.picks)
        if old.choice == new.choice
    ]
