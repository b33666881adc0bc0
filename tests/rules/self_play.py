"""Two teams that fight by asking the rules what they may do. It imports nothing from bot/."""

import random
from collections import Counter

from msgspec.structs import replace

from grammar.errors import Refusal
from rules.auto.appraisal import Appraiser
from rules.auto.turn import AutoTurn, by_the_policy
from rules.book.bestiary import shipped_creature
from rules.fight import initiative, turns
from rules.fight.acting import act
from rules.fight.time import pass_time
from rules.resolve.abilities import USE
from rules.resolve.casting import CAST
from rules.resolve.interrupts import play_instead
from rules.resolve.repertoire import choices_of, repertoire
from rules.resolve.repertoire.aims import aims_of, spell_forms
from rules.scene import Scene
from rules.scene.arrivals import add
from rules.scene.events import Offered, Warned
from rules.state.encounter import EMPTY, Fight
from rules.state.sheet import Sheet
from tests.seeded import SeededDice

HEROES = (
    Sheet(
        "Mira", {"level": 6, "bab": 6, "hp": 45, "ac": 17, "str": 14, "dex": 16, "weapon": "rapier 1d6/18-20"}
    ),
    Sheet(
        "Bram", {"level": 6, "hp": 50, "ac": 18, "cmb": 9, "cmd": 20, "attack": "longsword +10/+5 (1d8+4)"}
    ),
)
ROUNDS = 160


class SelfPlay:
    def __init__(self, book, seed, monsters=("Ogre", "Wolf", "Goblin"), by_policy=()):
        # These teams choose as `!auto` does, and the others at random.
        self.by_policy, self.choose = by_policy, by_the_policy(Appraiser())
        self.scene, self.pick = Scene(book, EMPTY, SeededDice(seed)), random.Random(seed)
        # How often each move was played, and each kind of event seen.
        self.played, self.events = Counter(), Counter()
        heroes = [add(self.scene, sheet, sheet.name) for sheet in HEROES]
        for name in monsters:
            add(self.scene, shipped_creature(name))
        initiative.begin(self.scene, Fight("gm", "GM", 1))
        for id in heroes:
            initiative.join(self.scene, [id])

    def standing(self):
        return {c.combatant.team for c in self.scene.creatures() if not c.has("dead", "unconscious")}

    def fight(self, rounds=ROUNDS):
        """Plays until one team is down or the rounds run out, and returns the teams that still stand."""
        turns.advance(self.scene)
        while len(self.standing()) > 1 and self.scene.encounter.fight.round <= rounds:
            id = turns.acting(self.scene.encounter)[0].id
            if self.scene.combatant(id).team in self.by_policy:
                self.take_a_turn(id)
            else:
                for _ in range(3):
                    self.take_an_action(id)
            turns.end_turn(self.scene, [id])
        return self.standing()

    def take_a_turn(self, id):
        turn = AutoTurn(self.scene, self.choose, lambda _: True)
        turn.play(id)
        for records, events in turn.made:
            assert not [event for event in events if isinstance(event, Warned)], records[-1].play
            self.played[records[-1].play.move] += 1
            self.events.update(type(event).__name__ for event in events)

    def take_an_action(self, id):
        moves = self.pick.sample(sorted(self.scene.book.moves), 4) if self.pick.random() < 0.6 else []
        moves += [CAST, USE] if self.pick.random() < 0.3 else []
        for keys in (moves, ["attack"]):
            before = self.scene.encounter
            plays = [each for each in repertoire(self.scene, id, keys) if not each.bar]
            assert self.scene.encounter is before
            if plays:
                chosen = self.pick.choice(plays).play
                records = self.make(lambda chosen=chosen: act(self.scene, [chosen]), chosen)
                assert not [event for event in self.scene.events if isinstance(event, Warned)], chosen
                self.take_an_offer(records[-1])
                return

    def take_an_offer(self, last):
        offers = [event for event in self.scene.events if isinstance(event, Offered) and event.play]
        if not offers or self.pick.random() < 0.3:
            return
        offer, before = self.pick.choice(offers), self.scene.encounter
        try:
            if offer.instead:
                self.make(lambda: play_instead(self.scene, last, offer.play), offer.play)
            else:
                self.make(lambda: act(self.scene, [offer.play], last), offer.play)
        except Refusal:
            self.scene.encounter = before

    def make(self, playing, play):
        self.scene.events.clear()
        made = playing()
        self.played[play.move] += 1
        self.events.update(type(event).__name__ for event in self.scene.events)
        return made


class Showing(SelfPlay):
    """One creature that uses each of its attacks, abilities and spells, a turn for each."""

    def __init__(self, book, seed, monster):
        super().__init__(book, seed, [monster])
        *self.heroes, self.id = sorted(combatant.id for combatant in self.scene.encounter.combatants)
        # Nobody falls to wounds before the whole repertoire has been seen.
        for combatant in self.scene.encounter.combatants:
            self.scene.edit(combatant.id, stats=combatant.stats | {"hp": 2000})
        # The names of the abilities that it used, and each play that was refused with the reason.
        self.used, self.refused = set(), []

    def plays(self):
        monster = self.scene.creature(self.id)
        for choice in choices_of(monster):
            if choice.play.power or choice.play.move == "attack" or choice.play.options:
                play = next(iter(spell_forms(self.scene, choice.play)), choice.play)
                yield replace(play, target=next(iter(aims_of(self.scene, play)), self.heroes[0]))

    def show(self):
        """Plays the creature's turns among the heroes' own, and then lets a day pass."""
        waiting = list(self.plays())
        turns.advance(self.scene)
        last = len(waiting) + 1
        while self.scene.encounter.fight.round <= last and len(self.standing()) > 1:
            id = turns.acting(self.scene.encounter)[0].id
            if id != self.id:
                self.take_an_action(id)
            elif waiting:
                self.insist(waiting.pop(0))
            turns.end_turn(self.scene, [id])
        # The heroes may have been turned to stone.
        for play in waiting:
            self.insist(play)
        initiative.end(self.scene)
        pass_time(self.scene, self.heroes, 14_400)

    def insist(self, play, follow=True):
        """Makes the play whatever bars it, and then each that it offers the creature, such as a grab."""
        before = self.scene.encounter
        try:
            self.make(lambda: act(self.scene, [replace(play, force=True)]), play)
        except Refusal as refusal:
            self.scene.encounter = before
            self.refused.append((play, str(refusal)))
            return
        self.used.add(play.power.name if play.power else play.move)
        offers = [event.play for event in self.scene.events if isinstance(event, Offered) and event.play]
        for offered in offers if follow else ():
            if offered.actor == self.id:
                self.insist(offered, follow=False)
