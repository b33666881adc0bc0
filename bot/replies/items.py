"""Gear as a list, an item as a look-up, and what equipping one has changed."""

from bot.messages.reply import Marked
from bot.replies.labels import labelled
from grammar.gear_list import in_coins, written_listing
from rules.book.book import Book
from rules.book.item_figures import armor_of, cost_in_copper, least_casting, material_price, weight_of
from rules.book.item_names import Piece, qualities_of
from rules.book.schema.items import Goods, Quality
from rules.creatures.counters import counters
from rules.creatures.creature import Creature
from rules.creatures.defenses import as_it_stands
from rules.creatures.loads import coin_pounds, load_of
from rules.creatures.routine import in_hand
from rules.creatures.worn_items import carried_pieces, equipped_pieces
from rules.names import listed, sentence, slug, suggestion
from rules.state.belongings import GEAR, belongings_in
from rules.state.sheet import ABILITIES, Stats

_MOST_ENHANCEMENT, _MOST_PLUS = 5, 10
# The fields of an item or a quality that have an effect in play.
_PLAYED = (
    *("rules", "adds", "does", "armor", "special", "sets"),
    *("spells", "holds", "carries", "absorbs", "made_as", "training"),
)
_WATCHED = ("ac", "touch", "max-dex", "acp", "spell-failure", "speed", "fort", "ref", "will", "sr")


def inventory(book: Book, stats: Stats, creature: Creature | None) -> list[str]:
    """Returns a line for each kind of gear, then the money and the load."""
    held, worn = belongings_in(stats), [piece.identity for piece in equipped_pieces(book, stats)]
    left = counters(creature) if creature else {}
    groups: dict[str, list[str]] = {"In hand": [], "Worn": [], "Weapons": [], "To use": [], "Carried": []}
    for piece, count in carried_pieces(book, stats):
        if piece.identity in worn:
            group = "In hand" if piece.slot in ("weapon", "shield", "ammunition") else "Worn"
        elif piece.slot in ("weapon", "ammunition"):
            group = "Weapons"
        else:
            group = "To use" if piece.spell or piece.item.spells or piece.item.does else "Carried"
        daily = left.get(slug(piece.name))
        uses = f" ({daily.left} of {daily.most} today)" if daily else ""
        groups[group].append(written_listing(piece.name, count, held.charges.get(piece.name)) + uses)
    facts = {group: ", ".join(names) for group, names in groups.items()} | {"Money": in_coins(held.copper)}
    if creature and held.counts:
        load = load_of(creature)
        limits = (
            f", {load.name} (light to {load.limits[0]}, heavy to {load.limits[-1]})" if load.limits else ""
        )
        facts["Load"] = f"{load.pounds:g} lb{limits}"
        if coins := coin_pounds(creature):
            facts["Coins"] = f"{coins:,} lb. `!set banked=N` keeps so many gp elsewhere."
    uncounted = creature and GEAR not in stats
    return [
        *labelled(facts),
        *(["No gear is listed, so none is counted. `!get rope` starts."] if uncounted else []),
    ]


def is_played(goods: Goods) -> bool:
    """Tells whether the bot plays any of an item or a quality, besides its price and weight."""
    plain = getattr(goods, "slot", "") in ("weapon", "ammunition") or (
        isinstance(goods, Quality) and not goods.left
    )
    return any(getattr(goods, name, None) for name in _PLAYED) or plain


def remarks_on(book: Book, piece: Piece) -> list[str]:
    """Returns what a player should know that the bot will not do with an item."""
    if not piece.key:
        near = suggestion(piece.name, (key.replace("-", " ") for key in book.items))
        return [f"{piece.name} is not in the book, so it is kept as typed, with no weight or effect.{near}"]
    lines = [f"Not played in {piece.name}: {' '.join(piece.make.unplayed)}."] if piece.make.unplayed else []
    qualities = qualities_of(book, piece.make.qualities)
    goods = (piece.item, *qualities)
    lines += [f"For the GM, {each.name.lower()}: {each.left}" for each in goods if each.left]
    if piece.item.cl and not (is_played(piece.item) or piece.item.left):
        lines.append(f"For the GM, {piece.name}: {piece.item.text}")
    plus, more = piece.make.enhancement, sum(each.plus for each in qualities)
    allowed = plus <= _MOST_ENHANCEMENT and plus + more <= _MOST_PLUS and (plus or not more)
    if not (allowed or piece.item.made_as):
        lines.append("By the book magic arms are +1 to +5, and at most +10 with their qualities.")
    if weapon := book.weapons.get(piece.base_key):
        words = {piece.base_key, *weapon.types, *weapon.traits}
        idle = (each for each in qualities if each.plus and each.weapons and words.isdisjoint(each.weapons))
        lines += [f"{each.name} works only on a {listed(each.weapons)} weapon." for each in idle]
    spell = book.spells.get(piece.spell)
    if spell and piece.item.holds and least_casting(book, spell)[0] > piece.item.holds.level:
        lines.append(f"By the book it holds a spell of level {piece.item.holds.level} at most.")
    return lines


