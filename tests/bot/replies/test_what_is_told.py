"""What a reply leaves out, and what it must not."""

import pytest

FIGHT = ("!rules core", "!begin", "!add ogre at=10", ":as Alice", "!char Mira hp=30 ac=10", "!join at=5")


def test_a_recap_leaves_out_the_gms_bookkeeping(play):
    play(*FIGHT, ":as you", "!next", "!add wolf x2", "!set ogre ac=12", "!rename ogre Grug", "!remove wolves")
    play("!map 6x6", "!place grug A1 mira C1", ":dice 1", "!attack mira", "!fix +1", "!effect mira shaken")
    assert play("!next").text.partition("So far:\n")[2].splitlines() == [
        "• Grug misses Mira",
        "• Shaken on Mira",
    ]


@pytest.mark.parametrize(
    ("lines", "provokes"),
    [((), True), (("!dmg ogre 31",), False), (("!effect ogre stunned",), False)],
)
def test_only_a_foe_that_could_strike_is_provoked(play, lines, provokes):
    said = play(*FIGHT, ":as you", "!next", "!next", *lines, ":as Alice", "!cast mage armor cl=1")
    assert ("provokes" in said.text, "Take attack" in " ".join(said.choices)) == (provokes, provokes)


@pytest.mark.parametrize(
    ("book", "line", "damage"),
    [
        *((book, "fall 30", "10.50") for book in ("core", "epic-path", "three-action", "aviona", "fanadv")),
        # 2d3 nonlethal and 1d6.
        ("core", "fall 50 water", "7.50"),
        # 4d6 on the 13 faces that miss by 5 or more.
        ("core", "climb vs 20 drop=40", "9.10"),
    ],
)
def test_the_odds_of_a_fall_give_its_damage(play, book, line, damage):
    said = play(f"!rules {book}", "!char Mira hp=80 climb=2", f"!odds {line}")
    assert f"Expected damage to Mira: {damage}" in said.text
