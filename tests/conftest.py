import gc
import json
import os
import shutil
import tempfile
from pathlib import Path

import pytest

from bot.store import Store
from bot.terminal.printing import as_json
from bot.terminal.session import Terminal
from tests.seeded import SeededDice


class Said:
    """One line's answer, as `legsweep play --json` gives it, with the replies behind it."""

    def __init__(self, replies, view):
        self.replies = replies
        self.__dict__.update(json.loads(as_json(replies, view)))

    def __getitem__(self, name):
        return next(c for c in self.combatants if c["name"].lower() == name.lower())

    def conditions(self, name):
        return set(self[name]["conditions"])

    def hp(self, name):
        return self[name]["hp"]

    @property
    def check(self):
        """The first check's total, against, success and amount."""
        return tuple(self.checks[0].values())

    @property
    def order(self):
        return [combatant["name"] for combatant in self.combatants]

    @property
    def buttons(self):
        return [button.label for reply in self.replies for button in reply.buttons]


class Session:
    def __init__(self, terminal):
        self.terminal = terminal

    def seed(self, seed):
        self.terminal.dice.fallback = SeededDice(seed)

    def enter(self, line):
        return Said(self.terminal.enter(line), self.terminal.view())

    def __call__(self, *lines):
        """Types lines that must all be accepted, and gives the last answer."""
        for at, line in enumerate(lines, 1):
            replies = self.terminal.enter(line)
            # Printing costs a tenth of a command, so it is left out where it would only be thrown away.
            if at < len(lines) and all(reply.ok and not (reply.file or reply.private) for reply in replies):
                continue
            said = Said(replies, self.terminal.view())
            assert said.ok, f"{line}: {said.text}{said.private}"
        return said

    def refused(self, line):
        """Types a line that must be refused and change nothing, and gives the reason."""
        before = self.terminal.view().encounter, list(self.terminal.dice.queue)
        said = self.enter(line)
        assert not said.ok, f"{line}: {said.text}"
        assert "went wrong on the bot's side" not in said.text + said.private
        assert (self.terminal.view().encounter, self.terminal.dice.queue) == before
        return said.text + said.private


def pytest_xdist_auto_num_workers():
    """One more than there are cores, as the tests of the real process spend much of their time waiting."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_finish():
    """Keeps the collector from going over every collected test again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def tmp_path(tmp_path_factory):
    """A test's own folder. To number its folder, pytest's fixture would list all the earlier ones."""
    return Path(tempfile.mkdtemp(dir=tmp_path_factory.getbasetemp()))


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "play.db"
    Store(path).close()
    return path


@pytest.fixture
def play(request, tmp_path, monkeypatch, empty_database):
    """The terminal table on a real database, in a folder of its own. Each test has its own steady dice."""
    monkeypatch.chdir(tmp_path)
    store = Store(shutil.copy(empty_database, tmp_path / "play.db"))
    store.db.execute("PRAGMA synchronous = OFF")
    session = Session(Terminal(store))
    session.seed(request.node.name)
    yield session
    store.close()