def item_facts(book: Book, piece: Piece) -> list[str]:
    """Returns an item's look-up: its sentence, its figures, and whether it is played."""
    item, spell = piece.item, book.spells.get(piece.spell)
    bundle = f" for {item.bundle}" if item.bundle > 1 else ""
    cost = cost_in_copper(book, piece, item.bundle)
    pounds = weight_of(book, piece) * item.bundle
    figures = [
        "" if cost is None else f"{in_coins(cost)}{bundle}",
        f"material {material:,} gp a casting" if (material := material_price(book, piece)) else "",
        f"{pounds:g} lb" if pounds else "",
        f"slot: {piece.slot}" if piece.slot else "",
        f"caster level {cl}"
        if (cl := piece.cl or item.cl or (spell and least_casting(book, spell)[1]))
        else "",
        f"{item.charges} charges" if item.charges else "",
    ]
    facts = {"Forms": ", ".join(f"{form} {gp:,.0f} gp" for form, gp in item.prices.items())}
    if piece.base.armor:
        armor = armor_of(book, piece)
        limit = "" if armor.max_dex is None else f", Dex up to +{armor.max_dex}"
        facts[f"{armor.kind} {piece.slot}".capitalize()] = (
            f"+{armor.bonus} AC{limit}, check penalty {-armor.penalty}, spell failure {armor.failure}%"
        )
    if (weapon := book.weapons.get(piece.base_key)) and weapon.dice:
        threat = f"{weapon.threat}-20/" if weapon.threat < 20 else ""
        facts[f"{piece.base.training} weapon".strip().capitalize()] = ", ".join(
            (f"{weapon.dice}, {threat}x{weapon.multiplier}", *weapon.types, *weapon.traits)
        )
    costs = {key: f" ({charges})" if item.charges else "" for key, charges in item.spells.items()}
    facts["Casts"] = ", ".join(key.replace("-", " ") + cost for key, cost in costs.items())
    facts |= {each.name: each.text for each in qualities_of(book, piece.make.qualities)}
    facts |= {spell.name: spell.text} if spell else {}
    remarks = [line for line in remarks_on(book, piece) if not line.endswith(item.text)]
    played = "Played in part." if remarks else "Played."
    played = played if is_played(item) else "It is carried and priced, and what it does is for the GM."
    lines = (item.text, Marked(" · ".join(filter(None, figures))), *labelled(facts), played, *remarks)
    return [line for line in lines if line]


def changed_figures(was: Creature, now: Creature) -> str:
    """Returns each figure that differs, as in `AC 12 → 20 · speed 30 → 20`."""
    changes = []
    for key in (*_WATCHED, *ABILITIES):
        old, new = (_figure(each, key) for each in (was, now))
        if old != new:
            changes.append(
                f"{now.book.label(key)} {'' if old is None else f'{old} → '}{'none' if new is None else new}"
            )
    if (weapon := in_hand(now).weapon) != in_hand(was).weapon:
        changes.append(f"attacks with {weapon.name or 'nothing'}{f' ({weapon.dice})' if weapon.dice else ''}")
    return sentence(" · ".join(changes)).removesuffix(".") if changes else ""


def _figure(creature: Creature, key: str) -> int | None:
    if key in ABILITIES:
        return creature.score(key)
    if key not in creature.book.stats or (key in ("max-dex", "speed", "sr") and not creature.parts(key)):
        return None
    return as_it_stands(creature, key)
