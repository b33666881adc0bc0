"""The shipped items: their names, prices and figures."""

import pytest

from rules.book.item_figures import armor_of, cost_in_copper, weight_of
from rules.book.item_names import read_item
from rules.book.shipped import rulesets
from rules.book.validation.abilities import check_goods
from rules.rulesets import load
from scripts.item_share import share_rows
from tests.test_docs import ROOT, read


@pytest.mark.parametrize("name", rulesets())
def test_every_item_and_quality_names_what_the_book_has(name):
    book = load(name)
    for catalog in (book.items, book.qualities):
        for key in catalog:
            check_goods(book, key, catalog.get(key))


def test_every_item_is_found_by_its_name_and_each_alias():
    book = load("core")
    items = {key: book.items.get(key) for key in book.items}
    names = {
        name: key for key, item in items.items() if not item.holds for name in (item.name, *item.aliases)
    }
    assert {name: read_item(book, name).key for name in names} == names


@pytest.mark.parametrize(
    ("name", "count", "gp"),
    [
        ("longsword", 1, 15),
        ("mwk longsword", 1, 315),
        ("+1 keen flaming scimitar", 1, 18_315),
        ("longsword +2", 1, 8_315),
        ("masterwork quarterstaff", 1, 600),
        ("cold iron longsword", 1, 30),
        ("+1 cold iron longsword", 1, 4_330),
        ("adamantine longsword", 1, 3_015),
        ("silver dagger", 1, 22),
        ("silver greatsword", 1, 230),
        ("mithral rapier", 1, 1_020),
        ("+1 undead bane longbow", 1, 8_375),
        ("arrows", 20, 1),
        ("masterwork arrows", 20, 121),
        ("+1 arrows", 50, 2_302.5),
        ("adamantine arrows", 1, 60.05),
        ("mwk chain shirt", 1, 250),
        ("+1 full plate", 1, 2_650),
        ("+1 mithral shirt", 1, 2_100),
        ("mithral breastplate", 1, 4_200),
        ("adamantine full plate", 1, 16_500),
        ("dragonhide full plate", 1, 3_300),
        ("darkwood heavy wooden shield", 1, 257),
        ("+1 leather armor of shadow", 1, 4_910),
        ("+1 light fortification buckler", 1, 4_155),
        ("ring of protection +2", 1, 8_000),
        ("+3 cloak of resistance", 1, 9_000),
        ("belt of physical might +2 (Str, Con)", 1, 10_000),
        ("potion of cure light wounds", 2, 100),
        ("potion of cure moderate wounds", 1, 300),
        ("potion of lesser restoration", 1, 300),
        ("oil of bless weapon", 1, 50),
        ("scroll of light", 1, 12.5),
        ("scroll of fireball", 1, 375),
        ("wand of magic missile", 1, 750),
        ("wand of magic missile (CL 9)", 1, 6_750),
    ],
)
def test_a_price_is_the_books(name, count, gp):
    book = load("core")
    assert cost_in_copper(book, read_item(book, name), count) == round(gp * 100)


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("full plate", ("heavy", 9, 1, 6, 35, 50)),
        ("mwk chain shirt", ("light", 4, 4, 1, 20, 25)),
        ("+2 mithral breastplate", ("light", 8, 5, 1, 15, 15)),
        ("mithral full plate of speed", ("medium", 10, 3, 3, 25, 25)),
        ("adamantine breastplate", ("medium", 6, 3, 3, 25, 30)),
        ("elven chain", ("light", 6, 4, 2, 20, 20)),
        ("celestial armor", ("light", 9, 8, 2, 15, 20)),
        ("rhino hide", ("medium", 6, 4, 1, 20, 25)),
        ("mithral heavy shield", ("heavy", 2, None, 0, 5, 5)),
        ("tower shield", ("tower", 4, 2, 10, 50, 45)),
    ],
)
def test_armor_has_the_books_figures(name, figures):
    book = load("core")
    piece = read_item(book, name)
    armor = armor_of(book, piece)
    assert (
        armor.kind,
        armor.bonus,
        armor.max_dex,
        armor.penalty,
        armor.failure,
        weight_of(book, piece),
    ) == figures


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("+1 keen flaming scimitar", "Flaming keen Scimitar +1"),
        ("mwk chain shirt", "masterwork chain shirt"),
        ("light crossbow", "Crossbow (light)"),
        ("ring of protection +1", "+1 ring of protection"),
        ("torch", "torches"),
        ("potion of cure light wounds", "Potions of Cure Light Wounds"),
    ],
)
def test_two_spellings_are_one_item(one, other):
    book = load("core")
    assert read_item(book, one).key
    assert read_item(book, one).identity == read_item(book, other).identity


@pytest.mark.parametrize(
    "name", ["dagger sheath", "ring of protection +9", "potion of gravy", "Grandma's locket"]
)
def test_an_unknown_name_is_taken_for_no_item(name):
    piece = read_item(load("core"), name)
    assert (piece.key, piece.name) == ("", name)


def test_the_manual_counts_the_items_that_are_played():
    assert "\n".join(share_rows()) in read(ROOT / "docs/gear.md")
