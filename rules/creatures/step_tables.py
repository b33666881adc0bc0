"""The row of a step table that a number reaches."""

from bisect import bisect_right

from rules.book.book import Book
from rules.book.schema.records import StepTable
from rules.budget import spend
from rules.state.sheet import from_medium
from rules.values.sums import Sum


def row_at(book: Book, table: StepTable, at: int) -> Sum:
    """Returns the row of the highest step that the number, or the size in steps from Medium, reaches."""
    steps, rows, _ = book.remembered(id(table), _in_order, table)
    return rows[bisect_right(steps, at)]


def _in_order(_: Book, table: StepTable) -> tuple[list[int], list[Sum], StepTable]:
    """Returns the steps and their rows. The table is kept with them, so that nothing else takes its id."""
    spend(len(table.steps))
    rows = {from_medium(step) if table.by == "size" else int(step): row for step, row in table.steps.items()}
    steps = sorted(rows)
    return steps, [table.otherwise, *(rows[step] for step in steps)], table
