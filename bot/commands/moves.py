"""Maneuvers, skill uses, attacks, checks and saves."""

from collections.abc import Callable

from msgspec.structs import replace

from bot import casting, plays, recall
from bot.answer import end_turn_action
from bot.binder import Binder
from bot.commands.declaration import ACTOR, BONUS, TARGET, VERSUS, Slot, command
from bot.context import Context
from grammar.errors import Refusal
from rules import initiative
from rules.book.book import Book
from rules.check import Play
from rules.encounter import Combatant
from rules.names import listed, squash, suggestion
from rules.play import Record, interrupt, play, replay
from rules.prepare import prepare_all
from rules.sheet import ABILITIES
from rules.stats import find_stat
from rules.turns import acting

FAMILY = "Moves"
OPTIONS = Slot("options", "Circumstances, such as: cover nonlethal", choices="option")
_ATTACK = (
    Slot("target", TARGET.help, True, "target"),
    Slot("weapon", "Which of the sheet's weapons"),
    BONUS,
    OPTIONS,
    VERSUS,
    ACTOR,
)


def _bind_move(context: Context, binder: Binder) -> list[Play]:
    book = context.book
    key, count = binder.match(0, book.move_names)
    binder.take(0, count)
    if not (key := key or book.move_names.get("move", "")):
        typed = binder.phrase()
        wrong = (
            f"{book.name} has no move `{typed[:40]}`.{suggestion(typed, book.moves)}"
            if typed
            else "Which move?"
        )
        raise Refusal(f"{wrong} `!help moves` lists them.")
    if key in ("check", "opposed-check", "save"):
        return (_bind_save if key == "save" else _bind_check)(context, binder)
    actor = casting.actor(context, binder)
    takes_a_skill = any(part.name == "chosen" for part in book.moves[key].roll.parts)
    chosen = binder.name(checkable(book, actor)) if takes_a_skill else ""
    return [replace(plays.bind(context, key, binder, actor), chosen=chosen)]


def _bind_attack(context: Context, binder: Binder) -> list[Play]:
    return [plays.bind(context, "attack", binder)]


def _bind_full_attack(context: Context, binder: Binder) -> list[Play]:
    return [replace(plays.bind(context, "attack", binder), full=True)]


def checkable(book: Book, actor: Combatant | None = None) -> dict[str, str]:
    """Skills and abilities, and the fields of a skill that this sheet has."""
    fields = {
        squash(key): key
        for key in (actor.stats if actor else ())
        if key not in book.stats and find_stat(book, key)
    }
    return {
        name: key for name, key in book.stat_names.items() if key in book.skills or key in ABILITIES
    } | fields


def saves(book: Book) -> dict[str, str]:
    return {name: key for name, key in book.stat_names.items() if "saves" in book.stats[key].tags}


def _stat(binder: Binder, known: dict[str, str], example: str) -> str:
    """The first word or words, whole or as a prefix that fits only one."""
    for at, item in binder.left("word"):
        key, count = binder.match(at, known)
        found = {key} if count else {key for name, key in known.items() if name.startswith(squash(item.text))}
        if len(found) != 1:
            hint = (
                f" Did you mean {listed(sorted(found))}?"
                if found
                else suggestion(item.text, set(known.values()))
            )
            raise Refusal(f"Which is `{item.text[:40]}`?{hint} It looks like `!{example}`.")
        binder.take(at, count or 1)
        return found.pop()
    raise Refusal(f"Which one? It looks like `!{example}`.")


def _field(context: Context, binder: Binder) -> dict[str, str]:
    """Knowledge (arcana) can be rolled by a sheet that does not list it."""
    words = binder.run(0)[:2]
    taken = {"vs", "dc", "take", "force", *casting.present(context)}
    if len(words) < 2 or not words[1].isalpha() or squash(words[1]) in taken:
        return {}
    key = find_stat(context.book, " ".join(words))
    return {squash(key): key} if key and key not in context.book.stats else {}


def _bind_check(context: Context, binder: Binder) -> list[Play]:
    actor = casting.actor(context, binder)
    known = checkable(context.book, actor) | _field(context, binder)
    chosen = _stat(binder, known, "check stealth vs 15")
    aimed = any(binder.match(at, casting.present(context))[1] for at, _ in binder.left())
    opposed = binder.name(known) or (chosen if aimed else "")
    if opposed:
        binder.flag("against", *(() if any(binder.left("number")) else ("vs",)))
    bound = plays.bind(context, "opposed-check" if opposed else "check", binder, actor)
    return [replace(bound, chosen=chosen, opposed=opposed)]


def _bind_save(context: Context, binder: Binder) -> list[Play]:
    chosen = _stat(binder, saves(context.book), "save ref vs 15")
    named = casting.named_actor(context, binder)
    savers = [named] if named else []
    options = plays.bind_options(context, "save", binder)
    vs, force = binder.number("vs", "dc"), binder.flag("force")
    for at, item in binder.left("word", "quoted"):
        if not (found := casting.several(context, binder, at, bring=True)):
            raise casting.nobody(context, item.text)
        savers += found
    savers = savers or [casting.actor(context, binder)]
    if vs is not None and any(not saver.owner for saver in savers) and not any(s.owner for s in savers):
        context.require_gm("give `vs` against a monster")
    bound = plays.bind(context, "save", binder, savers[0])
    return [
        replace(bound, actor=id, chosen=chosen, options=options, vs=vs, force=force)
        for id in dict.fromkeys(s.id for s in savers)
    ]


