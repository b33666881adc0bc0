import tomllib
from collections import Counter
from pathlib import Path

import pytest

from bot.lookup.index import index_of
from rules.book.shipped import everyday_words, rulesets
from rules.rulesets import load


def rows(name):
    """Each row is a ruleset, a question, and the entries that answer it. They are model-labelled."""
    return [line.split("\t") for line in (Path(__file__).parent / name).read_text("utf-8").splitlines()]


def shelf(rules):
    name, *add_ons = rules.split(" +")
    return index_of(load(name, tuple(add_ons)))


def verdict(rules, question, wanted):
    pages, sure, _, likely = shelf(rules).answer(question)
    found = [page.name.lower() in wanted.lower().split("|") for page in pages[:3]]
    return (
        ("answered" if (sure or likely) and found[0] else "offered") if any(found) else f"missed: {question}"
    )


def test_players_questions_find_their_rule():
    verdicts = Counter(verdict(*row) for row in rows("questions.tsv"))
    assert set(verdicts) <= {"answered", "offered"}
    assert verdicts["answered"] >= 50


def test_so_do_most_questions_that_the_everyday_words_were_not_written_for():
    verdicts = Counter(verdict(*row) for row in rows("unseen.tsv"))
    assert verdicts["answered"] >= 32
    assert verdicts["answered"] + verdicts["offered"] >= 38


@pytest.mark.parametrize(
    ("name", "opened"),
    [
        ("skill_uses.tsv", 95),
        ("skill_uses_unseen.tsv", 36),
        ("skill_uses_later.tsv", 32),
        ("skill_uses_last.tsv", 38),
    ],
)
def test_a_question_about_a_skill_use_opens_its_entry_or_offers_it(name, opened):
    verdicts = Counter(verdict(*row) for row in rows(name))
    assert set(verdicts) <= {"answered", "offered"}
    assert verdicts["answered"] >= opened


@pytest.mark.parametrize(
    "words", ["best pizza in town", "how to bake a cake", "the", "swing from the rafters"]
)
def test_what_no_rule_covers_is_never_answered_as_sure(words):
    assert not shelf("epic-path").answer(words).sure


def test_every_everyday_phrase_belongs_to_an_entry():
    keys = {page.key for rules in (*rulesets(), "core +acrobatics") for page in shelf(rules).pages}
    asked = tomllib.loads((Path(__file__).parents[3] / "scripts/asked.toml").read_text("utf-8"))
    assert {*everyday_words(), *asked} <= keys


def test_a_guess_is_opened_with_its_doubt_and_the_next_best(play):
    said = play("!rules core", "!rule would a jeweler pay much for this ruby")
    assert said.text.startswith("A best guess: Appraise an Item")
    assert "A best guess" in said.text
    assert "A best guess" not in play("!rule how high can I jump").text
