"""A turn played from its buttons and menus."""

import pytest

MIRA = '!char Mira hp=20 ac=15 cmb=5 sleight-of-hand=9 attack="rapier +6 (1d6+2)"'
EZRA = "!char Ezra hp=30 class=wizard cl=5 int=18 slots=4/3/1"
MENUS = ["Attack", "Full attack", "Maneuver", "Cast", "Use", "Move"]


def fight(play, sheet=MIRA, foes="goblin x2", rules="core", begin="!begin"):
    """Returns the reply that begins the turn of Alice's character, and leaves her speaking."""
    play(f"!rules {rules}", begin, f"!add {foes} at=5", ":as alice", sheet, "!join at=20", ":as you")
    said = play("!next")
    play(":as alice")
    return said


def described(said):
    return {b.label: b.description for reply in said.replies for b in reply.buttons if b.menu}


def press(play, *keys):
    terminal = play.terminal
    return terminal._send("button", " ".join(keys))[0]


def key(said, label):
    return next(b.key for reply in said.replies for b in reply.buttons if b.label == label)


def test_a_turn_carries_only_the_menus_that_apply(play):
    assert fight(play).choices[2:] == ["Attack", "Maneuver", "React", "End turn", "Delay", "Undo"]


def test_an_attack_is_two_taps_and_only_the_last_is_public(play):
    fight(play)
    asked = play(":click Attack")
    assert (asked.text, asked.choices) == ("", ["Goblin 1", "Goblin 2"])
    said = play(":dice 17 1", ":click Goblin 2")
    assert (said.hp("Goblin 2"), said.private) == (3, "")
    assert "Attack" not in said.choices
    assert "End turn" in said.choices
    assert play("!fix +1").check[0] == 24


def test_a_lone_foe_is_not_asked_for_but_a_second_tap_does_not_attack_again(play):
    fight(play, foes="ogre")
    assert play(":dice 2", ":click Attack").check[0] == 8
    again = play(":click Attack")
    assert not again.checks
    assert "past Mira's actions" in again.private


def test_a_chance_is_shown_only_where_no_number_is_hidden(play):
    fight(play)
    assert "%" not in "".join(described(play(":click Maneuver")).values())
    assert described(play(":click Trip")) == dict.fromkeys(("Goblin 1", "Goblin 2"), "unhurt · flat-footed")
    # +5 against CMD 12, less 2 of Dexterity while flat-footed, needs a 5.
    assert described(play(":as you", ":click Maneuver"))["Trip"].startswith("80% · ")


def test_a_choice_that_every_foe_forbids_is_left_out(play):
    fight(play, foes="Titan size=huge hp=90 cmd=30")
    choices = play(":click Maneuver").choices
    assert "Disarm" in choices
    assert "Trip" not in choices
    assert "Bull Rush" not in choices


def test_a_hidden_monsters_buttons_tell_nothing_and_its_menus_are_the_gms(play):
    fight(play, foes="goblin")
    assert play("!next").choices[:6] == ["Goblin → Mira", *MENUS[:5]]
    assert "not yours" in play.refused(":click Cast")
    assert "no spell" in (play(":as you") and play.refused(":click Cast"))
    listed = play("!actions")
    assert "bow" not in listed.text
    assert listed.choices[:5] == MENUS[:5]


def test_a_group_acts_in_turn_or_as_the_gm_picks(play):
    fight(play, foes="wolf x3 group")
    play("!next", ":as you", ":dice 2 2")
    assert "Wolf 1 misses Mira" in play(":click Attack").text
    play(":click Maneuver", ":click As Wolf 3", ":dice 2")
    assert "Wolf 3" in play(":click Bull Rush").text


def test_a_stale_a_repeated_or_someone_elses_pick_is_refused(play):
    fight(play)
    play(":click Attack", ":as bob")
    assert "not yours" in play.refused(":click Goblin 1")
    play(":as alice", ":click Goblin 1")
    assert "done already" in play.refused(":click Goblin 2")
    play(":click Attack", "!next")
    assert "turn has passed" in play.refused(":click Goblin 1")


def test_a_pick_is_refused_once_its_target_has_gone(play):
    fight(play)
    play(":click Attack", ":as you", "!remove goblin 1", ":as alice")
    assert "left the table" in play.refused(":click Goblin 1")


