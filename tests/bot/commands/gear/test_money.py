"""Money and gear pass between characters, monsters and the stash, and none is made or lost on the way."""

import random
from collections import Counter

import pytest

from rules.state.belongings import belongings_in


@pytest.fixture
def party(play):
    play("!rules core", ":as bob", "!char Bram hp=20", ":as ann", "!char Mira hp=20 gp=100 bab=5 str=14")
    return play


def test_coins_are_kept_exactly(party):
    assert party("!money +1 pp 3 sp -7 cp")["Mira"]["gp"] == 110.23
    assert party("!buy arrows x3, torch")["Mira"]["gp"] == 110.07
    assert party("!buy ruby x2 price=5sp")["Mira"]["gp"] == 109.07
    assert party("!sell ruby price=40")["Mira"]["gp"] == 149.07
    assert "149 gp 7 cp" in party("!coins").text


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("!buy full plate", "takes 1,500 gp"),
        ("!buy ruby", "no price"),
        ("!buy +1 glowing dagger", "no price"),
        ("!buy rope prize=3", "no place here"),
        ("!money -101", "has 100 gp"),
        ("!money 5 gp", "Add or spend"),
        ("!money +0.5 cp", "smallest coin"),
        ("!money +five", "no +five here"),
        ("!give bram rope", "has no rope"),
        ("!give mira 5 gp", "someone else"),
        ("!give bram 101 gp", "has 100 gp"),
        ("!take 5 gp", "has 0 gp"),
        ("!split", "too little"),
        ("!get rope x0", "An item is a name"),
        ("!get wand of light (51 charges)", "at most 50"),
        ("!give mira 5 gp as bram", "another player's"),
        ("!money -1 as bram", "another player's"),
        ("!set bram gp=0", "another player's"),
        ("!loot bram", "another player's"),
    ],
)
def test_what_cannot_be_paid_or_is_not_yours_is_refused(party, line, why):
    assert why in party.refused(line)


def test_a_wand_is_sold_and_given_with_its_charges(party):
    party("!get wand of magic missile (10 charges)", "!get wand of magic missile")
    assert party("!give bram wand")["Bram"]["items"] == {"wand of magic missile": 10}
    assert party("!sell wand")["Mira"]["gp"] == 475


def test_the_stash_is_the_servers_and_a_split_leaves_the_rest(party):
    party("!give party 10 gp 1 cp", "!get rope as party", ":in shop", "!take rope", ":in table")
    said = party("!split")
    assert (said["Mira"]["gp"], said["Bram"]["gp"], said["Mira"]["items"]) == (94.99, 5, {"rope": 1})
    assert "1 cp" in party("!items party").text


def test_an_undo_leaves_what_another_channel_did(party):
    party("!buy longsword", ":in shop", "!buy rope", ":in table")
    said = party("!undo")
    assert (said["Mira"]["gp"], said["Mira"]["items"]) == (99, {"rope": 1})


def test_a_gift_that_has_been_spent_cannot_be_undone(party):
    party("!give bram 10 gp", ":in shop", ":as bob", "!money -5", ":in table", ":as ann")
    assert "parted with the money" in party.refused("!undo")


def test_a_bystander_undoes_no_gift(party):
    party("!give bram 10 gp", ":as cy")
    assert "another player's" in party.refused("!undo")


def test_a_copy_gives_nothing_to_the_campaign(party):
    party("!char Mira apart=yes")
    assert "is a copy" in party.refused("!give bram 10 gp")
    assert "is a copy" in party.refused("!give party 10 gp")


def test_a_fix_leaves_what_was_given_since(party):
    party("!get potion of cure light wounds x2, rope", "!drink potion", "!give bram rope")
    said = party("!fix +1")
    assert (said["Mira"]["items"], said["Bram"]["items"]) == ({"potion of cure light wounds": 1}, {"rope": 1})


def test_the_fallen_are_looted_once_and_before_the_fight_takes_them_away(party):
    party(
        ":as gm",
        "!begin",
        '!add Thug x3 hp=5 gear="dagger, 3 gp"',
        "!dmg thug 1 50",
        "!dmg thug 2 50",
        ":as ann",
    )
    assert "only the GM" in party.refused("!loot thug 3")
    assert "dagger" not in party("!items thug 3").text
    party("!loot thug 1", "!loot thug 1", ":as gm", "!end")
    assert party("!items party").text.endswith("dagger x2\nMoney: 6 gp")


def test_a_long_list_of_gear_comes_back_from_an_export(party):
    for start in range(0, 150, 30):
        party("!get " + ", ".join(f"a rather odd keepsake number {n}b" for n in range(start, start + 30)))
    had = party("!export Mira")["Mira"]["items"]
    assert party(":in other/table", ":attach mira.json", "!import mine")["Mira"]["items"] == had


def test_an_export_brings_its_stash_to_another_server_and_doubles_none(party):
    party("!get rope x2, wand of light (9 charges), 30 gp as party", "!export")
    had = party("!items party").text
    assert party(":attach encounter.json", "!import", "!items party").text == had
    party(":in other/table", ":attach encounter.json", "!import")
    assert party("!items party").text == had
    assert "rope" not in party("!undo", "!items party").text
    assert party("!get rope as party", ":attach encounter.json", "!import", "!items party").text == had


@pytest.mark.parametrize(
    ("monster", "loot"),
    [
        ("orc", "falchion and javelin"),
        ("ogre", "greatclub (large) and javelin (large)"),
        ("skeleton", "broken scimitar"),
        ("marilith", "+1 longsword (large) x6"),
        ("wolf", "nothing"),
    ],
)
def test_a_monster_with_no_list_of_gear_leaves_its_weapons_once(party, monster, loot):
    assert f": {loot}\n" in party(f"!add {monster}", f"!dmg {monster} 999", "!loot").text
    assert ": nothing" in party("!loot").text


