"""The check that nothing in a Book leads back to itself, or rests on too many others."""

from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter

from grammar.errors import Refusal
from rules.book.book import Book
from rules.book.schema.actions import Outcome
from rules.book.schema.moves import Move
from rules.values.sums import Sum

CHAIN_LENGTH = 12
# How many parts one stat may unfold into, so that no formula takes long to work out.
_UNFOLDED = 400


class Cycle(Refusal):
    """Entries rest on one another in a circle, or too deeply."""

    def __init__(self, message: str, keys: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.keys = tuple(keys)


def check_cycles(book: Book, changed: set[str]) -> None:
    """Refuses a circle among the entries of these sections."""
    if not changed.isdisjoint(("stats", "skills", "tables", "conditions")):
        _no_cycles_of_sums(book)
        leads_to = {key: [*c.implies, *filter(None, [c.escalates])] for key, c in book.conditions.items()}
        _no_cycle("conditions", leads_to)
    if "moves" in changed:
        _no_cycle("moves", {key: [*filter(None, _next_moves(move))] for key, move in book.moves.items()})


def _next_moves(move: Move) -> list[str]:
    return [row.then for row in outcome_rows(move)] + [each.then for each in move.modifiers.values()]


def _no_cycles_of_sums(book: Book) -> None:
    uses = {key: [*stats_read(stat.formula), *stat.best, *stat.fallback] for key, stat in book.stats.items()}
    for key, skill in book.skills.items():
        uses[key] += stats_read(skill.synergy)
    for key, table in book.tables.items():
        uses[key] = [
            table.by,
            *{n for step in (*table.steps.values(), table.otherwise) for n in stats_read(step)},
        ]
    for key, found in book.tested.items():
        if found.when and _rests_on(found.when.stat, "conditions", uses):
            raise Refusal(f"conditions.{key}.when: it cannot test `conditions`. Give the other `implies`.")
    _no_cycle("stats", uses)


def _rests_on(name: str, other: str, uses: dict[str, list[str]]) -> bool:
    reached = {name}
    for _ in range(CHAIN_LENGTH):
        reached = reached.union(*(uses.get(each, ()) for each in reached))
    return other in reached


def stats_read(formula: Sum) -> list[str]:
    return [part.name for part in formula.parts if part.name]


def _no_cycle(where: str, leads_to: dict[str, list[str]]) -> None:
    try:
        order = list(TopologicalSorter({key: to for key, to in leads_to.items() if to}).static_order())
    except CycleError as error:
        raise Cycle(
            f"{where}.{error.args[1][0]}: a cycle, {' -> '.join(error.args[1])}. Break one of its links.",
            error.args[1],
        ) from None
    depth: dict[str, int] = {}
    size: dict[str, int] = {}
    for key in order:
        depth[key] = 1 + max((depth[other] for other in leads_to.get(key, ())), default=0)
        size[key] = 1 + sum(size[other] for other in leads_to.get(key, ()))
        if depth[key] > CHAIN_LENGTH or size[key] > _UNFOLDED:
            raise Cycle(f"{where}.{key}: it rests on too many others (at most {CHAIN_LENGTH} deep).", [key])


def outcome_rows(move: Move) -> Iterator[Outcome]:
    yield from move.outcomes
    for modifier in move.modifiers.values():
        yield from (modifier.changes and modifier.changes.outcomes) or ()