# By command, so that odds bind a line just as a roll does.
BINDERS: dict[str, Callable[[Context, Binder], list[Play]]] = {
    "move": _bind_move,
    "attack": _bind_attack,
    "fullattack": _bind_full_attack,
    "check": _bind_check,
    "save": _bind_save,
}


def perform(context: Context, asked: list[Play], warn: bool = True) -> None:
    scene = context.scene
    # Every refusal comes before any die.
    if not context.book.moves[asked[0].move].any_time:
        casting.require_joined(context, scene.combatant(asked[0].actor))
    for each in asked[1:]:
        prepare_all(scene, each)
    for each in asked:
        if each.move == "initiative" and context.fight and scene.combatant(each.actor).initiative is None:
            initiative.join(scene, [each.actor], bonus=each.bonus, options=each.options)
            continue
        if provoking := _provoking(context, each):
            context.out.records += interrupt(scene, provoking, each)
        else:
            context.out.records.append(play(scene, each, warn=warn))
    if len(asked) > 1:
        context.out.title = f"{context.book.label(asked[0].chosen)} saves"
    if any(combatant.id == asked[0].actor for combatant in acting(context.encounter)):
        context.out.actions.append(end_turn_action())


def _provoking(context: Context, attack: Play) -> Record | None:
    """The maneuver just played, if this is the attack of opportunity that it provoked."""
    if "opportunity" not in attack.options:
        return None
    record = next((record for _, record in recall.recent(context)), None)
    if record is None or (record.play.actor, record.play.target) != (attack.target, attack.actor):
        return None
    move = context.book.moves.get(record.play.move)
    return record if move and move.provokes_unless and not record.play.overruled else None


@command(
    "move",
    FAMILY,
    "NAME [TARGET] [±N] [OPTION…] [vs N] [as NAME] [force]",
    ("trip goblin +3", "move grapple goblin one-hand-full", "bull rush goblin vs 14"),
    slots=(
        Slot("move", "A maneuver, skill use or action", True, "move"),
        TARGET,
        BONUS,
        OPTIONS,
        VERSUS,
        ACTOR,
    ),
)
def move(context: Context) -> None:
    """Plays any maneuver, skill use or action of the channel's rules.

    The word `move` can be left out. `!help moves` lists them, and `!rule trip` shows one with its options.
    """
    if not _answers_a_miss(context):
        perform(context, _bind_move(context, Binder(context.text)))


def _answers_a_miss(context: Context) -> bool:
    """Typed straight after a miss, a move such as Gambit does what its button does."""
    key, _ = Binder(context.text).match(0, context.book.move_names)
    if not key or context.book.moves[key].follows != "miss":
        return False
    row = next(context.store.log.changes(context.place.channel), None)
    for action in row.entry.actions if row else ():
        by = context.encounter.find(action.by)
        if action.line.startswith(f"instead {key} ") and by and context.controls(by):
            context.pressed, context.text = row, action.line.removeprefix("instead ")
            instead.run(context)
            return True
    return False


@command(
    "attack",
    FAMILY,
    "TARGET [WEAPON] [±N] [OPTION…]",
    ("attack goblin", "a goblin +1 flanking"),
    aliases=("a",),
    slots=_ATTACK,
)
def attack(context: Context) -> None:
    """Attacks once: hit, confirm a critical, damage."""
    perform(context, _bind_attack(context, Binder(context.text)))


@command(
    "fullattack", FAMILY, "TARGET [WEAPON] [±N] [OPTION…]", ("fa goblin",), aliases=("fa",), slots=_ATTACK
)
def full_attack(context: Context) -> None:
    """Makes every attack that the sheet has, until the target falls."""
    perform(context, _bind_full_attack(context, Binder(context.text)))


@command(
    "check",
    FAMILY,
    "SKILL [±N] [vs N], or SKILL TARGET [THEIR SKILL]",
    ("check stealth vs 15", "c str +2", "check stealth goblin perception"),
    aliases=("c",),
    slots=(
        Slot("skill", "A skill or an ability", True, "check"),
        BONUS,
        VERSUS,
        Slot("options", "take10, or a foe and its skill"),
        ACTOR,
    ),
)
def check(context: Context) -> None:
    """Rolls a skill or ability check, plain or opposed."""
    perform(context, _bind_check(context, Binder(context.text)))


@command(
    "save",
    FAMILY,
    "KIND [TARGET…] [±N] [vs N]",
    ("save ref vs 15", "s will party vs 12"),
    aliases=("s",),
    slots=(Slot("kind", "fort, ref or will", True, "save"), TARGET, BONUS, VERSUS),
)
def save(context: Context) -> None:
    """Rolls a saving throw, for you or for each one named."""
    perform(context, _bind_save(context, Binder(context.text)))


@command("instead", FAMILY, "MOVE TARGET as NAME", (), button_only=True)
def instead(context: Context) -> None:
    """Plays a move in place of a hit's damage, or turns a miss into a hit."""
    assert context.pressed
    record = context.pressed.entry.records[-1]
    [asked] = _bind_move(context, Binder(context.text))
    overruled = "no-damage" if context.book.moves[asked.move].follows == "hit" else "hits"
    said = len(context.scene.events)
    replay(context.scene, record, replace(record.play, overruled=(overruled,)))
    if overruled == "no-damage":
        del context.scene.events[said:]
    perform(context, [asked], warn=False)
    if overruled == "no-damage":
        context.say("That is in place of the hit's damage.")


@command("skip", FAMILY, "NAME", (), button_only=True)
def skip(context: Context) -> None:
    """Lets an attack of opportunity pass."""
    context.out.title = (
        f"{casting.one(context, Binder(context.text), 'skip goblin').name} lets the opening pass"
    )
