"""Seeded random games: a GM and two players in two channels, who type, tap and speak in sentences."""

import io
import random
from pathlib import Path

from PIL import Image

from bot.pipeline.table import BROKE, DISPATCHER
from rules.book.shipped import shipped_section
from rules.grid.squares import square_name
from rules.rulesets import load

GM = "morgana"
PLAYERS = {"alice": "Zarnuth", "bob": "Ezra"}
SPEAKERS = (GM, GM, *PLAYERS, *PLAYERS)
CHANNELS = ("table", "side")
# The hidden monster's numbers.
DEFENSES = {"hp": 400, "ac": 17, "touch": 12, "ff": 15, "cmd": 19, "md": 19, "sr": 12}
BONUSES = {"fort": 6, "ref": 5, "will": 4, "cmb": 8, "perception": 7, "hit": 9}
NUMBERS = DEFENSES | BONUSES | {"breath": 15, "poison": 14, "cl": 6, "dc": 15, "uses": 8}
BRUTE = (
    "!add Brute at=14 size=large hd=8 hp={hp} ac={ac} touch={touch} ff={ff} cmd={cmd} md={md} sr={sr}"
    " fort={fort} ref={ref} will={will} cmb={cmb} perception={perception}"
    ' attack="bite +{hit} (1d8+4 plus grab and poison), 2 claws +7 (1d6+2)"'
    ' special="breath weapon (20-ft. cone, DC {breath} Ref, 2d6 fire, every 1d4 rounds),'
    " poison (Fort DC {poison}, 1/round for 4 rounds, 1 Dex, cure 1 save),"
    ' rend (2 claws, 1d6+3), regeneration 3 (acid)"'
    ' spells="spell-like (CL {cl}): {uses}/day-slow (DC {dc}), cause fear, scorching ray"'
)
# What each class types, beside what anyone does.
CLASSES = {
    "druid": [
        *("wild shape wolf", "wild shape dire bat", "summon {beast}", "cast entangle at={square}"),
        *("cast spike growth at={square}", "cast wall of thorns {wall}", "cast barkskin {name}"),
    ],
    "wizard": [
        *("summon {beast} at={square}", "familiar cat", "cast {zone} at={square}", "cast {zone} {name}"),
        *("cast wall of fire {wall}", "cast dimension door to={square}", "cast beast shape i wolf"),
        *("prepare haste, web x2", "cast dispel magic {name}", "cast wall of force {wall}"),
    ],
    "paladin": ["smite evil {name}", "lay on hands {name}", "channel {name}", "divine bond"],
    "monk": ["ki", "flurry {name}", "stunning fist {name}", "wholeness of body"],
    "bard": ["inspire courage", "fascinate {name}", "dirge of doom", "cast silence at={square}"],
    "alchemist": ["bomb {name}", "mutagen str", "bomb at={square}"],
    "cavalier": ["challenge {name}", "charge {name}", "mount"],
    "magus": ["arcane pool", "spellstrike shocking grasp {name}", "cast {zone} at={square}"],
    "witch": ["evil eye {name}", "cackle", "slumber {name}", "familiar raven"],
    "inquisitor": ["judgment", "judgment justice", "bane undead"],
    "summoner": ["summon {beast}", "eidolon", "cast {zone} at={square}"],
    "cleric": ["channel {name}", "summon {beast}", "cast blade barrier {wall}", "cast obscuring mist"],
    "barbarian": ["rage", "a {name} pa", "sunder {name}", "disarm {name}"],
}
WORDS = {
    "name": ["brute", "brute", "zarnuth", "ezra", "bandit", "quillon", "horse", "eagle", "g1"],
    "player": ["zarnuth", "ezra", "party", "quillon", "horse", "bandit"],
    "beast": ["eagle", "wolf", "monster iii eagle", "pony"],
    "zone": ["web", "grease", "fog cloud", "stinking cloud", "black tentacles", "cloudkill", "darkness"],
    "wall": ["D1-D4", "B5-E5", "F3-F6"],
    "item": [
        *("+1 flaming longsword", "full plate", "heavy steel shield", "longbow", "arrows x20", "dagger"),
        *("belt of giant strength +2", "belt of mighty constitution +4", "ring of protection +2"),
        *("potion of cure light wounds", "wand of magic missile", "scroll of web", "alchemist's fire"),
    ],
    "class": [*CLASSES],
    "spell": [
        *("fireball", "hold person", "haste", "scorching ray", "ray of enfeeblement", "bless", "sleep"),
        *("burning hands", "lightning bolt", "enlarge person", "cure light wounds", "slow"),
    ],
    "scrap": [
        *("+3", "-2", "5", "0", "1d6", "vs 15", "as ezra", "as brute", "force", "x2", "group", "at=9", "all"),
        *("rounds=1", "hp=3/9", "fire", "ref 12 half", "prone", "stealth", "ac=+2", "take10", "# why", '"'),
        *("=", "²", "add", "heal", "brute", "ezra", "g1", "goblins", "party", "5 gp", "dagger", "C3"),
    ],
}
GEAR = [
    *("buy {item}", "get {item}", "equip {item}", "unequip {item}", "sell {item}", "drop {item}"),
    *("give {player} {item}", "give {player} 5 gp", "give party 7 sp", "take {item}", "take 2 gp", "split"),
    *("loot", "items", "items {name}", "drink potion", "use {item} {name}", "steal {name}"),
    *("pick pockets {name} purse", "I give {player} 3 gold", "I drink a potion"),
]
DEEDS = [
    *("{move} {name}", "{move} {name} {option}", "{move} {name} {option} force", "{move} {option}"),
    *("{map_move} {name}", "{map_move} {name} to={square}", "{map_move} to={square}", "secret {move} {name}"),
    *("attack {name}", "fullattack {name}", "cast {spell} {name}", "cast {spell} at={square}", "escape"),
    *("cast {any_spell} {name}", "go {square}", "go {name}", "step {square}", "open E2", "close E2"),
    *("fix +5", "fix -9", "fix to={square}", "vs 12", "actions", "actions", "actions", "delay"),
    *("effect {name} {condition} rounds=1", "dmg {name} 3 fire", "stance pa", "stance off"),
]
SENTENCES = [
    *("I attack the {name}", "I try to {move} the {name}", "I take 5 damage", "the {name} is prone"),
    *("I move to {square} and attack {name}", "kill the {name}", "can I {move} {name}?", "whose turn is it"),
    *("what's the {name}'s AC?", "I cast {spell} on {name}", "show the map", "how hurt is {name}"),
]
CAMPAIGN = [
    *("levelup", "levelup {class}", "xp", "party", "choose", "choose for me", "prepare", "join", "rest"),
    *("companion wolf", "companion horse", "dismiss {name}", "mount horse", "dismount", "mount quillon"),
    *("attack {name} as quillon", "attack {name} as eagle", "go {square} as horse", "char {own}"),
    *("search", "disable trap", "identify {name}", "sneak {name}", "lie {name}", "diplomacy {name}"),
    *("treat deadly wounds {name}", "set {own} portrait=none", "set {own} {portrait}", "auto {own}"),
]
QUESTIONS = [
    *("odds {move} {name}", "odds cast {spell} {name}", "odds cast {any_spell} at={square}", "odds {name}"),
    *("odds go {square}", "odds {map_move} {name} to={square}", "odds attack {name} flanking", "list"),
    *("odds use smite evil {name}", "odds channel", "compare {move} {name}", "status {name}", "actions"),
    *("monster skeleton", "export", "map", "map all", "log", "counter {name}", "spellbook {name}", "undo"),
    *("place {own} {square}", "difficulty"),
]
GARBLED = ["{command} {scraps}", "{example}", "{move} {scraps}"]
MONSTERS = [
    *(*["next"] * 8, "auto", "auto", "auto", "auto {name}", "actions", "fix -5"),
    *("attack {name} as brute", "go {name} as brute", "go {square} as bandit", "breath {name} as brute"),
    *("cast slow {name} as brute", "cast web at={square} as brute", "{map_move} {name} as g1"),
    *("sunder {name} as bandit", "disarm {name} as bandit", "steal {name} as bandit", "brute attacks {name}"),
]
REFEREEING = [
    *("xp party 900", "dmg {name} 9", "dmg {name} 70", "heal {name} full", "loot bandit", "split", "xp"),
    *("spring arrow trap {name}", "call perception vs 15", "expose {name} arsenic", "time 10 minutes"),
    *("fall {name} feet=20", "place {name} {square}", "remove {name}", "end", "begin", "join party"),
    *("rest party", "map hide {name}", "map reveal {name}", "dismiss {name}", "add advanced ogre"),
    *("clear {name} all", "bestiary save Ambush", "set {name} {portrait}", "add two wolves"),
]
PLAYERS_LINES = (GEAR, DEEDS, DEEDS, SENTENCES, CAMPAIGN, QUESTIONS, GARBLED)
GMS_LINES = (MONSTERS, MONSTERS, MONSTERS, REFEREEING, DEEDS, GARBLED)
_NOT_PLAYS = ("Undo", "Rule", "Details", "Share", "Reveal")
# A line with this word in it is sent with a picture.
_PORTRAIT = "#portrait"


