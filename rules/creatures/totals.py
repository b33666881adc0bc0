"""The stats that are worked out of a sheet of choices. Whatever the sheet itself holds stands over them."""

from typing import NamedTuple

from grammar.spell_list import Listed, SpellList, written_spells
from rules.book.book import Book
from rules.creatures.abilities import written_in
from rules.creatures.build import FEAT, Build, ability_modifier, ability_score, key_for
from rules.creatures.casters import Caster, casters_of, spell_name
from rules.state.sheet import ABILITIES, CLASS_SAVES, Stats

_SPELL_LIKE_CHARISMA = 11


class Totals(NamedTuple):
    """A sheet as the engine reads it. Nothing may change it, as creatures share it."""

    stats: Stats
    # The stats that were worked out. Feats and features still add to these, as they do to a formula.
    unfinished: frozenset[str] = frozenset()
    casters: tuple[Caster, ...] = ()


def totals(book: Book, stats: Stats) -> Totals:
    return book.remembered(tuple(stats.items()), _totals, stats, room=256)


def _totals(book: Book, stats: Stats) -> Totals:
    build = Build(book, stats)
    casters, others = casters_of(build)
    found = _figures(build) | ({"cl": max(each.cl for each in casters)} if casters else {})
    lists = [*(caster.worked_out() for caster in casters), *others, *_spell_like(build, others)]
    spells = written_spells(each for each in lists if each.spells)
    whole = found | stats | _lists(build) | {"spells": spells}
    if build.levels:
        whole["class"] = ", ".join(f"{key.replace('-', ' ')} {level}" for key, level in build.levels.items())
    kept = {key: value for key, value in whole.items() if value != ""}
    return Totals(kept, frozenset(found.keys() - stats.keys()), tuple(casters))


def _figures(build: Build) -> Stats:
    found: Stats = {"level": build.level, **dict.fromkeys(ABILITIES, 10)}
    if "attack" not in build.stats:
        found["weapon"] = "unarmed strike"
    if race := build.race:
        found |= {
            "size": race.size,
            "speed": race.speed,
            "type": race.type,
            "subtypes": ", ".join(race.subtypes),
        }
    if not build.classes:
        return found
    classes = [(each, build.levels[key]) for key, each in build.classes.items()]
    bonus = build.stats.get("bonus-hp", 0)
    found["hp"] = sum(_hit_points(build, key, level) for level, key in enumerate(build.dice, 1)) + int(bonus)
    found |= {f"{key}-level": n for key, n in build.levels.items() if f"{key}-level" in build.book.stats}
    found["bab"] = sum(each.bab.at(level) for each, level in classes)
    for save in CLASS_SAVES:
        found[f"base-{save}"] = sum(2 + n // 2 if save in each.good_saves else n // 3 for each, n in classes)
    return found


def _hit_points(build: Build, of_class: str, level: int) -> int:
    """Returns what this level of the character's gives, if it is taken in this class."""
    tables, sides = build.book.tables, build.book.classes[of_class].hit_die
    if "hit-die" in tables and of_class in tables["hit-die"].steps:
        sides = tables["hit-die"].steps[of_class].at(level)
    table = tables.get("over-half-the-die")
    over = table and table.steps.get("odd" if level % 2 else "even")
    face = sides if level == 1 else sides // 2 + (over.at(level) if over else 0)
    return max(1, face + ability_modifier(build.stats, "con"))


def _lists(build: Build) -> Stats:
    """Returns the lists that hold both what is typed and what is given. A typed entry wins its name."""
    feats, features = build.book.choices[FEAT].options if FEAT in build.book.choices else {}, build.features()
    given: dict[str, list[str]] = {"feats": [], "special": []}
    for text in features:
        given["feats" if key_for(text.partition("(")[0]) in feats else "special"].append(text)
    typed = {each.name for each in written_in(str(build.stats.get("special", "")))}
    given["special"] = [text for text in given["special"] if not typed & {w.name for w in written_in(text)}]
    given |= {"class-skills": build.words("skills"), "proficient": build.words("proficient")}
    found: Stats = {}
    for key, texts in given.items():
        own = [each.text for each in written_in(str(build.stats.get(key, "")))]
        found[key] = ", ".join([*own, *(text for text in dict.fromkeys(texts) if text not in own)])
    return found


def _spell_like(build: Build, others: list[SpellList]) -> list[SpellList]:
    if not build.race or ability_score(build.stats, "cha") < _SPELL_LIKE_CHARISMA:
        return []
    spells = tuple(Listed(spell_name(build.book, key), uses=1) for key in build.race.spell_like)
    innate = SpellList("spell-like", cl=build.level, spells=spells)
    return [] if innate in others else [innate]
