"""A stat block, the tracker and a turn's ping, as Discord is asked to show them."""

from bot.discord.drawing import Allowed, draw_reply, draw_tracker
from bot.messages.reply import Marked, Reply

PARTY = ("Mira", "Bram", "Ione", "Oren")


def embed_of(reply):
    [post] = draw_reply(reply, Allowed())
    [embed] = post.embeds
    return embed


def fight(play):
    play("!begin", "!add ogre at=1")
    for place, name in enumerate(PARTY):
        play(f":as {name}", f"!char {name} hp=20", f"!join at={20 - place}")
    return play(":as you", "!next")


def test_a_stat_block_has_a_field_for_each_part(play):
    embed = embed_of(play("!monster ogre").replies[0])
    assert "**CR 3**" in embed.description
    assert [field.name for field in embed.fields] == ["Defense", "Offense", "Statistics"]
    assert embed.fields[0].value.startswith("**hp 30** · **AC 17** · touch AC 8")


def test_a_short_sheet_has_no_fields(play):
    embed = embed_of(play("!char Mira hp=20 fort=2").replies[0])
    assert (embed.description, embed.fields) == ("**hp 20**\nFortitude +2", [])


def test_the_tracker_shows_names_and_the_turn_in_bold_and_who_is_next(play):
    [embed] = draw_tracker(fight(play).replies[0].tracker, Allowed()).embeds
    assert embed.description.splitlines()[:3] == [
        "🟩🟩🟩🟩🟩 **▶ (20) Mira: 20/20 hp**",
        "🟩🟩🟩🟩🟩 (19) **Bram**: 20/20 hp",
        "-# flat-footed",
    ]
    assert (embed.title, embed.footer.text) == ("Round 1: Mira", "Next: Bram · Epic Path")


def test_a_ping_sets_its_recap_apart(play):
    fight(play)
    embed = embed_of(play("!dmg bram 3", "!next").replies[0])
    assert (embed.description, embed.footer.text) == ("🟩🟩🟩🟩⬛ **Bram**: 17/20 hp", "Next: Ione")
    assert [(field.name, field.value) for field in embed.fields] == [("So far", "• 3 damage to Bram")]


def test_a_name_in_bold_stays_text(play):
    assert (
        embed_of(play('!add "a*b_" hp=1', "!list").replies[0]).description == r"🟩🟩🟩🟩🟩 **A\*b\_**: 1/1 hp"
    )


def test_a_long_section_runs_on_and_what_cannot_fit_stays_plain():
    def drawn(lines):
        return embed_of(Reply("T", ("\n".join(lines),), marks=tuple(Marked(line, "S") for line in lines)))

    assert [len(field.value) for field in drawn(["a" * 600, "b" * 600]).fields] == [600, 600]
    assert (drawn(["a" * 1100]).description, drawn(["a" * 1100]).fields) == ("a" * 1100, [])


def test_the_list_stays_short_under_buffs_and_status_has_the_rest(play):
    fight(play)
    play(*(f"!effect party {buff}" for buff in ("haste", "bless", "heroism", "song attack=+1 rounds=1")))
    listing = play("!list").text
    assert "Mira: 20/20 hp · haste, bless, heroism, song (until round 2)\n" in listing
    assert len(listing) < 450
    assert "haste (until Mira's turn, round 6)" in play("!status bram").text
