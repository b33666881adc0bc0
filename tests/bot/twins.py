"""Two tables that differ only in something hidden, played line by line side by side."""

import re

from msgspec.structs import replace

from bot.messages.request import Request
from tests.bot.games import CHANNELS, GM, PLAYERS

# A monster has the first sheet, and its twin one of the others.
PLAIN = "type=humanoid alignment=n hd=4"
FACTS = {
    "undead": "type=undead alignment=n hd=4",
    "ooze": "type=ooze alignment=n hd=4",
    "animal": "type=animal alignment=n hd=4",
    "ghost": f"{PLAIN} subtypes=incorporeal",
    "swarm": f"{PLAIN} subtypes=swarm",
    "evil": "type=humanoid alignment=ce hd=4",
    "good": "type=humanoid alignment=lg hd=4",
    "mighty": "type=humanoid alignment=n hd=19",
    "mindless": f"{PLAIN} int=none",
    "legless": f"{PLAIN} legs=0",
    "immune": f'{PLAIN} immune="fire, trip, prone, flanking, paralysis, fear, magic, critical hits"',
}


def seen_by_players(said, who):
    """Returns all of the replies that a player can see, the boards that pictures are drawn from included."""

    def unkeyed(buttons):
        return tuple(replace(button, key="") for button in buttons)

    def drawn(marks):
        # Marked lines are equal by their text alone.
        return tuple((mark, mark.section, mark.strong, mark.sign, mark.small) for mark in marks)

    return [
        replace(
            reply,
            marks=drawn(reply.marks),
            buttons=unkeyed(reply.buttons),
            tracker=reply.tracker
            and replace(
                reply.tracker, buttons=unkeyed(reply.tracker.buttons), marks=drawn(reply.tracker.marks)
            ),
            private=reply.private if reply.private and {*reply.private.readers} & {*PLAYERS} else None,
            # Each twin's log has its own times in it.
            file=reply.file and reply.file.data.partition(b'"log"')[0],
            checks=(),
            total=None,
            chance=None,
            spent=(),
            discreet=None,
        )
        for reply in said.replies
        if who != GM or not reply.ephemeral
    ]


def outcome(play, said):
    """Returns what happened, without the numbers that it happened by or the squares of the unrevealed."""
    creatures = [
        (
            (c.combatant.wounds, c.combatant.nonlethal, c.combatant.damaged),
            None if c.combatant.unrevealed else c.combatant.square,
            [(e.name, e.expiry) for e in c.effects],
        )
        for c in play.terminal.view().scene.creatures()
    ]
    rolls = play.terminal.dice.fallback.random.getstate()
    degrees = re.findall(
        "Critical (?:failure|success)|[Nn]o effect|not all of it|heals", said.text + said.private
    )
    return creatures, rolls, degrees, [(check["success"], check["amount"]) for check in said.checks]


def completions(play, server, who):
    """Returns what autocomplete offers a player, for each kind of option that reads the table."""
    play(f":in {server}/table", f":as {who}")
    terminal = play.terminal
    request = Request("completing", terminal.place, terminal.speaker, "slash", "")
    kinds = {"target", "targets", "ability", "spell", "weapon", "option"}
    return {kind: terminal.table.complete(request, kind, {}) for kind in kinds}


def in_both(play, game, servers, line, seed):
    """Enters a line at both tables, and checks that only a play's outcome tells them apart.

    Returns whether the outcomes agreed. If they did not, both plays are undone.
    """
    answers, outcomes, acted = [], [], []
    for server in servers:
        game.sit(play, server, CHANNELS[0])
        play.seed(seed)
        last = _last_change(play)
        answers.append(said := game.enter(play, line))
        outcomes.append(outcome(play, said))
        acted.append(_last_change(play) > last)
    where = (servers, game.who, game.typed, line)
    assert answers[0].ok == answers[1].ok or game.who == GM, where
    # `!effect` and `!dmg` spend nothing, so one that finds its target immune changes nothing.
    public_act = any(acted) or re.match(r"[!/](effect|dmg)", line)
    if outcomes[0] == outcomes[1] or not public_act:
        assert seen_by_players(answers[0], game.who) == seen_by_players(answers[1], game.who), where
        return True
    for server, changed in zip(servers, acted, strict=True):
        if changed:
            play(f":in {server}/table", ":as you", "!undo")
    game.choices = []
    return False


def _last_change(play):
    changes = play.terminal.table.store.log.changes(play.terminal.place.channel)
    return next(row.id for row in changes)
