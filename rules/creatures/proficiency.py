"""Whether a creature is trained in a weapon, armor or a shield. One of no known class is trained in all."""

import re
from collections.abc import Iterator

from rules.book.item_figures import armor_of
from rules.book.item_names import Piece
from rules.book.schema.items import Goods
from rules.creatures.abilities import Owned, as_owned, written_in
from rules.creatures.build import written_classes
from rules.creatures.stat_reader import StatReader
from rules.names import squash
from rules.rule_kinds import RuleList
from rules.rule_kinds.bonus import Bonus

_UNTRAINED_WEAPON = 4


def is_proficient(creature: StatReader, piece: Piece) -> bool:
    book = creature.book
    classes = [book.classes[key] for key in written_classes(book, creature.stats) if key in book.classes]
    if not classes or not all(each.proficient for each in classes):
        return True
    races = (
        book.races[key] for key in creature.words("subtypes") if key in book.races and not creature.built
    )
    given = (
        *creature.words("proficient"),
        *(word for each in (*classes, *races) for word in each.proficient),
    )
    # `martial weapon proficiency (longsword)` is for that weapon, and `shield proficiency` for shields.
    written = written_in(str(creature.stats.get("feats", "")))
    feats = (re.fullmatch(r"(.*) proficiency(?: \((.*)\))?", feat.text.lower()) for feat in written)
    trained = {squash(word).removesuffix("s") for word in (*given, *(f[2] or f[1] for f in feats if f))}

    item = piece.item if piece.item.armor or piece.item.training else piece.base
    kind = item.armor.kind if item.armor else item.training
    if not {*creature.words("subtypes")}.isdisjoint(item.familiar):
        kind = "martial"
    group = "shield" if piece.slot == "shield" and kind != "tower" else f"{kind} {piece.slot}"
    names = (group, piece.base_key.removeprefix("composite-").removesuffix("s"))
    return not kind or not trained.isdisjoint(map(squash, names))


def untrained_penalties(creature: StatReader, pieces: list[Piece]) -> Iterator[Owned]:
    """Yields the penalty on attacks for each of these items that the creature is not trained in."""
    for piece in pieces:
        if piece.slot == "weapon" and not is_proficient(creature, piece):
            rule = Bonus(to=("attack",), by=-_UNTRAINED_WEAPON, only=piece.base_key)
            yield as_owned("not proficient", Goods("Not proficient", rules=RuleList((rule,))))
        elif piece.slot in ("armor", "shield") and not is_proficient(creature, piece):
            rule = Bonus(to=("attack",), by=-armor_of(creature.book, piece).penalty)
            yield as_owned(f"untrained in {piece.slot}", Goods("Not proficient", rules=RuleList((rule,))))
