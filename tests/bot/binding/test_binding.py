import pytest

from bot.binding.binder import Binder
from bot.binding.plays import bind_plays


@pytest.mark.parametrize(
    "line",
    [
        "!bull rush goblin +3",
        "!BULL-RUSH +3 Goblin",
        "!bullrush goblin+3",
        "/move Bull Rush goblin +3",
        "@bot bull rush goblin + 3",
    ],
)
def test_a_move_is_the_same_however_it_is_spelled(play, line):
    assert play(":dice 14", line).check == (17, 12, True, 10)


def test_the_readme_trip_reads_well(play):
    said = play(":as Mira", ":dice 14", "!trip goblin +3 # sweeping low")
    assert said.text.splitlines() == [
        "Mira trips Goblin: Prone",
        "d20 (14) + 3 = 17 vs Maneuver Defense 12, by 5 · Epic Path",
        "Goblin is knocked prone.",
        "# sweeping low",
    ]
    assert {"Undo", "Rule"} <= set(said.buttons)


@pytest.mark.parametrize("typed", ["goblin 2", "g2", "gob 2", "goblin2", "goblin-2", '"Goblin 2"'])
def test_short_forms_find_one_combatant(play, typed):
    said = play("!add goblin x2", "!add hobgoblin", ":dice 19", f"!trip {typed}")
    assert [c["name"] for c in said.combatants if "prone" in c["conditions"]] == ["Goblin 2"]


def test_a_penalty_typed_without_its_space_is_a_penalty(play):
    assert play(":dice 14", "!trip goblin-2").check[0] == 12


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("!trip goblin", "Goblin 1 or Goblin 2"),
        ("!trip gobiln", "Goblin 1"),
        ("!trip orge", "Ogre"),
        ("!steal fastend", "fastened"),
        ("!steal g1 sideways", "Options: loose, fastened"),
        ("!trip g1 3", "`+3`"),
        ("!trip g1 +1d4", "not dice"),
        ("!trip g1 vs", "needs a number"),
        ("!trip g1 vs 10 vs 12", "twice"),
        ("!trip", "needs a target"),
        ("!trip g1 as nobody", "no nobody"),
        ("!trip g1 take10", "no take 10"),
        ("!grapple g1 one-hand-full both-hands-full", "cannot both"),
        ("!overrun g1 foes", "takes a value"),
        ("!overrun g1 foes=0", "runs from 1"),
        ("!dmg goblin 2", "How much"),
    ],
)
def test_what_is_unclear_is_refused_and_rolls_nothing(play, line, reason):
    play("!add goblin x2", ":dice 19")
    assert reason in play.refused(line)


def test_a_name_present_outranks_an_option(play):
    said = play("!add Cover cmd=10", ":dice 15", "!trip cover cover")
    assert said.check[:2] == (15, 14)


def test_an_unknown_defense_says_what_the_roll_would_beat(play):
    said = play(":dice 15", "!trip stranger +3")
    assert "Prone if Maneuver Defense is 13 or less; Quelled if 18 or less" in said.text
    assert play("!vs 14").conditions("stranger") == {"quelled"}
    assert "No roll is waiting" in play.refused("!vs 5")


def test_vs_overrides_a_known_defense_for_one_roll(play):
    assert play(":dice 2 2", "!trip goblin vs 20").check[1] == 20
    assert play("!trip goblin").check[1] == 12


def test_a_forbidden_move_can_be_forced_by_its_button_alone(play):
    play("!add brute cmd=15 size=huge", ":dice 20")
    assert "size" in play.refused("!trip brute # ambitious")
    play(":as bob")
    play.refused(":click Force")
    said = play(":as you", ":click Force")
    assert "forced" in said.text
    assert "prone" in said.conditions("brute")


@pytest.mark.parametrize(
    "line",
    [
        "hello",
        "!play a song",
        "!ban",
        "! what a day",
        "```!r```",
        "[[Main Page]]",
        "[[r 2d6r1+3]]",
        '[[trip "goblin]]',
        "`[[r]]`",
        "[[1984]]",
    ],
)
def test_what_is_not_ours_gets_silence(play, line):
    assert play(line).replies == []


@pytest.mark.parametrize(
    ("line", "meant"), [("!tirp goblin", "trip"), ("!rolll", "roll"), ("!bull rsuh x", "bull-rush")]
)
def test_one_slip_from_ours_gets_a_hint(play, line, meant):
    assert f"`!{meant}`" in play.refused(line)


def test_commands_inside_prose_are_played_in_order(play):
    said = play(":dice 14 3 4", "Mira ducks, [[trip goblin +3]] and shouts for [[2d6]] seconds.")
    assert (said.check[0], said.total) == (17, 7)


def test_a_message_holds_ten_commands(play):
    said = play.enter("[[r 1]] " * 12)
    assert [reply.ok for reply in said.replies] == [True] * 10 + [False]


def test_binding_changes_nothing_until_the_arrivals_are_seated(play):
    context = play.terminal.view()
    [asked] = bind_plays(context, "move", Binder("goblin +3"), "trip")
    assert context.encounter is context.before
    context.seat_arrivals()
    assert [context.scene.combatant(id).name for id in (asked.actor, asked.target)] == ["you", "Goblin"]


@pytest.mark.parametrize(
    "line", ["!odds trip goblin", "!odds ogre", "!compare trip goblin", "!status me", "!hero"]
)
def test_a_question_brings_nobody_to_the_table(play, line):
    assert play(":in other", "!char Mira hp=9", ":in table", "!rules aviona", line).order == []
