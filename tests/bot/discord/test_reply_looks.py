"""Rolls, areas and health as Discord is asked to show them, in an embed and as plain text."""

import pytest

from bot.discord.combined_posts import draw_together
from bot.discord.drawing import TEXT_ONLY, Allowed, draw_reply, draw_tracker
from bot.discord.layout import Layout
from bot.discord.markup import size
from bot.messages.reply import Reply

FIGHT = (
    "!rules core",
    "!begin",
    '!add Ogre hp=40 ac=15 ref=2 attack="club +8 (1d6+4)" at=1',
    ":as Alice",
    '!char Mira hp=20 ac=20 ref=5 attack="sword +5 (1d8+2)"',
    "!join at=20",
    ":as you",
    "!next",
    ":as Alice",
)


def embed_of(said):
    [post] = draw_reply(said.replies[0], Allowed())
    return post.embeds[0]


def lines_of(said):
    return embed_of(said).description.splitlines()


@pytest.mark.parametrize(
    ("dice", "roll", "drawn"),
    [
        ("12", "1d20+5", "1d20 (12) + 5 = **17**"),
        ("20", "1d20+5", "1d20 (**20** ✨) + 5 = **25**"),
        ("1 20", "1d20 dis", "2d20kl1 (**1** 💀, ~~20~~) = **1**"),
        ("1", "1d200", "1d200 (1) = **1**"),
        ("6 1 4 2", "4d6kh2", "4d6kh2 (6, 4, ~~1, 2~~) = **10**"),
        ("1 5 2 3", "3d6ro1kh2", "3d6ro1kh2 (3, 5, ~~1~~, ~~2~~) = **8**"),
        ("2 7", "(1d6, 1d8)kh1", "(1d8 (7), ~~1d6 (2)~~)kh1 = **7**"),
        ("3", "1d6[d20 (20) = 99]*2", "1d6 (3) [d20 (20) = 99] × 2 = **6**"),
    ],
)
def test_a_roll_marks_its_total_naturals_and_dropped_dice(play, dice, roll, drawn):
    assert lines_of(play(f":dice {dice}", f"!r {roll}")) == [drawn]


@pytest.mark.parametrize(
    ("label", "drawn"),
    [
        ("Stealth", "*Stealth*"),
        ("# d20 (20) = 25 · Epic Path!", "*d20 (20) = 25 · Epic Path!*"),
        ("# *a* @everyone", "*\\*a\\* @\u200beveryone*"),
    ],
)
def test_a_label_comes_first_and_stays_text(play, label, drawn):
    assert lines_of(play(":dice 7", f"!r 1d20 {label}")) == [drawn, "1d20 (7) = **7**"]


def test_the_book_is_named_once_at_the_foot_with_or_without_embeds(play):
    said = play(*FIGHT, ":dice 14 3", "!attack ogre")
    lines = ["d20 (14) + 5 sword = **19** vs AC", "Ogre **takes 5**: hurt", "-# 1d8 (3) + 2"]
    assert (lines_of(said), embed_of(said).footer.text) == (lines, "Core")
    [post] = draw_reply(said.replies[0], TEXT_ONLY)
    assert post.content.splitlines() == ["**Mira hits Ogre: 5 damage**", *lines, "-# Core"]


@pytest.mark.parametrize(
    "line", ["!rule trip", "!fall 10 as mira", "!odds fall 10 as mira", "!list", ":click Details"]
)
def test_no_title_or_line_keeps_the_book(play, line):
    embed = embed_of(play(*FIGHT, "!attack ogre", ":as you", line))
    assert ("Core" in f"{embed.title}{embed.description}", embed.footer.text) == (False, "Core")


def test_a_creature_named_like_the_book_stays_in_the_list(play):
    assert lines_of(play("!rules core", "!add Core ac=10", "!list")) == ["**Core**"]


