"""Potions, wands, scrolls and flasks, a weapon's qualities, and the moves that meet real items."""

import pytest

from rules.book.item_names import read_item
from rules.resolve.item_plays import is_usable, spells_in
from rules.rulesets import load


@pytest.fixture
def table(play):
    play("!rules core", "!add Foe hp=99 ac=1 touch=1 cmd=1 ref=0 fort=0 will=0")
    return play


@pytest.mark.parametrize(
    ("weapon", "foe", "dice", "damage"),
    [
        ("+1 frost longsword", "", "10 4 3", 8),
        ("+1 frost longsword", "immune=cold", "10 4 3", 5),
        ("+1 flaming burst battleaxe", "", "20 10 4 4 4 3 5 5", 28),
        ("+1 keen longsword", "", "17 10 4 4", 10),
        ("+1 holy longsword", "alignment=ce", "10 4 3 3", 11),
        ("+1 holy longsword", "alignment=n", "10 4", 5),
        ("+1 holy longsword", "", "10 4", 5),
        ("+1 undead bane longsword", "type=undead", "10 4 3 3", 13),
        ("+1 undead-bane longsword", "type=animal", "10 4", 5),
        ("+1 ghost touch longsword", "subtypes=incorporeal", "10 4", 5),
        ("+1 vicious longsword", "", "10 4 3 3 6", 11),
        ("silver longsword", "dr=5/silver", "10 4", 3),
    ],
)
def test_a_weapons_qualities_are_played(table, weapon, foe, dice, damage):
    table(f'!char Val hp=20 bab=0 weapon="{weapon}"', f"!set foe level=1 {foe}")
    said = table(f":dice {dice}", "!attack foe")
    assert (99 - said.hp("Foe"), said.hp("Val")) == (damage, 14 if "vicious" in weapon else 20)


@pytest.mark.parametrize("line", ["(1d8+1)", "(1d8+1 plus 1d6 fire)"])
def test_a_line_deals_its_qualitys_dice_once(table, line):
    table(f'!add Orc attack="+1 flaming longsword +5 {line}"')
    assert table(":dice 10 4 3", "!attack foe as orc").hp("Foe") == 91


def test_speed_adds_one_strike_and_haste_no_other(table):
    table('!char Val hp=20 bab=6 weapon="+1 speed longsword"')
    assert len(table(":dice 5 1 5 1 5 1", "!fa foe").checks) == 3
    assert len(table("!cast haste", ":dice 5 1 5 1 5 1", "!fa foe").checks) == 3


def test_a_word_that_is_not_played_is_said(table):
    assert "dancing glittering" in table('!char Val weapon="+1 dancing glittering longsword"').text
    assert "glittering" in table("!get +1 glittering dagger").text


def test_shots_spend_listed_arrows_and_the_better_enhancement_counts(table):
    table("!char Val bab=6 dex=10", "!get +1 longbow, +3 flaming arrows x1", "!equip longbow")
    said = table(":dice 10 4 3", "!fa foe")
    assert (len(said.checks), said.check[0], said.hp("Foe")) == (1, 19, 89)
    assert "no +3 flaming arrows left" in table.refused("!attack foe")
    assert table("!drop +3 flaming arrows", "!attack foe").ok


def test_a_flask_splashes_on_the_map_and_is_spent(table):
    table("!add Pal hp=9", "!char Val bab=0 dex=10", "!get acid x2", "!map 6x6")
    said = table("!place val A1", "!place foe C1", "!place pal D1", ":dice 10 4", "!use acid foe")
    assert (said.hp("Foe"), said.hp("Pal"), said["Val"]["items"]) == (95, 8, {"acid": 1})


def test_alchemists_fire_burns_once_more(table):
    table(
        "!char Val bab=0", "!begin", "!join", "!next", ":dice 15 4", "!use alchemist's fire foe as val force"
    )
    for _ in range(5):
        said = table(":dice 2", "!next")
    assert (said.hp("Foe"), "burning" in said.conditions("Foe")) == (93, False)


def test_a_wand_off_the_class_list_takes_use_magic_device(table):
    table("!char Val class=rogue level=5 use-magic-device=9", "!get wand of magic missile (1 charge)")
    assert "50%" in table("!odds use wand foe").text
    assert table(":dice 10", "!use wand foe")["Val"]["items"] == {"wand of magic missile": 1}
    said = table(":dice 11 3", "!use wand foe")
    assert (said.hp("Foe"), said["Val"]["items"]) == (95, {})
    assert "has no" in table.refused("!use wand of magic missile foe")


def test_a_scroll_above_its_readers_level_takes_a_check(table):
    table("!char Ezra class=wizard level=1 int=18", "!get scroll of fireball")
    assert table(":dice 4", "!use scroll foe")["Ezra"]["items"] == {"scroll of fireball": 1}
    said = table(":dice 5", "!use scroll foe")
    assert ("Caster level 5, DC 14" in said.text, said["Ezra"]["items"]) == (True, {})


