"""Each weapon has its own reach, and a rend its own hits."""

import pytest

BOOKS = ["core", "epic-path", "three-action", "aviona", "fanadv"]
DRAKE = '!add Drake hp=90 attack="2 claws +9 (1d4), bite +8 (1d6)" reach="5 ft. (10 ft. with bite)"'


def table(play, *lines, book="core"):
    return play(f"!rules {book}", "!char Val hp=900 ac=5 cmd=99", "!map 14x8", *lines)


@pytest.mark.parametrize("book", BOOKS)
def test_only_the_weapons_that_reach_strike(play, book):
    table(play, DRAKE, "!place drake A1 val C1", book=book)
    assert "reach" in play.refused("!attack val claws as drake")
    assert "bite" in play(":dice 5", "!attack val as drake").text
    said = play(":dice 5 3", "!fa val as drake")
    assert "+ 9 claws" not in said.text
    # In Three Actions a full attack is one weapon's.
    if book != "three-action":
        assert len(said.checks) == 1
        assert "Out of reach: claws." in said.text
        assert len(play("!place val B1", ":dice 5 1 5 1 5 1", "!fa val as drake").checks) == 3
    play("!place val D1")
    assert "reach" in play.refused("!fa val as drake")


def test_the_odds_count_only_the_weapons_that_reach(play):
    table(play, DRAKE, "!place drake A1 val C1")
    assert "claws" not in play("!odds fa val as drake").text


def test_a_short_weapon_goes_to_the_next_target_that_it_reaches(play):
    table(play, DRAKE, "!add Post hp=50 ac=5 team=party", "!place drake B2 val D2 post A2")
    said = play(":dice 5 3 5 1 5 1", "!fa val post as drake")
    assert (said.hp("Val"), said.hp("Post")) == (897, 48)


@pytest.mark.parametrize(
    ("monster", "weapon", "feet"),
    [
        ("cloaker", "bite", 5),
        ("cloaker", "tail slap", 10),
        ("kraken", "arms", 60),
        ("kraken", "tentacles", 40),
        ("giant squid", "tentacles", 30),
        ("pseudodragon", "sting", 5),
        ("salamander", "tail slap", 10),
        ("achaierai", "bite", 5),
    ],
)
def test_a_shipped_weapon_reaches_as_far_as_its_block_says(play, monster, weapon, feet):
    play("!rules core", "!char Val hp=900 ac=99", "!map 26x8", f'!add It like="{monster}"', "!place it V1")
    near, far = (chr(ord("V") - feet // 5 - more) for more in (0, 1))
    play(f"!place val {near}1", f"!attack val {weapon} as it", f"!place val {far}1")
    assert "out of It's reach" in play.refused(f"!attack val {weapon} as it")


@pytest.mark.parametrize("written", ["5 (10 with bite)", "5 ft. (10 ft. w/bite)", "5 feet (bite 10 ft.)"])
def test_a_reach_is_read_however_it_is_printed(play, written):
    stats = play(f'!add It reach="{written}" special=pounce attack="bite +1 (1d4)"')["It"]["stats"]
    assert (stats["reach"], stats["special"]) == (5, "pounce, weapon reach (bite, 10 ft.)")


def test_it_walks_up_to_where_all_its_weapons_reach(play):
    table(play, '!add Drake like="young red dragon"', "!place drake A1 val H1", "!go val as drake")
    assert len(play(":dice" + " 1" * 6, "!fa val as drake").checks) == 6


def test_a_long_bite_threatens_and_a_swarm_does_not(play):
    table(play, DRAKE, "!add rat swarm", "!begin hidden=no", "!join at=30", *["!next"] * 4)
    play("!place drake A1 val C1")
    assert any("attack" in label for label in play("!go E1 as val").buttons)
    play("!place rat swarm H5 val H5")
    assert not any("attack" in label for label in play("!go F5 as val").buttons)


APE = 'attack="bite +8 (1d1), 4 claws +8 (1d1 plus rend)"'


@pytest.mark.parametrize(
    ("rend", "hits", "rends"),
    [
        ("4 claws", "11110", False),
        ("4 claws", "01111", True),
        ("2 claws", "11000", False),
        ("2 claws", "01111", True),
        ("bite and claw", "01100", False),
        ("bite and claw", "10010", True),
        ("1 bite and 2 claws", "11000", False),
        ("1 bite and 2 claws", "11001", True),
        ("", "10001", True),
    ],
)
@pytest.mark.parametrize("fight", [(), ("!begin hidden=no",)])
def test_a_rend_waits_for_the_hits_that_it_names(play, rend, hits, rends, fight):
    play("!rules core", "!add Post hp=99 ac=12", f'!add Ape {APE} special="rend ({rend}, 20 damage)"', *fight)
    faces = " ".join("10 1" if hit == "1" else "1" for hit in hits)
    said = play(f":dice {faces}", "!fa post as ape")
    assert said.hp("Post") == 99 - hits.count("1") - 20 * rends


def test_it_rends_once_a_turn(play):
    play("!rules core", "!add Post x2 hp=99 ac=5")
    play(f'!add Ape {APE} special="rend (2 claws, 20 damage)"', "!begin")
    for target in ("post 1", "post 1", "post 2", "post 2"):
        said = play(":dice 10 1", f"!attack {target} claws as ape")
    assert (said.hp("Post 1"), said.hp("Post 2")) == (77, 97)


def test_of_two_poisons_each_rides_on_its_own_weapon(play):
    poisons = "poison (bite, Fort DC 11, 1d2 Str), poison (sting, Fort DC 19, 1d2 Con)"
    play(f'!add It attack="bite +9 (1d4 plus poison), sting +9 (1d4 plus poison)" special="{poisons}"')
    assert (
        play("!add Post hp=50 ac=5", ":dice 10 1 10", "!attack post sting as it").checks[1]["against"] == 19
    )


def test_a_reach_weapon_threatens_once_it_is_equipped(play):
    sheet = 'level=3 bab=3 hp=30 ac=15 gear="longsword, longspear" equipped=longsword'
    play("!rules core", "!add orc", "!map 10x10", f"!char Val {sheet}", "!place val C3 orc E3")
    assert "provokes" not in play("!move H3 as orc").text
    play("!place orc E3", "!equip longspear")
    assert "That provokes Val (leaving E3)." in play("!move H3 as orc").text
