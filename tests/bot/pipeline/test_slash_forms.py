"""Typed slash options, autocomplete, and examples where only slash commands work."""

import re

import pytest
from msgspec.structs import replace

from bot.commands import COMMANDS
from bot.pipeline.slash_forms import slash_form

BY_NAME = {command.name: command for command in COMMANDS}
TABLE = ('!char Mira hp=20 ref=2 attack="rapier +6 (1d6) or dagger +4 (1d4)"', "!add goblin x2", "!add ogre")


def slash(command, /, **values):
    return "/" + BY_NAME[command].line(values)


def complete(play, choices, typed, **values):
    return play.terminal.table.complete(play.terminal._request("slash", typed), choices, values)


def test_there_are_well_under_discords_hundred_commands():
    assert len({command.group or command.name for command in COMMANDS}) <= 80


def test_switches_numbers_and_choices_play_as_their_words_do(play):
    play(slash("char", name="Mira", level=3, hp=20), slash("add", name="Grik", like="dire rat", hp=9))
    said = play(":dice 20", slash("dmg", target="Mira", amount="8", type="fire", save="ref", dc=15))
    assert (said.hp("Mira"), said.hp("Grik")) == (16, 9)
    assert play(slash("check", skill="str", take="20", secret=False)).check[0] == 20
    assert play(":dice 1", slash("begin", hidden=False), "!status grik").private == ""
    assert "Confirm" in play(slash("forget", whose="me")).buttons


def test_a_comment_swallows_no_later_option(play):
    said = play(":dice 3 12", slash("roll", dice="1d20 # to see", twice="adv", secret=True))
    assert "12" not in said.text
    assert "= 12\n# to see" in said.private


def test_autocomplete_offers_teams_and_plurals_first(play):
    play(*TABLE)
    assert complete(play, "targets", "")[:4] == ["party", "monsters", "Goblins", "Mira"]
    assert complete(play, "targets", "pa")[0] == "party"
    assert "party" not in complete(play, "target", "")


def test_autocomplete_offers_a_second_target(play):
    play(*TABLE)
    assert complete(play, "targets", "goblin 1 o")[0] == "Goblin 1, Ogre"
    offers = complete(play, "targets", "Goblin 1, Ogre, ")
    assert (offers[0], offers[-1]) == ("Goblin 1, Ogre", "Goblin 1, Ogre, Goblin 2")
    said = play(slash("dmg", target=offers[-1], amount="2"))
    assert [said.hp(name) for name in ("Goblin 1", "Goblin 2", "Ogre")] == [4, 4, 28]


def test_autocomplete_offers_only_weapons_that_the_speaker_plays(play):
    play(":as ann", *TABLE, ":as you", "!begin")
    assert complete(play, "weapon", "", actor="ogre") == ["javelin", "greatclub"]
    play(":as ann")
    assert set(complete(play, "weapon", "")) == {"rapier", "dagger"}
    assert complete(play, "weapon", "", actor="ogre") == []


@pytest.mark.parametrize(
    ("line", "form"),
    [
        ("trip goblin +3", "/move move:trip target:goblin bonus:3"),
        ("bull rush goblin vs 14", "/move move:bull-rush target:goblin vs:14"),
        ("r 1d20+5", "/roll dice:1d20+5"),
        ("add goblin x3", "/add name:goblin count:3"),
        ("char Mira hp=20 might=6", "/char name:Mira hp:20 stats:might=6"),
        ("dmg goblin 2d6 fire", "/dmg target:goblin amount:2d6 fire"),
        ("begin hidden=no", "/begin hidden:False"),
        ("forget me", "/forget whose:me"),
        ("forget me confirm", "@bot forget me confirm"),
        ("import mine", "/import mine:yes"),
        ("next", "/next"),
        ("perception", "@bot perception"),
    ],
)
def test_an_example_as_a_slash_command(play, line, form):
    assert slash_form(play.terminal.view(), line) == form


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.name)
def test_every_example_gives_each_required_option(play, command):
    for example in command.examples:
        form = slash_form(play.terminal.view(), example)
        name, *given = re.findall(
            r"^/(?:(?:gear|character|field|follower|referee) )?(\S+)|(?<= )([a-z-]+):", form
        )
        assert {slot.name for slot in BY_NAME[name[0]].slots if slot.required} <= {key for _, key in given}


@pytest.mark.parametrize("line", ["help", "help dmg", "help trip", "attack", "effect mira prone and shaken"])
def test_help_and_refusals_teach_slash_forms_where_messages_are_hidden(play, line):
    play(*TABLE)
    with play.terminal.table.store.transaction():
        [reply] = play.terminal.table.answer(replace(play.terminal._request("slash", line), slash_only=True))
    text = "".join(reply.pages)
    assert "`/" in text
    assert not re.search(r"`!|`\[\[", text)


def test_no_group_has_more_subcommands_or_text_than_discord_takes():
    for group in {command.group for command in COMMANDS} - {""}:
        members = [command for command in COMMANDS if command.group == group]
        texts = [(c.name, c.summary[:100]) for c in members]
        texts += [(s.name, s.help[:100], *s.among, *s.among) for c in members for s in c.slots]
        assert len(members) <= 25
        assert sum(len(text) for each in texts for text in each) <= 7900
