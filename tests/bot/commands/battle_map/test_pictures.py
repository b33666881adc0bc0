import io
import json
from pathlib import Path

import pytest
from PIL import Image

from bot.discord.combined_posts import draw_together
from bot.discord.drawing import TEXT_ONLY, Allowed
from bot.discord.map_picture import map_image
from bot.store import pictures
from rules.grid.squares import named_square

RED, GREEN, BLUE = (220, 0, 0), (0, 200, 0), (0, 0, 220)
# A map of up to 18 squares has an edge of 64 pixels, and squares of 80.
EDGE, CELL = 64, 80


def attach(colour, size=(300, 300), name="", mode="RGB", **options):
    name = name or f"{hash(colour)}.png"
    Image.new(mode, size, colour).save(name, **options)
    return f":attach {name}"


def halves(size=(800, 400), **options):
    image = Image.new("RGB", size, RED)
    image.paste(GREEN, (size[0] // 2, 0, *size))
    image.save("halves.jpg", **options)
    return ":attach halves.jpg"


def colour_at(board, x, y):
    drawn = Image.open(io.BytesIO(map_image(board))).convert("RGB")
    return pytest.approx(drawn.getpixel((int(EDGE + CELL * x), int(EDGE + CELL * y))), abs=25)


def board(play):
    return play("!map").replies[0].board


def face(said):
    portrait = said.replies[0].portrait
    return portrait and pytest.approx(Image.open(io.BytesIO(portrait.data)).getpixel((96, 96)), abs=25)


def kept(play):
    return [data for (data,) in play.terminal.table.store.db.execute("SELECT data FROM pictures")]


def test_a_background_lies_under_the_grid_until_it_is_removed_or_undone(play):
    play(halves(), "!map 8x4", "!map 10x5")
    assert (colour_at(board(play), 4.5, 0.5), colour_at(board(play), 5.5, 4.5)) == (RED, GREEN)
    play("!map background off")
    assert not board(play).pictures
    play("!undo")
    assert colour_at(board(play), 0.5, 0.5) == RED


def test_a_picture_alone_lays_a_map_of_its_shape_the_way_up_that_it_was_taken(play):
    assert "20 by 10" in play(halves(), "!map").text
    turned = Image.Exif()
    turned[0x0112], turned[0x010F] = 6, "Secret Camera"
    assert "10 by 20" in play("!map off", halves(exif=turned), "!map").text
    assert not any(b"Secret" in data for data in kept(play))
    assert "`!map 10x5` would keep its shape" in play(halves(), "!map").text


def test_a_part_of_the_map_has_its_own_part_of_the_background(play):
    play(halves(), "!map 52x20", "!char Mira", "!place mira AX10", "!begin", "!join")
    assert colour_at(play("!next").replies[0].tracker.board, 0.5, 0.5) == GREEN


def test_a_portrait_is_on_its_characters_replies_and_token_in_every_channel(play):
    assert face(play(attach(BLUE), "!char Mira hp=20")) == BLUE
    for line in ("!trip goblin +3", "!r d20", "!status mira", "!char Mira"):
        assert face(play(f":in {line[1:3]}", "!char Mira", line)) == BLUE
    assert face(play(":as Bram", "!r d20")) is None
    play("!map 4x4", "!place mira B2")
    assert colour_at(board(play), 1.5, 1.4) == BLUE


def test_a_portrait_is_replaced_removed_and_taken_back(play):
    play(attach(BLUE), "!new Mira elf rogue")
    assert face(play(attach(RED), "!set")) == RED
    assert face(play("!set portrait=none")) is None
    assert face(play("!undo", "!undo", ":in other", "!char Mira")) == BLUE


def test_portrait_is_a_command_too(play):
    play("!char Mira hp=9", "!add ogre")
    assert "attach a picture" in play.refused("!portrait")
    assert face(play(attach(RED), "!portrait")) == RED
    assert face(play(attach(BLUE), "!portrait ogre")) == BLUE
    assert face(play("!portrait none")) is None


def test_only_its_player_changes_a_characters_portrait(play):
    play(":as Mira", "!char Mira hp=9", ":as Bram", attach(RED))
    assert "another player's" in play.refused("!set mira")
    assert not kept(play)


def test_monsters_keep_their_portraits_in_the_bestiary(play):
    play(attach(GREEN), "!add Bog Brute hp=9", "!bestiary save Bog Brute", ":in other")
    assert face(play("!add bog brute x2")) == GREEN
    assert face(play(":in third", "!dmg bog brute 1", "!status bog brute")) == GREEN
    assert len(kept(play)) == 1


def test_an_unrevealed_creatures_portrait_is_in_nothing_that_a_player_gets(play):
    play("!map 4x4", "!begin", attach(RED), "!add ogre", "!place ogre A1 hidden", ":as Mira")
    assert (face(play("!status ogre")), board(play).pictures) == (None, ())
    assert "pictures" not in json.loads(play("!export").replies[0].file.data)


def test_an_export_brings_its_pictures_to_another_server(play):
    play(halves(), "!map 8x4", attach(BLUE), "!char Mira hp=9", "!place mira A1")
    for line, name in (("!export", "table.json"), ("!export Mira", "mira.json")):
        Path(name).write_bytes(play(line).replies[0].file.data)
    play.terminal.table.store.db.execute("DELETE FROM pictures")
    play("!char delete Mira", ":in a", ":attach mira.json", "!import mine")
    assert face(play(":in b", "!char Mira")) == BLUE
    play(":in c", ":attach table.json", "!import")
    assert (colour_at(board(play), 0.5, 0.4), colour_at(board(play), 6.5, 2.5)) == (BLUE, GREEN)


def test_an_export_with_a_picture_that_the_bot_would_not_keep_is_refused(play):
    export = json.loads(play("!char Mira", "!export Mira").replies[0].file.data)
    Path("mira.json").write_text(json.dumps(export | {"pictures": ["UklGRgAAAABXRUJQ"]}))
    play(":attach mira.json")
    assert "not a whole" in play.refused("!import mine")


@pytest.mark.parametrize(
    ("name", "mode", "colour"),
    [
        ("a.jpg", "CMYK", (255, 255, 0, 35)),
        ("a.gif", "RGB", BLUE),
        ("a.webp", "RGBA", (*BLUE, 255)),
        ("a.BMP", "RGB", BLUE),
    ],
)
def test_each_kind_of_picture_is_read(play, name, mode, colour):
    assert face(play(attach(colour, (1, 900), name, mode), "!char Mira")) == BLUE


def test_a_picture_with_sixteen_bits_keeps_its_shades(play):
    assert face(play(attach(0x4000, mode="I;16"), "!char Mira")) == (64, 64, 64)


@pytest.mark.parametrize("line", ["!map", "!char Mira"])
def test_what_is_no_picture_or_is_past_a_limit_is_refused(play, line):
    attach(RED, name="face.png")
    whole = Path("face.png").read_bytes()
    Image.new("1", (7300, 7300)).save("vast.png")
    files = {
        "notes.txt": b"hp 20",
        "cut.png": whole[:-60],
        "empty.png": b"",
        "big.png": whole + bytes(10 << 20),
    }
    for name, why in zip((*files, "vast.png"), ("PNG", "PNG", "PNG", "10 MiB", "52 megapixels"), strict=True):
        if name in files:
            Path(name).write_bytes(files[name])
        play(f":attach {name}")
        assert why in play.refused(line)
    play(attach(RED), attach(BLUE))
    assert "one picture" in play.refused(line)
    assert not kept(play)


def test_a_picture_beside_several_commands_goes_to_the_map_alone(play):
    said = play(halves(), "[[map 8x4]] [[map wall C2]] [[char Mira hp=9]]")
    assert "A portrait takes a message with one command" in said.text
    assert len(kept(play)) == 1
    assert board(play).background


def test_unused_pictures_make_room_and_those_in_use_do_not(play, monkeypatch):
    play(attach(RED), "!char Mira", attach(GREEN), "!set")
    monkeypatch.setattr(pictures, "OWN_BYTES", sum(map(len, kept(play))) * 4 // 3)
    play(attach(BLUE), "!char Bram", attach((90, 90, 0)))
    assert "all of yours are in use" in play.refused("!char Ezra")
    assert (face(play("!char Mira")), len(kept(play))) == (GREEN, 2)


def test_forgetting_a_user_deletes_their_pictures_and_the_map_is_still_drawn(play):
    play(":as Mira", halves(), "!map 4x4", "!forget me confirm", ":as Bram")
    assert not kept(play)
    assert colour_at(board(play), 0.5, 0.5) == (244, 239, 228)


def test_a_portrait_is_a_thumbnail_sent_once_and_only_where_embeds_and_files_may_be(play):
    replies = play(attach(BLUE), "!char Mira", "[[r d20]] [[r d6]]").replies
    [post] = draw_together(replies, [None, None], Allowed())
    [file] = post.files
    assert [embed.thumbnail.url for embed in post.embeds] == [f"attachment://{file.name}"] * 2
    assert not any(post.files for post in draw_together(replies, [None, None], TEXT_ONLY))


def test_hidden_monsters_wounds_are_drawn_alike_within_one_word(play):
    def drawn(channel, hp, damage):
        play(
            f":in {channel}",
            "!map 3x3",
            "!begin",
            f"!add Thug hp={hp}",
            "!place thug A1",
            f"!dmg thug {damage}",
        )
        return map_image(board(play))

    assert drawn("a", 100, 50) == drawn("b", 20, 14) != drawn("c", 20, 15)


def test_a_prone_large_creature_fills_its_space(play):
    play("!map 4x4", "!add ogre", "!place ogre A1")
    standing = board(play)
    play("!effect ogre prone")
    assert map_image(board(play)) != map_image(standing)
    assert colour_at(board(play), 0.25, 0.25) == (184, 50, 26)


def test_no_label_is_a_square_and_a_numbered_one_can_be_typed(play):
    play(
        "!map 52x3",
        "!add goblin x12",
        "!add ankheg x2",
        "!add K9",
        '!place goblins A1-L1 ankhegs AA1 AC1 "K9" Z1',
    )
    labels = [token.label for token in board(play).tokens]
    assert len(set(labels)) == 15
    assert all((named_square(label) or (52,))[0] >= 52 for label in labels)
    assert "Go2" in labels
    assert play("!dmg Go2 1").hp("Goblin 2") == 5


def test_an_instant_area_is_gone_by_the_next_turn(play):
    play("!rules core", "!map 12x8", "!char Mira hp=9", "!begin", "!add ogre at=1", "!place mira A1 ogre J6")
    assert play("!join at=20", "!next", "!cast fireball at=K7 cl=5").replies[0].tracker.board.area
    assert not play("!next").replies[0].tracker.board.area