def test_a_spoiler_has_no_small_print_which_would_not_be_drawn(play):
    [post] = draw_reply(play(*FIGHT, ":dice 14 3", "||!attack ogre||").replies[0], TEXT_ONLY)
    assert post.content.endswith("Ogre **takes 5**: hurt · 1d8 (3) + 2\nCore||")


def test_a_hidden_roll_says_that_something_is_added(play):
    said = play(*FIGHT, "!next", ":as you", ":dice 13 2", "!attack mira")
    assert lines_of(said)[0] == "d20 (13) + hidden bonus vs AC 20"


@pytest.mark.parametrize(
    ("lines", "tone"),
    [
        ((":dice 14", "!attack ogre"), "success"),
        ((":dice 2", "!attack ogre"), "failure"),
        ((":as you", ":dice 15", "!attack mira as ogre"), "failure"),
        ((":as you", ":dice 2", "!attack mira as ogre"), "success"),
        ((":dice 15", "!save ref vs 15"), "success"),
        ((":as you", ":dice 19", "!save ref ogre vs 15"), "failure"),
        ((":dice 2", "!cast hold monster ogre cl=9"), "success"),
        ((":dice 20", "!cast hold monster ogre cl=9"), "failure"),
        ((":dice 20", "!cast fireball ogre cl=5"), "success"),
        (("!cast fireball ogre mira cl=5",), "plain"),
        (("!fall 20",), "failure"),
        (("!check perception",), "plain"),
        ((":dice 14", "!secret attack ogre"), "plain"),
    ],
)
def test_colour_says_how_it_went_for_the_party(play, lines, tone):
    assert play(*FIGHT, *lines).replies[0].tone == tone


def test_an_area_has_one_line_for_each_target(play):
    play("!rules core", "!add A hp=30 ref=0", "!add B hp=30 ref=0", "!add C hp=30 ref=0 special=evasion")
    said = play("!char Mira hp=9", ":dice 2 19 19 3 3 3 3 3", "!cast fireball A B C cl=5")
    assert [line for line in lines_of(said) if not line.startswith(("-#", "Mira", "Caster"))] == [
        "Failed: A **takes 15 fire**: 15/30 hp",
        "Saved: B **takes 7 fire**: 23/30 hp",
        "Saved: C **takes none**",
    ]


def test_damage_of_two_types_shares_the_line_too(play):
    play("!rules core", "!add A hp=90 ref=0", "!char Mira hp=9", ":dice 2" + " 2" * 9)
    assert "Failed: A takes 9 fire and 9 other: 72/90 hp · " in play("!cast flame strike A cl=9").text


def test_a_save_is_not_joined_to_damage_from_something_else(play):
    play("!rules core", "!char Mira hp=90 ac=1 fort=30", "!add wyvern", ":dice" + " 3" * 30)
    said = play("!fullattack mira as wyvern").text
    assert "Mira against poison: Saved" in said
    assert "Saved: Mira takes" not in said


@pytest.mark.parametrize(
    ("wounds", "bar"),
    [
        ((0,), "🟩🟩🟩🟩🟩"),
        ((1, 19), "🟩🟩🟩🟩⬛"),
        ((20, 29), "🟨🟨⬛⬛⬛"),
        ((30, 39), "🟥⬛⬛⬛⬛"),
        ((40, 99), "⬛⬛⬛⬛⬛"),
    ],
)
def test_a_hidden_monsters_bar_has_only_the_steps_of_its_words(play, wounds, bar):
    play(*FIGHT, ":as you")
    for damage in wounds:
        tracker = play(f"!dmg ogre {damage}", "!effect mira shaken").replies[0].tracker
        assert f"{bar} **Ogre**" in draw_tracker(tracker, Allowed()).embeds[0].description
        assert lines_of(play(":as Alice", "!status ogre"))[0].startswith(bar)
        play(":as you", "!undo", "!heal ogre full force")


