"""`!simulate`: the table fought out many times in a side process, a slice of time at once."""

import contextvars
import time
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from cachetools import TTLCache

from bot.binding.binder import Binder
from bot.commands.declaration import command
from bot.commands.rules_and_odds.difficulty import may_use_secrets, sides, tell_who_may_know
from bot.commands.rules_and_odds.rulesets import chosen_rules
from bot.context.command import Slot
from bot.context.context import Context
from bot.context.randomness import SeededDice
from bot.replies.simulations import report, unplayed_by, wins
from grammar.errors import Refusal
from rules.auto.appraisal import Appraiser, is_down
from rules.auto.simulation import Ending, fight_out
from rules.auto.turn import by_the_policy
from rules.book.book import Book
from rules.book.dc_table import Cells, with_dcs
from rules.creatures.defenses import as_it_stands
from rules.creatures.knowledge import is_listed, without_secret_zones
from rules.fight.roster import remove
from rules.names import listed
from rules.offload import in_side_process
from rules.rulesets import load
from rules.scene import Scene
from rules.state.encounter import Encounter, Rules

USUAL_FIGHTS, MOST_FIGHTS = 200, 2000
# Seconds: for one simulation, for one job of it, and for all of a server's within a span of minutes.
SECONDS, SLICE, SERVER_SECONDS, MINUTES = 15, 2, 120, 10
# The seconds that recent simulations took, by server and request. A restart forgets them.
SIMULATED: TTLCache[tuple[str, str], float] = TTLCache(100_000, MINUTES * 60)


class _Variant(NamedTuple):
    """All that a side process needs to load a book."""

    rules: Rules
    house: str
    dcs: Cells

    @property
    def book(self) -> Book:
        book = load(self.rules.name, self.rules.add_ons, self.rules.settings, self.house)
        return with_dcs(book, self.dcs) if self.dcs and book.names_its_dcs else book


class _Trial(NamedTuple):
    encounter: Encounter
    variants: tuple[_Variant, ...]
    seed: str


@lru_cache(4)
def _appraiser(seed: str, variant: int) -> Appraiser:
    """Keeps what one slice has worked out for the next."""
    return Appraiser()


def _fight_a_slice(trial: _Trial, numbers: range, left: float) -> tuple[list[list[Ending]], float]:
    """Returns the endings of the first of these fights under each variant, and the seconds that they took."""
    books = [variant.book for variant in trial.variants]
    began = time.monotonic()
    fought: list[list[Ending]] = []

    def fight(number: int, at: int) -> Ending | None:
        # Each variant starts from the same dice, so that the rules make more of the difference.
        scene = Scene(books[at], trial.encounter, SeededDice(f"{trial.seed} {number}"))
        choose = by_the_policy(_appraiser(trial.seed, at))
        return fight_out(scene, choose, choose, lambda: time.monotonic() - began < left)

    for number in numbers:
        # Time limits this work. An empty context frees it from the command's budget of steps.
        endings = [contextvars.Context().run(fight, number, at) for at in range(len(books))]
        if all(endings):
            fought.append(list(filter(None, endings)))
        if time.monotonic() - began >= min(SLICE, left):
            break
    return fought, time.monotonic() - began


def _fought(context: Context, trial: _Trial, count: int) -> list[list[Ending]]:
    own = context.server, trial.seed
    others = sum(seconds for key, seconds in SIMULATED.items() if key[0] == context.server and key != own)
    if others >= SERVER_SECONDS:
        raise Refusal(
            f"That is past the limit of {SERVER_SECONDS} seconds of simulating in {MINUTES} minutes, "
            "for one server. Try again in a few minutes."
        )
    fought: list[list[Ending]] = []
    spent = 0.0
    while len(fought) < count and spent < SECONDS:
        progress = f"Simulating: {len(fought)} of {count} fights…" if spent else ""
        more, seconds = in_side_process(
            _fight_a_slice, trial, range(len(fought), count), SECONDS - spent, progress=progress
        )
        fought += more
        SIMULATED[own] = spent = spent + seconds
    if not fought:
        raise Refusal(f"No fight ended within the limit of {SECONDS} seconds. Try it with fewer creatures.")
    return fought


