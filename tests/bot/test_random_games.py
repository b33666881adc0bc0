"""What holds in any game."""

import itertools
import re
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.pipeline.table import BROKE, DISPATCHER
from rules.book.shipped import rulesets
from rules.resolve.battle_map.field import Field
from rules.state.belongings import belongings_in
from tests.bot import games
from tests.bot.games import CHANNELS, GM, NUMBERS, PLAYERS, SPEAKERS, Game
from tests.bot.store.reading import everything
from tests.bot.twins import FACTS, PLAIN, completions, in_both
from tests.seeded import SCALE, SEEDS

pytestmark = pytest.mark.sweep

BOOKS = [*rulesets()]
# A line with one of these words may bring money into the game or take it out, and so may its buttons.
TRADE = re.compile(
    r"\b(buy|sell|money|pay|get|drop|new|char|set|add|remove|end|dismiss|undo|import|bestiary|reward)\b"
)
# Numbers that no roll comes to, for the hidden monster.
LOUD = {"hp": 7830, "ac": 7290, "cmd": 7370, "md": 7390, "cmb": 7410, "perception": 7270, "hit": 751}
LOUD |= {"fort": 7130, "ref": 7170, "will": 7190}
NEARBY = ["B2", "D2", "B4", "E5", "C4", "B5", "E3", "H2"]


def in_books(*usual):
    """Runs a test in these books or, in a long run, in all."""
    books = BOOKS if SCALE > 1 else [BOOKS[at] for at in usual]
    return pytest.mark.parametrize(("rules", "seed"), list(itertools.product(books, SEEDS)))


def state(play):
    """Returns this channel's table, and all that the server's channels share."""
    store = play.terminal.table.store
    characters = {id: store.characters.get(id) for (id,) in store.db.execute("SELECT id FROM characters")}
    # An undo puts an effect back at the end of the list.
    shared = {
        id: replace(c, times_set={}, effects=sorted(c.effects, key=repr)) for id, c in characters.items()
    }
    return play.terminal.view().encounter, shared, store.stashes.get("home")


def copper(table, characters, stash):
    holders = [*characters.values(), *(c for c in table.combatants if not c.character)]
    return belongings_in(stash).copper + sum(belongings_in(each.stats).copper for each in holders)


@in_books(0, 1, 2, 3, 4)
def test_every_line_is_answered_undo_is_its_inverse_and_money_is_conserved(play, rules, seed):
    game, undone = Game(rules, f"undo {seed}"), 0
    game.begin(play, "home")
    for _ in range(130):
        line = game.line()
        game.sit(play, "home")
        before, said, after = state(play), game.enter(play, line), state(play)
        where = (game.who, game.typed, line)
        assert said.ok or after == before, where
        trades = TRADE.search(f"{game.typed} {line}".lower())
        assert trades or copper(*after) == copper(*before), where
        if after[0].grid:
            field = Field(play.terminal.view().scene)
            for _, space in field.everyone:
                squeezed = space.side > 1 and field.ground.squeezed(space)
                assert squeezed or space.square not in field.ground.walls, where
        if "Undo" in said.buttons and after != before and game.pick.random() < 0.4:
            play(":as you", "!undo")
            assert state(play) == before, where
            undone += 1
    assert undone > 5


@in_books(0)
def test_hidden_numbers_never_reach_a_player(play, rules, seed):
    game = Game(rules, f"loud {seed}", without=("begin", "end", "gm", "i"))
    game.begin(play, "home", NUMBERS | LOUD, CHANNELS[:1])
    for _ in range(150):
        line = game.line()
        game.sit(play, "home", CHANNELS[0])
        said = game.enter(play, line)
        if play.terminal.view().fight is None:
            play(":as you", "!undo")
            continue
        seen = [said.text, *(reply.tracker.text for reply in said.replies if reply.tracker)]
        for reply in said.replies:
            if game.who != GM or not reply.ephemeral:
                seen += (*reply.pages, *(f"{each.label} {each.description}" for each in reply.buttons))
            if reply.private and {*reply.private.readers} & {*PLAYERS}:
                seen.append(reply.private.text)
        # Feet moved are an outcome, and are shown even though they follow the margin.
        loud = re.findall(r"(?<![\d.,])(7[1-8]\d\d|7[56]\d)\b(?! (?:f(?:ee)?t|gp|XP))", "\n".join(seen))
        assert not loud, (game.who, game.typed, line, seen)


