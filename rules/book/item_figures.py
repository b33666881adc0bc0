"""What an item costs and weighs, and its figures as armor or as a spell."""

from msgspec.structs import replace

from rules.book.book import Book
from rules.book.item_names import Piece, qualities_of
from rules.book.schema.items import Armor
from rules.book.schema.spells import Spell

ARMOR_WEIGHTS = ("none", "light", "medium", "heavy")


def _figure(book: Book, table: str, row: str) -> int:
    found = book.steps(table).get(row)
    return (found and found.constant) or 0


def material_price(book: Book, piece: Piece) -> int:
    return _figure(book, "material-price", piece.spell)


def price_of(book: Book, piece: Piece) -> float | None:
    """Returns the price in gp of one piece with all its charges, or None where the book gives none."""
    item, spell = piece.item, book.spells.get(piece.spell)
    if item.holds and spell:
        level, least = least_casting(book, spell)
        material = material_price(book, piece) * (item.charges or 1)
        return item.holds.gp * (level or 0.5) * (piece.cl or least) + material
    if piece.form:
        return item.prices[piece.form]
    if item.gp is None or piece.make.unplayed:
        return None
    return item.gp / item.bundle if item.made_as or not piece.base_key else _price_of_arms(book, piece)


def _price_of_arms(book: Book, piece: Piece) -> float:
    item, make, qualities = piece.item, piece.make, qualities_of(book, piece.make.qualities)
    traits = book.weapons[piece.key].traits if piece.key in book.weapons else ()
    # Ammunition is priced by the fifty, as one weapon.
    share = 1 / 50 if item.bundle > 1 else 1
    kinds = (item.slot if item.bundle == 1 else "ammunition", *traits)
    kinds = (f"{item.armor.kind}-{item.slot}", *kinds) if item.armor else (*kinds[1:], kinds[0])
    made = {each.masterwork for each in qualities}
    fine = (make.masterwork or "top" in made) and "included" not in made
    masterwork = (
        _figure(book, "masterwork-price", item.slot) * (2 if "double" in traits else share) if fine else 0
    )
    plus = make.enhancement + sum(each.plus for each in qualities)
    # Each point of a bow's Strength rating costs as much again as the bow.
    price = (item.gp or 0) / item.bundle * (1 + make.rating)
    for each in qualities:
        price += (each.times - 1) * (price + (masterwork if each.masterwork else 0))
    for each in qualities:
        price += next((each.prices[kind] for kind in kinds if kind in each.prices), 0)
        flat = each.gp + (each.gp_if_magic if plus else 0)
        price += flat * share + each.gp_a_pound * item.weight / item.bundle
    return price + masterwork + plus * plus * _figure(book, "enhancement-price", item.slot) * share


def cost_in_copper(book: Book, piece: Piece, count: int, charges: int | None = None) -> int | None:
    """Returns what so many cost. What its charges use up is worth the share of them that is left."""
    if (price := price_of(book, piece)) is None:
        return None
    item = piece.item
    whole = charges / item.charges if charges is not None and item.charges and item.used_up else count
    return round(price * whole * 100)


def weight_of(book: Book, piece: Piece) -> float:
    """Returns the pounds of one piece, made for a Medium creature."""
    halved = not piece.item.made_as and any(q.halves_weight for q in qualities_of(book, piece.make.qualities))
    return piece.item.weight / piece.item.bundle / (2 if halved else 1)


def armor_of(book: Book, piece: Piece) -> Armor:
    """Returns the figures of a suit of armor or a shield, with its make."""
    armor = piece.item.armor or piece.base.armor or Armor()
    qualities = qualities_of(book, piece.make.qualities)
    added = [each.armor for each in qualities if each.armor]
    # A material's lessening of the penalty holds that of a masterwork.
    eased = min((0, -piece.make.masterwork, *(each.penalty for each in added)))
    if piece.slot == "armor" and armor.kind in ARMOR_WEIGHTS[2:] and any(each.lighter for each in qualities):
        armor = replace(armor, kind="light" if armor.kind == "medium" else "medium")
    return replace(
        armor,
        bonus=armor.bonus + piece.make.enhancement + sum(each.bonus for each in added),
        max_dex=None if armor.max_dex is None else armor.max_dex + sum(each.max_dex or 0 for each in added),
        penalty=max(0, armor.penalty + eased),
        failure=max(0, armor.failure + sum(each.failure for each in added)),
    )


def toughness_of(book: Book, piece: Piece, size: int) -> tuple[int, int]:
    """Returns the hardness and hit points of arms that are so many sizes from Medium."""
    materials = [each.hardness for each in qualities_of(book, piece.make.qualities) if each.hardness]
    plus = piece.make.enhancement
    hardness, hp = max(materials, default=piece.base.hardness), max(1, int(piece.base.hp * 2**size))
    return hardness + 2 * plus, hp + 10 * plus


def makers_class(book: Book, spell: Spell) -> str:
    """Returns the class that is taken to have made an item of this spell: the first rank that has it."""
    ranks = book.steps("item-makers")
    return min(
        spell.levels,
        key=lambda name: ((ranks[name].constant or 0) if name in ranks else len(ranks), spell.levels[name]),
    )


def least_casting(book: Book, spell: Spell) -> tuple[int, int]:
    """Returns the spell's level in an item, and the least caster level for that."""
    maker, table = makers_class(book, spell), book.tables["least-caster-level"]
    level = spell.levels[maker]
    return level, max(1, table.steps.get(maker, table.otherwise).at(level))