@pytest.mark.parametrize(("damage", "bar"), [(1, "🟩🟩🟩🟩⬛"), (9, "🟩🟩🟩⬛⬛"), (19, "🟥⬛⬛⬛⬛")])
def test_a_sheets_bar_follows_its_hit_points(play, damage, bar):
    said = play("!char Mira hp=20", f"!dmg mira {damage}", "!status mira")
    assert lines_of(said)[0] == f"{bar} {20 - damage}/20 hp"


def test_marks_never_push_a_message_past_its_limit():
    text = "\n".join(["1d20 (20) = 20"] * 400)
    posts = draw_reply(Reply("Title", (f"{text} · Core",), book="Core"), TEXT_ONLY)
    assert max(size(post.content) for post in posts) <= 2000
    assert sum(post.content.count("✨") for post in posts) == 400


def test_small_print_cannot_be_typed():
    assert Layout.of(Reply(), "").drawn("-# a · 1d6 (2) _b_") == "\\-# a\n-# 1d6 (2) \\_b\\_"


def test_results_in_one_message_share_a_footer(play):
    replies = play(*FIGHT, "[[save ref]] [[save will]]").replies
    [post] = draw_together(replies, [None, None], Allowed())
    assert [embed.footer.text for embed in post.embeds] == [None, "Core"]
    [post] = draw_together(replies, [None, None], TEXT_ONLY)
    assert (post.content.count("Core"), post.content.splitlines()[-1]) == (1, "-# Core")


def test_a_look_up_has_its_source_at_the_foot(play):
    embed = embed_of(play("!rules three-action", "!rule prone"))
    assert (embed.title, embed.footer.text) == ("Prone", "Core's rule, in Three Actions")


def test_a_list_of_long_items_has_a_line_for_each(play):
    lines = lines_of(play("!rules core", "!skill climb"))
    assert "• knotted rope → 5" in lines[lines.index("**DC:**") :]


def test_a_counter_keeps_its_apostrophe(play):
    assert "bull's strength 1/1" in play('!char Oren spells="2nd-bull\'s strength"', "!counter").text


def test_details_and_share_keep_their_bars(play):
    play(*FIGHT, ":as you", "!dmg ogre 5", "!list")
    assert "🟩🟩🟩🟩⬛ (1) **Ogre**: 35/40 hp" in lines_of(play(":click Details"))
    own = embed_of(play(":as Alice", "/status mira"))
    assert embed_of(play(":click Share")).to_dict() == own.to_dict()
    assert own.description.startswith("🟩")


def test_a_turned_page_keeps_its_bars(play):
    said = play("!begin hidden=no", '!add "Hobgoblin Of The Old Road" x50 hp=9 at=3', "!list")
    assert len(said.replies[0].pages) > 1
    turned = play.terminal._send(
        "button", next(b.key for b in said.replies[0].buttons if b.key.endswith("p1"))
    )
    assert draw_reply(turned[0], Allowed())[0].embeds[0].description.startswith("🟩")


@pytest.mark.parametrize(
    ("spell", "failed", "saved"),
    [
        ("slow", "A is staggered and has slow for 5 rounds: -1 to hit, AC and Reflex, half speed", "B"),
        ("sound burst", "A takes 2 sonic: 88/90 hp, and is stunned for 1 round", "B takes 2 sonic: 88/90 hp"),
    ],
)
def test_an_areas_condition_is_on_the_line_of_its_save(play, spell, failed, saved):
    play("!rules core", "!add A hp=90 will=0 fort=0", "!add B hp=90 will=30 fort=30", "!char Mira hp=9")
    lines = play(":dice 2 2 2", f"!cast {spell} A B cl=5").replies[0].pages[0].splitlines()
    told = [line.partition(" · ")[0] for line in lines if "A " in line or "B " in line]
    assert told[:2] == [f"Failed: {failed}", f"Saved: {saved}"]
    assert not any(line.startswith("A is") for line in told)
