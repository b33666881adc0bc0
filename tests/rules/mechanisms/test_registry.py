"""Every mechanism with every ruleset: it is refused by name when the file is read, or it plays."""

from pathlib import Path

import pytest

import rules.mechanisms
from grammar.errors import Refusal
from rules.book.shipped import add_ons, rulesets
from rules.book.validation.abilities import check_abilities
from rules.mechanisms.registry import REGISTRY
from rules.rulesets import check_new, load
from tests.rules.self_play import SelfPlay


def switching(*keys):
    return "[mechanisms]\n" + "".join(f"{key} = true\n" for key in keys)


def test_every_mechanism_is_in_the_registry():
    modules = Path(rules.mechanisms.__file__).parent.glob("*/*.py")
    declared = {path.stem.replace("_", "-") for path in modules if "(Mechanism):" in path.read_text("utf-8")}
    assert declared == REGISTRY.keys()


@pytest.mark.sweep
@pytest.mark.parametrize("name", rulesets())
def test_the_shipped_books_pass_the_checks_on_a_new_file(name):
    for extras in ((), *((extra,) for extra in add_ons())):
        book = load(name, extras)
        check_new(book, load("core"))
        # Beside a parent, what a book shares with that is taken to be sound.
        check_abilities(book)
        assert book.unmet == ()


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("name", "key"),
    [(name, key) for name in rulesets() for key in REGISTRY if key not in load(name).mechanisms],
)
def test_a_mechanism_that_a_book_lacks_is_refused_by_name_or_plays(name, key):
    book, refusal = load(name, settings=((key, True),), house=switching(key)), ""
    try:
        check_new(book, load(name))
    except Refusal as error:
        refusal = str(error)
    assert key in refusal if refusal else key in book.mechanisms
    # A stored file is never refused, so it must play either way.
    game = SelfPlay(book, key)
    game.fight(rounds=2)
    assert game.played


def test_the_order_in_a_file_does_not_matter():
    keys = ("diminishing-returns", "footing", "hero-points", "aid-another")
    one, other = (load("three-action", house=switching(*order)).mechanisms for order in (keys, keys[::-1]))
    assert one == other
    assert one[-2:] == ("diminishing-returns", "footing")


def install(play, text, extends="core"):
    Path("house.toml").write_text(f'name = "Ours"\nextends = "{extends}"\n{text}', encoding="utf-8")
    play(":attach house.toml")


def test_a_mechanism_applies_once_to_a_move_that_an_option_selects(play):
    install(play, switching("diminishing-returns"), "three-action")
    play("!rules", "!char Bram bab=15", "!add dummy hp=50 ac=40", ":dice 10")
    assert play("!attack dummy ranged").check[0] == 10 + 5 + (15 - 5) // 2


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (switching("breathers"), "mechanisms.breathers: it needs `[moves.breather]`"),
        (switching("parrying"), "mechanisms.parrying: it needs `[moves.parry]`"),
        ("[moves]\nmassive-damage = false", "settings.massive-damage: it needs `[moves.massive-damage]`"),
        (switching("hooks"), "there is no mechanism `hooks`"),
        ('[moves.attack]\ntraits = ["wepon"]', "there is no trait `wepon`. Did you mean weapon?"),
        ('[moves.attack.modifiers.ranged.changes]\ntraits = "projectle"', "Did you mean projectile?"),
        ('[moves.attack]\ntags = "atack"', "there is no tag `atack`. Did you mean attack"),
        ('[stats.fort]\ntags = "savs"', "Did you mean saves?"),
        ('[conditions.feinted]\nonly = "mele"', "conditions.feinted.only: there is no setting `mele`"),
        ("[conditions.prone]\non.rnaged = { ac = 4 }", "Did you mean ranged"),
        ("[conditions.prone]\ngrants.mlee = { attack = 4 }", "Did you mean melee"),
        ('[conditions.prone]\nbars = "full-rund"', "Did you mean full-round"),
    ],
)
def test_a_new_file_is_refused_with_its_fault(play, text, told):
    install(play, text)
    assert told in play.refused("!rules")


def test_a_file_may_declare_a_trait_of_its_own(play):
    install(
        play,
        '[traits]\nsneaky = "done by stealth"\n[moves.trip]\ntraits = ["maneuver", "sneaky"]\n'
        "[conditions.smoky]\non.sneaky = { attack = 3 }",
    )
    assert play("!rules", "!char Mira", "!effect mira smoky", ":dice 10", "!trip goblin").check[0] == 13


def test_a_stored_file_that_a_new_check_would_refuse_still_plays(play):
    text = switching("breathers") + '[moves]\nmassive-damage = false\n[moves.trip]\ntraits = "wepon"'
    store = play.terminal.table.store
    with store.transaction():
        store.servers.install("home", "Old", "core", f'name = "Old"\nextends = "core"\n{text}')
    assert play("!rules old massive-damage=on", "!add Giant hp=100", "!dmg giant 60").hp("Giant") == 40
    assert "not part of Old" in play.refused("!breather heal")


def test_a_modifier_that_moves_share_is_checked_on_each_whose_option_it_reads(play):
    shared = '[modifiers.ours.leap]\nroll = "option.height"\n'
    moves = "".join(
        f'[moves.{name}]\nroll = "d20"\nuses = ["ours"]\noutcomes = [{{ text = "Done." }}]\n{own}'
        for name, own in (("hop", "modifiers.height.value = {}\n"), ("skip", ""))
    )
    install(play, shared + moves)
    assert "moves.skip.modifiers.leap: there is no option `height`" in play.refused("!rules")
