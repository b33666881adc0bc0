"""Readers of stat blocks, character sheets and collections: one module a format."""

from rules.sheets.draft import Reading
from rules.sheets.formats import read_file, read_text

__all__ = ["Reading", "read_file", "read_text"]
