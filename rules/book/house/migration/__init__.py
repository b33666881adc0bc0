"""House files of format 1, brought up to date. All that is known of earlier releases is in this package."""

from rules.book.house.migration import keys
from rules.book.house.migration.moved_refusals import with_moved_refusals
from rules.book.house.migration.notes import noted_texts
from rules.book.house.migration.released_names import FIRST_ADD_ON, later_amended, released_own_names
from rules.book.house.migration.taken_keys import with_moved_entries, with_moved_references
from rules.book.house.parsing import parsed
from rules.book.house.resolving import extended
from rules.book.house.stored_text import StoredFile
from rules.book.shipped import Raw


def migrated_files(stored: str, ruleset: str) -> list[StoredFile]:
    """Returns the files in a text that a release stored. One that names no parent extends `ruleset`."""
    files = []
    for text, amends in noted_texts(stored):
        written = parsed(text)
        extends = extended(written)
        files.append(_migrated(text, written | {"extends": extends}, extends or ruleset, amends))
    return files


def migrated_upload(text: str, written: Raw, extends: str, parent: Raw) -> StoredFile:
    """Returns a file of format 1 that is installed now, and so changes whatever its `parent` has now."""
    keys.refuse_idle_lengths(written)
    return _migrated(text, written, extends, later_amended(written, extends, parent))


def _migrated(text: str, written: Raw, extends: str, amends: frozenset[str] | None) -> StoredFile:
    written = with_moved_entries(written)
    own = released_own_names(written, extends, (), amends)
    beside = released_own_names(written, extends, (FIRST_ADD_ON,), amends)
    own_beside = {FIRST_ADD_ON: beside} if beside != own else {}
    tables, struck = with_moved_refusals(written, extends)
    return StoredFile(
        text, with_moved_references(keys.in_todays_keys(tables, own.paths)), own, own_beside, struck
    )
