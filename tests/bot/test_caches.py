"""What is kept between plays never changes one: seeded games go alike with caches warm and with none."""

import pytest
from msgspec.json import encode

from rules.book.shipped import rulesets
from rules.creatures import derived_stats, pair_results
from rules.rulesets import load
from tests.bot.games import CHANNELS, Game
from tests.rules.self_play import SelfPlay
from tests.seeded import SEEDS

pytestmark = pytest.mark.sweep

SESSIONS = pytest.mark.parametrize("seed", SEEDS)


def forget(book):
    derived_stats.forget_readings()
    pair_results.RESULTS.clear()
    book.memo.clear()


def story(book, seed, monsters, before_each_play):
    class Told(SelfPlay):
        def make(self, playing, play):
            before_each_play(self.scene)
            made = super().make(playing, play)
            checks = [(e.check.roll, e.check.against) for e in self.scene.events if hasattr(e, "check")]
            kinds = [getattr(event, "text", type(event).__name__) for event in self.scene.events]
            told.append(encode((play, kinds, checks, self.scene.encounter), enc_hook=str))
            return made

    told = []
    Told(book, seed, monsters).fight(4)
    return told


@SESSIONS
@pytest.mark.parametrize("rules", rulesets())
def test_self_play_goes_alike_when_nothing_is_kept(rules, seed, monkeypatch):
    book, monsters = load(rules), ("Ghoul", "Troll", "Wolf", "Imp")
    story(book, seed + 1, monsters, id)
    warm = story(book, seed, monsters, id)
    monkeypatch.setattr(derived_stats.Reading, "keep", lambda *_: None)
    monkeypatch.setattr(derived_stats.Reading, "latest", property(lambda _: (None, None), lambda *_: None))
    monkeypatch.setattr(pair_results, "ROOM", 0)
    assert story(book, seed, monsters, lambda scene: forget(scene.book)) == warm
    assert len(warm) > 10


@SESSIONS
@pytest.mark.parametrize("rules", rulesets())
def test_a_campaign_goes_alike_when_all_is_forgotten_before_each_line(play, rules, seed):
    def told(server, before_each_line):
        game, heard = Game(rules, f"caches {seed}"), []
        game.begin(play, server, channels=CHANNELS[:1])
        for _ in range(40):
            line = game.line()
            game.sit(play, server, CHANNELS[0])
            before_each_line(play.terminal.view().book)
            said = game.enter(play, line)
            menu = [button.description for reply in said.replies for button in reply.buttons]
            heard.append((line, said.text, said.private, said.buttons, menu, said.combatants))
        return heard

    assert told("warm", id) == told("cold", forget)