def test_a_staff_uses_its_wielders_dc_and_level(table):
    table("!char Ezra class=wizard level=12 int=20", "!get staff of fire")
    said = table("!use staff fireball foe")
    assert ("Caster level 12, DC 18" in said.text, said["Ezra"]["items"]) == (True, {"staff of fire": 8})
    assert table("!recharge staff")["Ezra"]["items"] == {"staff of fire": 9}


def test_a_daily_item_is_worn_to_be_used_and_comes_back_with_rest(table):
    table("!char Val hp=9", "!get minor crown of blasting")
    assert "equipped" in table.refused("!use crown foe")
    table("!equip crown", "!use crown foe")
    assert "used up for today" in table.refused("!use crown foe")
    assert table("!rest", "!use crown foe").ok


def test_items_are_in_the_use_menu(table):
    table("!char Val hp=5/20", "!get potion of cure light wounds, wand of magic missile", "!remove foe")
    table("!begin", "!join", "!next", ":click Use", ":click Potion of cure light wounds")
    said = table.enter("!items")
    assert said["Val"]["items"] == {"wand of magic missile": 50}


def test_every_item_that_can_be_used_plays(table):
    book = load("core")
    table("!char Val hp=999 bab=5 ac=10 touch=10")
    for piece in filter(is_usable, (read_item(book, book.items.get(key).name) for key in book.items)):
        spell = next(iter(spells_in(piece)), "").replace("-", " ")
        if not piece.key or (piece.slot == "weapon" and piece.item.used_up):
            continue
        line = f'!use "{piece.name}" {spell if piece.item.spells else ""}'
        said = table.enter(line)
        said = said if said.ok else table.enter(f"{line} foe")
        assert said.ok or any(word in said.text for word in ("needs a", "dead", "petrified")), (
            line,
            said.text,
        )
        if said.ok:
            table("!undo")


@pytest.mark.parametrize(
    ("line", "taken"),
    [("!steal foe potion", {"potion of bless": 1}), ("!steal foe chain shirt", {}), ("!steal foe rope", {})],
)
def test_a_steal_moves_what_is_loose(table, line, taken):
    table('!set foe gear="potion of bless, chain shirt" equipped="chain shirt"', "!char Val bab=5")
    assert table(":dice 15", line)["Val"]["items"] == taken
    assert table("!fix -40")["Foe"]["items"] == {"potion of bless": 1, "chain shirt": 1}


@pytest.mark.parametrize("rules", ["core", "epic-path", "three-action"])
def test_a_picked_pocket_yields_its_purse(play, rules):
    play(f"!rules {rules}", "!add Mark perception=0 gp=12", "!char Val sleight-of-hand=15")
    said = play(":dice 15", "!pick pockets mark purse")
    assert (said["Val"]["gp"], said["Mark"]["gp"]) == (12, 0)


def test_a_player_steals_nothing_from_anothers_character(table):
    table(":as bob", "!char Bram cmd=1 gp=10", ":as ann", "!char Val bab=5")
    assert table(":dice 15", "!steal bram")["Bram"]["gp"] == 10


def test_a_sunder_breaks_and_then_destroys_the_thing_that_is_worn(table):
    table('!add Knight dex=10 cmd=1 gear="heavy wooden shield" equipped="heavy wooden shield"')
    table("!char Val bab=5 str=20 weapon=longsword")
    assert table(":dice 10 8", "!sunder knight shield")["Knight"]["items"] == {
        "broken heavy wooden shield": 1
    }
    assert table(":dice 2", "!attack knight").check[1] == 11
    table("!repair shield as knight")
    assert table(":dice 2", "!attack knight").check[1] == 12
    assert table(":dice 10 8", "!sunder knight", ":dice 10 8", "!sunder knight")["Knight"]["items"] == {}


def test_an_epic_sunder_stays_with_the_armor(play):
    play('!add Knight dex=10 md=1 gear="chain shirt" equipped="chain shirt"', "!char Val level=1 might=9")
    assert play(":dice 15", "!sunder knight")["Knight"]["items"] == {"broken chain shirt": 1}
    assert play(":dice 2", "!attack knight").check[1] == 12
    assert play("!unequip chain shirt as knight", ":dice 2", "!attack knight").check[1] == 10


def test_a_disarmed_weapon_lies_on_the_floor_or_is_kept(table):
    table(
        '!add Orc cmd=1 attack="falchion +5 (2d4+4)" gear="falchion, rope" equipped=falchion',
        "!char Val bab=9",
    )
    table(":dice 2", "!disarm orc")
    assert "on the ground" in table.refused("!sell falchion as orc")
    assert table("!loot orc")["Orc"]["items"] == {"rope": 1}
    said = table("!undo", "!undo", ":dice 5", "!disarm orc unarmed")
    assert (said["Val"]["items"], said["Orc"]["items"]) == ({"falchion": 1}, {"rope": 1})
    assert "falchion" not in table(":dice 10", "!attack val vs 5 as orc").text


def test_applying_poison_spends_a_dose(play):
    play("!char Val sleight-of-hand=9 weapon=dagger", "!get drow poison x2")
    assert play("!apply poison potency=5 save=15 vs 5")["Val"]["items"] == {"drow poison": 1}
