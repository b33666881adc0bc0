import pytest
from msgspec.structs import replace


@pytest.fixture
def fight(play):
    """Mira (alice) on 20, Orc on 15, Bram (bob) on 10. It is Mira's turn, and gm is speaking."""
    play(":as gm", "!begin", "!add orc at=15 hp=30")
    play(":as alice", "!char Mira hp=20 ac=15 might=10 sleight-of-hand=10", "!join at=20")
    play(":as bob", "!char Bram hp=20 ac=15", "!join at=10", ":as gm", "!next")
    return play


def test_initiative_ties_go_to_the_bonus_then_dexterity_then_a_roll(play):
    play("!add Ana init=1 dex=12", "!add Bor init=3", "!add Cid init=1 dex=13", "!add Dov init=1 dex=12")
    said = play(":dice 9 7 9 9 5 5 18 2", "!begin")
    assert said.order == ["Bor", "Cid", "Dov", "Ana"]


def test_everyone_is_flat_footed_until_their_first_turn(fight):
    said = fight("!list")
    assert ["flat-footed" in c["conditions"] for c in said.combatants] == [False, True, True]
    assert fight("!clear orc flat-footed").conditions("orc") == set()


def test_one_who_joins_above_the_turn_waits_for_the_next_round(fight):
    fight("!next", "!add wolf at=18", "!add ogre at=12")
    assert [fight("!next").turn for _ in range(4)] == ["Ogre", "Bram", "Mira", "Wolf"]


def test_the_dead_are_passed_over(fight):
    assert fight("!dmg orc 100", "!next").turn == "Bram"


def test_a_group_shares_a_turn_and_the_gm_plays_each_in_order(fight):
    fight("!add goblin x2 group at=17", "!next", ":dice 2 2")
    said = fight("[[a mira]] [[a bram]]")
    assert "Goblin 1 misses Mira" in said.text
    assert "Goblin 2 misses Bram" in said.text
    assert "Warning" not in said.text
    assert fight("!next").turn == "Orc"


def test_one_who_delays_steps_in_and_keeps_the_place(fight):
    fight(":as alice", ":click Delay", ":as gm", "!next", ":as alice")
    said = fight(":click Act now")
    assert (said.turn, said.order) == ("Mira", ["Orc", "Mira", "Bram"])
    assert fight("!next").turn == "Bram"
    assert "passed" in fight.refused(":click Act now")


def test_an_effect_follows_the_turn_of_one_who_delayed(fight):
    fight("!effect bram shaken rounds=1", "!delay at=5")
    assert [fight("!next").turn for _ in range(2)] == ["Bram", "Mira"]
    assert "shaken" in fight("!next", "!next").conditions("bram")
    said = fight("!next")
    assert (said.round, said.turn, said.conditions("bram")) == (2, "Mira", set())


def test_an_effect_ends_at_the_place_of_one_who_was_removed(fight):
    fight("!next", "!effect mira shaken rounds=1", "!remove orc")
    assert "shaken" in fight("!next").conditions("mira")
    assert "shaken" not in fight("!next").conditions("mira")


@pytest.mark.parametrize(
    ("rules", "order"), [("epic-path", ["Mira", "Orc", "Bram"]), ("core", ["Orc", "Mira", "Bram"])]
)
def test_a_readied_action_earns_no_warning_and_moves_the_place_by_the_book(fight, rules, order):
    fight(
        f"!rules {rules}", ":as alice", "!ready stab whoever moves", ":as gm", "!next", ":as alice", ":dice 2"
    )
    said = fight("!attack orc")
    assert "Warning" not in said.text
    assert (said.order, said.turn) == (order, "Bram")


def test_blocks_let_neighbouring_allies_end_in_any_order(fight):
    fight("!begin blocks=yes", "!set orc at=5", ":as bob", ":dice 2")
    assert "Warning" not in fight("!attack orc").text
    assert fight("!next").turn == "Mira"
    assert fight(":as alice", "!next").turn == "Orc"


def test_a_second_maneuver_and_acting_out_of_turn_earn_warnings(fight):
    fight(":as alice", ":dice 2 2 2")
    assert "Warning" not in fight("!trip orc").text
    assert "one maneuver a round" in fight("!drag orc").text
    assert "not Bram's turn" in fight(":as bob", "!trip orc").text


def test_a_turns_ping_stands_alone(fight):
    fight("!next", ":dice 19 2 1 1", "!attack bram")
    said = fight("!next")
    assert said.replies[0].pings == ("bob",)
    assert said.text.splitlines() == [
        "Round 1: Bram",
        "Bram: 14/20 hp",
        "So far:",
        "• Orc hits Bram: 6 damage",
    ]


@pytest.mark.parametrize(
    "line",
    [
        "!next",
        "!end",
        "!add troll",
        "!set orc ac=1",
        "!set mira ac=1",
        "!remove orc",
        "!rules core",
        "!gm @bob",
        "!trip orc vs 5",
        "!attack mira as orc",
        "!attack orc as mira",
        "!undo",
        "!begin hidden=no",
        "!i prev",
    ],
)
def test_what_a_player_may_not_do(fight, line):
    fight(":as bob")
    assert any(word in fight.refused(line) for word in ("GM", "not yours"))