def _count(binder: Binder) -> int:
    for at, item in binder.left():
        if item.text.lstrip("+-").replace(",", "").isdecimal():
            binder.take(at)
            binder.flag("times", "fights")
            if not 1 <= (count := int(item.text.replace(",", "")[:9])) <= MOST_FIGHTS:
                raise Refusal(f"A simulation takes 1 to {MOST_FIGHTS:,} fights.")
            return count
    return USUAL_FIGHTS


@command(
    "simulate",
    "[N] [RULES] [+ADDON…] [SETTING=on|off]",
    ("simulate 20", "simulate 20 +fumbles"),
    slots=(
        Slot("fights", f"How many, if not {USUAL_FIGHTS}", kind="number", within=(1, MOST_FIGHTS)),
        Slot("beside", "Other rules to set beside these, such as +fumbles", choices="ruleset"),
    ),
    private=True,
    unsuggested=True,
    group="referee",
)
def simulate(context: Context) -> None:
    """Fights the table as it stands 200 times, with both sides on `!auto`, and gives the party's chance.

    It changes nothing. Rules that are named, as `!rules` takes them, are set beside the channel's. Where
    monsters are hidden it is the GM's alone.
    """
    binder, (party, foes) = Binder(context.text), sides(context)
    count, chosen, context.reply.comment = _count(binder), [context.rules], binder.comment
    if any(binder.left()):
        chosen.append(chosen_rules(context, binder, context.rules))
        if chosen[0] == chosen[1]:
            raise Refusal("This channel plays those rules already. Name others to set beside them.")
    fighters = [each for each in (*party, *foes) if not each.is_object]
    if unknown := [each.name for each in fighters if None in (each.max_hp, as_it_stands(each, "ac"))]:
        whose = listed(unknown, "and")
        raise Refusal(f"That needs the hit points and AC of {whose}, as in `!set NAME hp=20 ac=15`.")
    if all(map(is_down, party)) or all(each.is_object for each in foes):
        raise Refusal("That needs a creature on its feet on each side.")
    houses = [context.store.servers.house_text(context.server, r.house) if r.house else "" for r in chosen]
    variants = tuple(_Variant(*each, context.config.dcs) for each in zip(chosen, houses, strict=True))
    names = _names(variants)
    # The log's last row tells apart the commands of one message.
    last = max((row.id for row in islice(context.store.log.latest(context.place.channel), 1)), default=0)
    trial = _Trial(_table(context), variants, f"{context.request.id} {last}")
    endings = list(zip(*_fought(context, trial, count), strict=True))
    result, *lines = report(dict(zip(names, endings, strict=True)), count)
    unplaced = [each.name for each in fighters if not (each.combatant.square or each.combatant.unrevealed)]
    if context.encounter.grid and unplaced:
        lines.append(f"Not on the map, so at no distance from anyone: {listed(unplaced, 'and')}")
    tell_who_may_know(context, "Simulation", result, [*lines, *unplayed_by(fighters)])
    context.reply.chance = wins(endings[0])


def _table(context: Context) -> Encounter:
    """Returns the table without the secret traps, squares and zones that the answer must not give away."""
    table = context.scene.copy()
    for each in table.encounter.combatants:
        if may_use_secrets(context, each):
            continue
        if is_listed(each):
            effects = without_secret_zones(each).effects
            table.edit(each.id, effects=effects, square=None if each.unrevealed else each.square)
        else:
            remove(table, each.id)
    return table.encounter


def _names(variants: tuple[_Variant, ...]) -> list[str]:
    """Returns each variant's name, with the settings in which it differs from the first."""
    first, *others = (each.book.name for each in variants)
    for at, variant in enumerate(variants[1:]):
        changed = sorted({*variant.rules.settings} - {*variants[0].rules.settings})
        others[at] += "".join(f", {key}={'on' if on else 'off'}" for key, on in changed)
        others[at] += ", as named" if others[at] == first else ""
    return [first, *others]