def agreements(play, game, twins, speakers):
    """Plays one game at both tables, and returns how many answers were compared."""
    compared, parted = 0, False
    for step in range(70):
        line = game.line(speakers)
        # What a Knowledge check tells is no longer hidden, and the logs differ once a play has gone two ways.
        if "identify" in line.lower() or (parted and line[1:] in ("log", "export", "undo")):
            continue
        agreed = in_both(play, game, twins, line, step)
        compared, parted = compared + agreed, parted or not agreed
    first, second = (completions(play, server, "alice") for server in twins)
    assert first == second
    return compared


def prying(rules, seed):
    """Returns a game whose players ask all that they can. Nothing in it reads the server's own records."""
    lines = (*games.PLAYERS_LINES, games.QUESTIONS, games.QUESTIONS)
    return Game(rules, seed, lines, (games.MONSTERS,), without=("log", "export", "luck"))


@in_books(4)
def test_twins_with_a_number_a_point_apart_look_alike(play, rules, seed):
    game = prying(rules, f"numbers {seed}")
    number = game.pick.choice(sorted(NUMBERS))
    twins = {f"{number}-low": NUMBERS, f"{number}-high": NUMBERS | {number: NUMBERS[number] + 1}}
    for server, numbers in twins.items():
        game.begin(play, server, numbers, CHANNELS[:1])
    assert agreements(play, game, [*twins], SPEAKERS) > 30


@in_books(0, 2)
def test_twins_of_another_type_alignment_hit_dice_or_immunity_look_alike(play, rules, seed):
    game = prying(rules, f"facts {seed}")
    fact = game.pick.choice(sorted(FACTS))
    twins = {"plain": PLAIN, fact: FACTS[fact]}
    for server, sheet in twins.items():
        game.begin(play, server, channels=CHANNELS[:1])
        play(f"/set brute {sheet}")
    assert agreements(play, game, [*twins], [*PLAYERS]) > 30


@in_books(3)
def test_twins_unrevealed_on_other_squares_look_alike(play, rules, seed):
    game = prying(rules, f"squares {seed}")
    squares = game.pick.sample(NEARBY, 4)
    twins = {squares[0].lower(): squares[:2], squares[2].lower(): squares[2:]}
    # The end of a fight clears its monsters away.
    again = ["!end", games.BRUTE.format(**NUMBERS).replace("at=14", "")]
    table = game.pick.choice([[], ["!begin hidden=no"], again])
    for server, (brute, trap) in twins.items():
        game.begin(play, server, channels=CHANNELS[:1])
        play(*table, "/set brute size=medium", f"/place brute {brute} hidden", f"/place arrow {trap} hidden")
    assert agreements(play, game, [*twins], [*PLAYERS]) > 30


@in_books(1)
def test_an_export_imports_again(play, rules, seed):
    game = Game(rules, f"export {seed}")
    game.begin(play, "home")
    for copy in range(3):
        game.play_on(play, 25)
        said = play(":as you", "!export")
        Path("table.json").write_bytes(next(r.file or r.private.file for r in said.replies).data)
        grid = play.terminal.view().encounter.grid
        again = play(f":in copy{copy}/table", ":attach table.json", "!import")
        assert again.combatants == said.combatants
        assert bool(play.terminal.view().encounter.grid) == bool(grid)


@in_books(2)
def test_nothing_is_left_of_a_forgotten_player_and_the_rest_play_on(play, rules, seed):
    game = Game(rules, f"forget {seed}")
    game.begin(play, "home")
    game.play_on(play, 80)
    for user, names in {"alice": ("zarnuth", "quillon"), GM: ()}.items():
        play(f":as {user}", "!forget me confirm")
        stored = everything(play)
        assert [
            stored[max(0, at - 200) : at + 99] for n in (user, *names) if (at := stored.find(n)) >= 0
        ] == []
    game.play_on(play, 30, ("bob", "you"))
    for channel in CHANNELS:
        play(":as you", f":in home/{channel}")
        for line in ("!next", "!status", *["!undo"] * 25, "!map", "!export"):
            said = play.enter(line)
            assert BROKE not in said.text + said.private, line
            assert all(each.owner != "alice" for each in play.terminal.view().encounter.combatants)


@settings(max_examples=100 * SCALE, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.sampled_from([*sorted(DISPATCHER.commands.keys() - {"config"}), "trip", "i add", "i hp"]),
    st.text(max_size=40),
)
def test_any_text_gets_a_reply_or_a_handled_error(play, command, text):
    said = play.enter(f"!{command} {text}")
    assert BROKE not in said.text