def test_a_disarmed_foes_listed_weapon_is_looted_and_its_line_goes(party):
    party('!add Guard hp=9 cmd=1 attack="+1 longsword +5 (1d8+1)" gear="+1 longsword, ruby"')
    assert "Guard: +1 longsword\n" in party(":dice 15", "!disarm guard", "!loot guard").text
    party.enter("!pick up as guard")
    assert "longsword" not in party.enter("!odds attack mira as guard").text


def test_pay_spends_or_hands_over(party):
    said = party("!pay 5 gp", "!spend 3sp", "!pay bram 2 gp", "!pay 1 gp to bram")
    assert (said["Mira"]["gp"], said["Bram"]["gp"]) == (91.7, 3)


def wealth(store):
    """Returns all the coins, ropes and charges of every character, monster and stash."""
    rows = store.db.execute("SELECT id FROM characters").fetchall()
    characters = [store.characters.get(id) for (id,) in rows]
    tables = [store.encounter(channel) for (channel,) in store.db.execute("SELECT channel FROM encounters")]
    stashes = [store.stashes.get(server) for (server,) in store.db.execute("SELECT server FROM stashes")]
    monsters = [seat for table in tables for seat in table.combatants if not seat.owner]
    total = Counter()
    for held in map(belongings_in, (*stashes, *(each.stats for each in (*characters, *monsters)))):
        assert not held.lacks
        total.update({"cp": held.copper, "charges": sum(held.charges.values())} | held.counts)
    return total


@pytest.mark.parametrize("seed", range(3))
def test_money_is_conserved_in_a_random_game(play, seed):
    pick, store = random.Random(seed), play.terminal.table.store
    players, channels = {"ann": "Mira", "bob": "Bram", "cy": "Val"}, ("table", "shop")
    gear = 'gear="rope x3, wand of light (7 charges)"'
    for user, name in players.items():
        play(f":as {user}", ":in setup", f"!char {name} hp=20 bab=9 gp=33.33 {gear}")
    play("!companion Pip like=raven")
    for channel in channels:
        play(f":in {channel}", "!rules core", f"!add Thug x2 hp=5 cmd=5 bab=9 gp=7.07 {gear}")
        for user, name in players.items():
            play(f":as {user}", f"!char {name}")
    before, depth, made = wealth(store), dict.fromkeys(channels, 0), Counter()
    for _ in range(250):
        channel, user = pick.choice(channels), pick.choice(list(players))
        whom = pick.choice((*players.values(), "party", "pip", "thug 1", "thug 2"))
        what = pick.choice((f"{pick.randint(1, 900)} cp", "3 gp, rope", "wand", "rope x2", "all"))
        line = pick.choice(
            (
                *(f"!give {whom} {what}",) * 3,
                *("!undo",) * 4,
                f"!give {players[user]} {what} as {whom}",
                f"!take {what}",
                f"!steal {whom}",
                f"!loot {whom}",
                "!split",
                f"!fix {pick.choice(('+20', '-40'))}",
            )
        )
        if line == "!undo" and not depth[channel]:
            continue
        play(f":in {channel}", f":as {user}")
        said = play.enter(line)
        assert "went wrong" not in said.text, line
        assert wealth(store) == before, line
        depth[channel] += -said.ok if line == "!undo" else "Undo" in said.buttons
        made[line.split()[0]] += said.ok
    assert min(made[name] for name in ("!give", "!undo", "!take", "!steal", "!loot", "!split")) > 0


def test_a_fights_gm_hands_things_out_but_takes_nothing(party):
    party(":as gwen", "!begin", "!get rope as mira")
    assert party("!money +5 as mira")["Mira"]["gp"] == 105
    assert "another player's" in party.refused("!money -5 as mira")
    assert "another player's" in party.refused("!drop rope as mira")
    assert party("!undo")["Mira"]["gp"] == 100


def test_a_fight_of_copies_wins_the_stash_nothing(party):
    party(":in arena", "!char Mira apart=yes", "!begin", "!join", "!add Thug hp=1 con=1 gp=30")
    party("!dmg thug 20", "!end")
    assert "30 gp" not in party("!items party").text


def test_a_follower_has_no_share_of_a_split(play):
    play("!char Fern class=druid level=5 hp=30", "!companion wolf", "!money +100 gp as party")
    assert play("!split")["Fern"]["gp"] == 100


@pytest.mark.parametrize("typed", ["1,000 arrows", "arrows x1,000", "arrows (1,000)"])
def test_a_count_may_have_commas(play, typed):
    assert play("!char Val hp=9", f"!get {typed}")["Val"]["items"] == {"arrows": 1000}


@pytest.mark.parametrize("typed", ["dagger x1000000", "1,000,000 daggers", "rope (12345678901)"])
def test_a_count_past_the_limit_is_refused_and_not_kept_as_a_name(play, typed):
    play("!char Val hp=9")
    assert "999,999 of an item" in play.refused(f"!get {typed}")


@pytest.mark.parametrize(
    ("typed", "gained"),
    [("Mira 50 gold", "50 gp"), ("50 gp to Mira", "50 gp"), ("Mira longsword", "longsword")],
)
def test_a_gm_with_no_character_is_offered_a_reward(play, typed, gained):
    play(":as ann", "!char Mira hp=9", ":as gm", "!begin")
    assert "as party" in play.refused(f"!give {typed}")
    assert gained in play(":click A reward", "!inventory as Mira").text