class Game:
    """Who types what next, and where. It often presses a button or picks a choice that came back."""

    def __init__(self, rules, seed, players_lines=PLAYERS_LINES, gms_lines=GMS_LINES, without=()):
        self.rules, self.book, self.pick = rules, load(rules), random.Random(f"{rules} {seed}")
        self.players_lines, self.gms_lines = players_lines, gms_lines
        left_out = ("config", "forget", "simulate", *without)
        self.commands = [each for each in DISPATCHER.commands.values() if each.name not in left_out]
        self.classes = dict(zip(PLAYERS, self.pick.sample([*CLASSES], 2), strict=True))
        self.classes["alice"] = self.pick.choice(["druid", "wizard", self.classes["alice"]])
        self.who, self.channel, self.choices, self.in_a_menu = GM, CHANNELS[0], [], False
        # The last line that was not a press.
        self.typed = ""
        # Who was at the table when it last answered.
        self.present = []
        self.up = ""

    def begin(self, play, server, numbers=NUMBERS, channels=CHANNELS):
        def say(who, *lines):
            for line in (f":as {who}", *lines):
                replies = play.terminal.enter(line)
                assert all(reply.ok for reply in replies), (line, replies)

        picture = io.BytesIO()
        Image.new("RGB", (8, 8), "teal").save(picture, "PNG")
        Path("face.png").write_bytes(picture.getvalue())
        play.seed(0)
        say("you", f":in {server}/table", f"!config rules={self.rules}")
        for player, name in PLAYERS.items():
            say(player, ":attach face.png", f"!new {name} human {self.classes[player]} 9", "!money +90000 gp")
            say(player, "!get potion of cure light wounds x3, wand of magic missile, scroll of web, longbow")
        say("bob", "!companion horse plain=yes")
        say("alice", "!companion Quillon like=wolf plain=yes", "!give party 50 gp")
        for channel in reversed(channels):
            say(GM, f":in {server}/{channel}", "!map 9x7", "!map wall E1 C6", "!map door E2")
            say(GM, "!map difficult F5-G6", "!add arrow trap", "!place arrow C5 hidden")
            say(GM, '!add bandit hp=60 gear="dagger, 12 gp"')
            for player, name in PLAYERS.items():
                say(player, f"!char {name}")
            say(GM, "!place bandit D5 zarnuth D4 ezra D3 quillon B3 horse A6")
        say(GM, "!begin", ":attach face.png", BRUTE.format(**numbers), "!add goblin x2 group hp=40")
        say(GM, "!place brute E4 goblins C2 H6", "!join party", "!next")

    def line(self, speakers=SPEAKERS):
        pick = self.pick
        if self.up:
            self.who, self.in_a_menu, self.up = self.up, True, ""
        if self.choices and self.who in speakers and pick.random() < (0.85 if self.in_a_menu else 0.4):
            return f":click {pick.choice(self.choices)}"
        self.who = pick.choice(speakers)
        if pick.random() < 0.2:
            self.channel = pick.choice([*CHANNELS, *CHANNELS[:1] * 3])
        own = self.classes.get(self.who)
        kinds = (CLASSES[own], CLASSES[own], *self.players_lines) if own else self.gms_lines
        self.typed = pick.choice(pick.choice(kinds)).format(**self._words())
        return pick.choice("!!/") + self.typed

    def _words(self):
        pick, book = self.pick, self.book
        move, command = pick.choice([*book.typed_moves]), pick.choice(self.commands)
        words = {kind: pick.choice(each) for kind, each in WORDS.items()}
        if self.present and pick.random() < 0.6:
            words["name"] = pick.choice(self.present).lower()
        return words | {
            "own": PLAYERS.get(self.who, "brute"),
            "move": move,
            "option": pick.choice([*book.moves[move].options.values(), ""]).replace("=", "=2"),
            "map_move": pick.choice([key for key in book.map.moves if key in book.moves]),
            "any_spell": pick.choice(sorted(shipped_section("spells"))),
            "condition": pick.choice([*book.conditions]),
            "square": square_name((pick.randrange(8), pick.randrange(7))),
            "command": command.name,
            "example": pick.choice(command.examples).replace("goblin", words["name"]),
            "scraps": " ".join(pick.choices(WORDS["scrap"], k=pick.randint(0, 3))),
            "portrait": _PORTRAIT,
        }

    def sit(self, play, server, channel=None):
        """Puts the terminal where the next line is to be typed."""
        play.terminal.enter(f":in {server}/{channel or self.channel}")
        play.terminal.enter(f":as {self.who}")

    def enter(self, play, line):
        """Enters a line, which may be refused but never breaks the bot."""
        if _PORTRAIT in line:
            play.terminal.enter(":attach face.png")
        said = play.enter(line)
        assert BROKE not in said.text + said.private, line
        self.choices = [label for label in said.choices if label not in _NOT_PLAYS]
        self.in_a_menu = any(button.menu for reply in said.replies for button in reply.buttons)
        self.present = said.order
        if said.turn and any(reply.new_turn for reply in said.replies):
            # A turn's ping is a menu too, for whoever is up.
            self.up = next((user for user, name in PLAYERS.items() if name == said.turn), GM)
        return said

    def play_on(self, play, lines, speakers=SPEAKERS):
        for _ in range(lines):
            line = self.line(speakers)
            self.sit(play, "home")
            self.enter(play, line)
