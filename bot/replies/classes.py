"""Classes and races as look-ups."""

from bot.replies.labels import labelled
from rules.book.book import Book
from rules.book.schema.characters import Benefits, CharacterClass, Race


def class_lines(book: Book, found: CharacterClass) -> list[str]:
    casting = found.casting
    facts = {
        "Hit die": f"d{found.hit_die}",
        "Base attack": f"{found.bab.at(20):+} at level 20",
        "Good saves": ", ".join(map(book.label, found.good_saves)),
        "Skill ranks": f"{found.ranks} + Int a level",
        "Spells": f"{'known' if casting.known else 'prepared'}, by {book.label(casting.ability)}"
        if casting
        else "",
    }
    return [*labelled(facts), *_benefits(book, found)]


def race_lines(book: Book, found: Race) -> list[str]:
    facts = {
        "Size": f"{found.size}, with a speed of {found.speed} feet",
        "Scores": ", ".join(f"{by:+} {book.label(key)}" for key, by in found.scores.items()),
        "Skill ranks": f"{found.ranks} more a level" if found.ranks else "",
        "Once a day": ", ".join(found.spell_like).replace("-", " "),
    }
    return [*labelled(facts), *_benefits(book, found)]


def _benefits(book: Book, found: Benefits) -> list[str]:
    by_level = {int(level): list(texts) for level, texts in found.features.items()}
    for key, levels in found.choices.items():
        if key in book.choices:
            for level in levels:
                by_level.setdefault(level, []).append(book.choices[key].name.lower())
    facts = {
        "Class skills": ", ".join(map(book.label, found.skills)),
        "Proficient": ", ".join(found.proficient),
    }
    return [*labelled(facts), *(f"Level {level}: {', '.join(by_level[level])}" for level in sorted(by_level))]