def test_ending_a_turn_spends_every_button_of_its_announcement(play):
    turn = fight(play)
    assert set(play(":click End turn").replies[0].spent) == {b.key for b in turn.replies[0].buttons}


def test_a_spell_takes_several_targets_and_its_slot(play):
    fight(play, EZRA, "ogre x3")
    play(":click Cast", ":click Fireball", ":dice 1 1 2 2 2 2 2")
    said = play(":click Ogre 1, Ogre 3")
    assert [said.hp(f"Ogre {n}") for n in (1, 2, 3)] == [20, 30, 20]
    choices = play(":click Cast").choices
    assert "Fireball" not in choices
    assert "Scorching ray" in choices


def test_a_spell_asks_for_its_choice_and_can_be_cast_defensively(play):
    fight(play, EZRA)
    assert "Fire" in play(":click Cast", ":click Defensively", ":click Resist energy").choices
    said = play(":dice 20", ":click Fire")
    assert "concentration" in said.text
    assert "resist energy" in said.conditions("Ezra")


def test_one_target_is_all_that_an_attack_takes(play):
    fight(play)
    play(":click Attack")
    assert "takes one choice" in play.refused(":click Goblin 1, Goblin 2")


def test_a_breath_weapon_takes_the_party_and_is_left_out_while_it_recharges(play):
    play(":as bob", "!char Bram hp=90")
    fight(play, foes='Drake hp=50 special="breath weapon (30-ft. cone, 2d6 fire, DC 15, every 1d4 rounds)"')
    play(":as bob", "!join at=1", ":as you", "!next", ":click Use", ":dice 1 1 3 3 4")
    said = play(":click All foes")
    assert (said.hp("Mira"), said.hp("Bram")) == (14, 84)
    assert "no ability to use" in play.refused(":click Use")


def test_choices_past_three_menus_are_on_further_pages(play):
    fight(play, foes="goblin x80")
    asked = play(":click Attack")
    turned = press(play, key(asked, "More choices (2/2)"))
    assert (turned.menu_page, turned.replaces, turned.ephemeral) == (1, True, True)
    assert "Goblin 80" in press(play, key(asked, "Goblin 80")).title


def test_actions_lists_them_and_opens_menus_outside_a_fight(play):
    play("!add ogre", ":as alice", MIRA)
    said = play("!actions")
    assert "Attack: Rapier" in said.text
    assert said.choices == ["Attack", "Maneuver"]
    assert "not yours" not in play(":dice 1", ":click Attack").text


def test_forgetting_a_player_takes_their_name_out_of_others_menus(play):
    fight(play)
    play("!next", ":as you", ":click Maneuver", ":as alice", "!forget me confirm")
    assert "Mira" not in str(list(play.terminal.table.store.log.latest("home/table")))


@pytest.mark.parametrize("rules", ["core", "epic-path", "fanadv +acrobatics", "three-action", "aviona"])
def test_every_choice_of_every_menu_plays(play, rules):
    sheet = (
        '!char Val hp=60 ac=15 level=8 bab=8 str=16 dex=14 attack="longsword +9/+4 (1d8+3)" '
        'ranged="longbow +9 (1d8)" feats="power attack, cleave, rapid shot" '
        'special="rage (9 rounds/day), smite evil 2/day"'
    )
    fight(play, sheet, "ogre x2", rules)
    played = 0
    for menu in [label for label in play("!actions").choices if label in MENUS]:
        opened = key(play("!actions"), menu)
        for at in range(len([b for b in press(play, opened).buttons if b.menu])):
            reply = press(play, [b for b in press(play, opened).buttons if b.menu][at].key)
            while reply.ok and reply.ephemeral:
                reply = press(play, next(b.key for b in reply.buttons if b.menu))
            assert reply.ok, (menu, at, reply.pages)
            played += 1
            play(":as you", "!undo", ":as alice")
    assert played > 20


@pytest.mark.parametrize("begin", ["!begin", "!begin hidden=no"])
def test_a_fallen_foe_is_told_from_its_healthy_twin(play, begin):
    fight(play, begin=begin)
    assert "Coup de Grace" not in play(":click Maneuver").choices
    assert "Coup de Grace" in play("!dmg goblin 2 8", "!actions", ":click Maneuver").choices