def test_players_are_trusted_but_seen(fight):
    assert "AC 15 → 19" in fight(":as bob", "!set bram ac=19").text
    assert fight("!undo")["bram"]["stats"]["ac"] == 15
    assert fight("!dmg orc 1d4").ok
    assert "rolled dice" in fight.refused("!undo")


def test_the_gm_acts_for_an_absent_player_and_hands_over(fight):
    assert fight(":dice 10", "!drag orc as mira").check[0] == 20
    fight("!gm @bob")
    assert "(bob)" in fight.refused("!end")
    assert fight(":as bob", "!next").turn == "Orc"


def test_a_gm_role_runs_any_fight_and_may_be_required_to_begin_one(fight):
    fight(":as carol")
    fight.terminal.speaker = replace(fight.terminal.speaker, roles={"9": "DM"})
    fight("!end", ":as you", "!config gm-role=<@&7>", ":as carol")
    assert "GM role" in fight.refused("!begin")
    fight.terminal.speaker = replace(fight.terminal.speaker, roles={"7": "Referee"})
    assert fight("!begin").ok


def test_a_character_must_join_before_it_acts(fight):
    fight(":as carol")
    assert "As whom" in fight.refused("!trip orc")
    fight("!char Ione")
    assert "!join" in fight.refused("!trip orc")
    assert fight(":dice 12", ":click Join").order == ["Mira", "Orc", "Ione", "Bram"]
    assert "already" in fight.refused(":click Join")


def test_stale_doubled_and_wrong_clicks_are_refused_privately(fight):
    end_turn = next(
        button for button in fight("!next", "!next").replies[0].buttons if button.label == "End turn"
    )

    def click(who):
        fight(f":as {who}")
        return fight.terminal._send("button", end_turn.key)[0]

    assert [(reply.ok, reply.ephemeral) for reply in map(click, ("alice", "bob", "bob", "gm"))] == [
        (False, True),
        (True, False),
        (False, True),
        (False, True),
    ]
    assert fight("!list").turn == "Mira"


def test_the_tracker_follows_the_fight_and_closes_with_it(fight):
    tracker = fight("!dmg orc 16").replies[0].tracker
    assert tracker.text.splitlines() == [
        "▶ (20) Mira: 20/20 hp",
        "Orc: bloodied · flat-footed",
        "(10) Bram: 20/20 hp · flat-footed",
    ]
    assert fight("!list").replies[0].tracker is None
    assert fight("!end").replies[0].tracker.over


def test_the_end_clears_monsters_and_keeps_wounds(fight):
    said = fight("!dmg mira 5", "!effect mira shaken rounds=5", "!effect mira fatigued", "!end")
    assert (said.order, said.hp("mira"), said.conditions("mira"), said.round) == (
        ["Mira", "Bram"],
        15,
        {"fatigued"},
        None,
    )


def test_avraes_forms(play):
    play(
        "!i begin",
        "!i add 12 Thug -p -hp 15 -ac 14",
        "!i madd goblin -n 2 -p 5",
        "!char Mira",
        "!i join -p 8",
        "!i next",
    )
    assert play("!i list").order == ["Thug", "Mira", "Goblin 1", "Goblin 2"]
    assert play("!i thp thug 3", "!i hp thug -7", "!i hp thug +1").hp("thug") == 12
    assert play("!i hp thug set 4").hp("thug") == 4
    assert play("!i hp thug max").hp("thug") == 15
    assert "bless" in play("!i effect thug bless -b 2 -dur 1 -t mira").conditions("mira")
    assert play("!i re mira").conditions("mira") == {"flat-footed"}
    assert play("!i next", "!i prev").turn == "Thug"
    assert play("!i remove thug", "!i end").order == ["Mira"]


def test_an_effect_with_over_a_minute_to_run_outlasts_the_fight(play):
    play("!char Mira hp=20", "!begin", "!join", "!next")
    play("!effect mira barkskin ac=+2 rounds=300", "!effect mira shaken rounds=3", "!next", "!next")
    said = play("!end")
    assert "barkskin (+2 ac, about 30 minutes)" in said.text
    assert "shaken" not in said.text


def test_full_healing_does_not_say_how_much_a_hidden_monster_had_lost(play):
    play("!add Thug hp=90", "!begin", "/set thug hp=13/90", ":as Mira")
    said = play("!i hp thug max")
    assert said.hp("Thug") == 90
    assert "77" not in said.text + said.private


@pytest.mark.parametrize("line", ["!rules fanadv", "!config rules=fanadv"])
def test_a_fight_keeps_the_rules_that_it_began_with(play, line):
    play(":in home/table/fight", "!begin", ":in table", line, ":in home/table/fight")
    assert "plays Epic Path" in play("!rules").text
    assert "plays FantasyAdventure" in play("!end", "!rules").text
    assert "plays Epic Path" in play("!undo", "!rules").text


def test_rules_that_are_chosen_in_a_fight_outlast_it(play):
    assert "plays Core" in play("!begin", "!rules core", "!end", "!rules").text


def test_thp_with_no_amount_takes_nothing_away(play):
    play("!add Thug hp=9 temp=5", "!i thp thug")
    assert play("!dmg thug 5").hp("Thug") == 9
