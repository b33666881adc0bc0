import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grammar.attack_line import Weapon, parse_attacks
from grammar.errors import Refusal


@pytest.mark.parametrize(
    ("line", "weapon"),
    [
        ("longsword +9/+4 (1d8+4/19-20)", Weapon("longsword", 1, (9, 4), "1d8", 4, threat=19)),
        ("+5 (1d8)", Weapon("", 1, (5,), "1d8", 0)),
        ("2 claws −1 (d4–2)", Weapon("claws", 2, (-1,), "1d4", -2)),
        ("axe+4(1d12 + 3, ×3)", Weapon("axe", 1, (4,), "1d12", 3, multiplier=3)),
        (
            "+1 flaming longsword +9 (1d8+4/19-20/x3 plus 1d6 fire)",
            Weapon("+1 flaming longsword", 1, (9,), "1d8", 4, 19, 3, extra=(("1d6", "fire"),)),
        ),
        ("mace +3 (1d6+1+1d4 cold)", Weapon("mace", 1, (3,), "1d6", 1, extra=(("1d4", "cold"),))),
        ("bite +9 (1d8 plus 3 fire)", Weapon("bite", 1, (9,), "1d8", 0, extra=(("3", "fire"),))),
        ("bite +4 (1d6 plus grab and poison)", Weapon("bite", 1, (4,), "1d6", 0, rider="grab, poison")),
        ("dart +5 (1d4/19-20plus poison)", Weapon("dart", 1, (5,), "1d4", 0, 19, rider="poison")),
        ("dart +5 (1d4 plus poison/19-20)", Weapon("dart", 1, (5,), "1d4", 0, 19, rider="poison")),
        ("mace +3 (1d8 plus 2d6 vs. undead)", Weapon("mace", 1, (3,), "1d8", 0, rider="2d6 vs. undead")),
        ("sap +3 (1d6+1 nonlethal)", Weapon("sap", 1, (3,), "1d6", 1, nonlethal=True)),
        ("seed +3 (1)", Weapon("seed", 1, (3,), "", 1)),
        ("ray +8 ranged touch (4d6 fire)", Weapon("ray", 1, (8,), "4d6", 0, touch=True, damage_type="fire")),
        ("touch +4 (1d6 Str damage)", Weapon("touch", 1, (4,), "", 0, touch=True, rider="1d6 Str damage")),
        ("ghost touch spear +4 (1d8)", Weapon("ghost touch spear", 1, (4,), "1d8", 0)),
        ("web +4 touch", Weapon("web", 1, (4,), "", 0, touch=True)),
        ("swarm (2d6 plus poison)", Weapon("swarm", 1, (), "2d6", 0, rider="poison")),
        ("bow (+2 Str) +7 (1d8+2)", Weapon("bow (+2 Str)", 1, (7,), "1d8", 2)),
        ("2 daggers +6/+6 (1d4)", Weapon("daggers", 1, (6, 6), "1d4", 0)),
        ("2 flails +12/+7 (2d6)", Weapon("flails", 2, (12, 7), "2d6", 0)),
    ],
)
def test_one_attack(line, weapon):
    assert parse_attacks(line) == ((weapon,),)


def test_commas_join_attacks_and_or_parts_them():
    line = "club +2 (1d6), bite +0 (1d4 plus fear or sleep), or 2 claws +2 (1d4) and gore +2 (1d6)"
    names = [[weapon.name for weapon in together] for together in parse_attacks(line)]
    assert names == [["club", "bite"], ["claws", "gore"]]


@pytest.mark.parametrize(
    "line",
    [
        "",
        "longsword",
        "longsword +5",
        "longsword (1d8)",
        "longsword +5 (1d8",
        "longsword +5 (1d8+)",
        "longsword +5 (1d8/19)",
        "longsword +5 (1d8/x99)",
        "longsword +5 (1d0)",
        "longsword +5 (1d8) or",
        "net +4 or dagger +5 (1d4)",
        "0 claws +5 (1d4)",
        "31 claws +5 (1d4)",
        "16 claws +5 (1d4), 15 bites +5 (1d4)",
        "slam +5 (101d6)",
        "slam +5 (1d6 plus 101d6 fire)",
        "a" * 3000,
    ],
)
def test_a_bad_line_is_refused_with_an_example(line):
    with pytest.raises(Refusal, match=r"longsword \+9/\+4"):
        parse_attacks(line)


PIECES = ["bite", " ", "+5", "/", "(", ")", "1d6", "d", "0", "19-20", "x3", " or ", ",", " plus ", "fire"]


@settings(derandomize=True, max_examples=200)
@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join))
def test_any_damage_gives_a_playable_attack_or_a_refusal(damage):
    try:
        weapon = parse_attacks(f"bite +5 ({damage})")[0][0]
    except Refusal:
        return
    assert weapon.bonuses == (5,)
    assert not weapon.dice or all(1 <= int(number) <= 100 for number in weapon.dice.split("d"))
