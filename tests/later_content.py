"""Content that a later release might ship, for tests of what it must leave alone."""

import tomllib
from contextlib import contextmanager
from unittest.mock import patch

from rules import rulesets
from rules.book import merging
from rules.book.merging import merge
from rules.book.shipped import shipped_ruleset


def forget_books():
    rulesets._built.cache_clear()
    merging._with_parents.cache_clear()


@contextmanager
def shipping(text):
    """Runs a block in which Core has this TOML too."""
    core = shipped_ruleset("core")
    forget_books()
    try:
        with patch.dict(core, merge(core, tomllib.loads(text))):
            yield
    finally:
        forget_books()
