"""Which command, move or alias a line names."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from bot.binding import bestiary_names
from bot.binding.abilities import ability_begun, owners
from bot.binding.checks import named_alone
from bot.binding.combatants import present
from bot.binding.mentions import with_characters
from bot.binding.other_bots_syntax import ADVICE
from bot.binding.plays import DRINK
from bot.binding.refusals import Ambiguous, Stranger
from bot.binding.skill_uses import about_a_skill
from bot.context.command import Command, Match
from bot.context.context import Context
from bot.pipeline import rewording
from bot.pipeline.other_books import books_with_mechanism, books_with_move
from bot.pipeline.other_bots import is_another_bots
from grammar.command import Unreadable, check_command_length, leading_words
from grammar.errors import Refusal
from rules.book.book import Book
from rules.names import any_begins, counted, listed, longest, slips, squash
from rules.rulesets import load
from rules.scene.check import Forbidden

# A shorter word is too easily one slip from ours, and too likely another bot's.
_SLIP_LENGTH = 4
_MOVE = "move "
# The commands that a sentence such as `I trip the ogre` may run.
_DEEDS = (
    *("move", "attack", "fullattack", "check", "save", "use", "cast"),
    *("drink", "roll", "aid", "parry", "heal", "delay", "ready"),
)


class Dispatcher:
    def __init__(self, declared: Sequence[Command]) -> None:
        self.commands = {command.name: command for command in declared if not command.button_only}
        self.spellings = {
            squash(name): c.name for c in self.commands.values() for name in (*c.aliases, c.name)
        }
        self._for_buttons = {command.name: command for command in declared if command.button_only}
        self._names = lru_cache(maxsize=64)(self._names_in)

    def _names_in(self, book: Book, base: str) -> dict[str, str]:
        """Returns what each spelling runs.

        A command outranks a shipped move, and a house move outranks a command.
        """
        offered = ("", *book.mechanisms)
        commands = {
            name: key for name, key in self.spellings.items() if self.commands[key].mechanism in offered
        }
        moves = {name: _MOVE + key for name, key in book.move_names.items()}
        shipped = load(base).move_names.keys() - book.claimed("moves", book.moves)
        return moves | commands | {name: move for name, move in moves.items() if name not in shipped}

    def match(self, context: Context, line: str) -> Match | None:
        """Returns the command or move that the line begins with. A move comes as the command `move`."""
        return self._named(context, line) or self._stat(context, line, in_prose=False)

    def _stat(self, context: Context, line: str, in_prose: bool) -> Match | None:
        """Returns a skill or a save alone as `check` or `save`."""
        name = named_alone(context, line, in_prose)
        return Match(self.commands[name], line) if name else None

    def _named(self, context: Context, line: str) -> Match | None:
        heading = leading_words(line)
        if context.request.kind == "button" and heading.words and heading.words[0] in self._for_buttons:
            return Match(self._for_buttons[heading.words[0]], line[heading.ends[0] :])
        # A single letter is not joined to the next word, or `!s teal` would be a Steal.
        is_a_letter = heading.words and re.fullmatch(r"[^\dgG]", heading.words[0])
        words = heading.words[:1] if is_a_letter else heading.words
        name, count = longest(words, self._names(context.book, context.rules.name))
        if not count:
            return self._ability(context, heading.words, line)
        if _is_house_name(context, "stats", words, count) and named_alone(context, line, in_prose=False):
            return None
        # `clear mind` is an ability of whoever has it, and so is a house file's `mount`.
        beaten = count - 1 if _is_house_name(context, "abilities", words, count) else count
        # A creature's own `cold ray` is in no book.
        may_be = name.startswith(_MOVE) or _begins_an_ability(context, words, beaten)
        if may_be and owners(context, words, beaten):
            return Match(self.commands["use"], line)
        if name == "use" and context.book.stat_names.get(squash("".join(words[:3]))) in context.book.skills:
            # `use magic device` is a skill.
            return None
        if name.startswith(_MOVE) and len(words) > count:
            # `escape artist` is a skill, and `sneak attack` an ability.
            book = context.book
            if book.stat_names.get(squash("".join(words[: count + 1]))) in book.skills:
                return None
            if (
                longest(words, book.ability_names)[1] > count
                and book.moves[name.removeprefix(_MOVE)].unlisted
            ):
                return self._ability(context, heading.words, line)
        if name.startswith(_MOVE) and self._casts(context, words, count):
            name, count = "cast", 1
        if name == _MOVE + DRINK and count > 1 and squash(words[0]) in ("drink", "apply"):
            name, count = "drink", 1
        rest = line[heading.ends[count - 1] :].strip()
        if name.startswith(_MOVE):
            return Match(self.commands["move"], rest, name.removeprefix(_MOVE))
        return Match(self.commands[name], rest)

    def _casts(self, context: Context, words: Sequence[str], count: int) -> bool:
        """Tells `cast spell turning` from the shipped move `cast spell`, whose name takes `count` words."""
        shipped = (
            count > 1
            and squash(words[0]) == "cast"
            and longest(words, load(context.rules.name).move_names)[1] == count
        )
        return shipped and longest(words[1:], context.book.spells.names)[1] >= count

    def _ability(self, context: Context, words: Sequence[str], line: str) -> Match | None:
        """Returns an ability's name alone as `use`: one that the speaker has, or a feat that is an attack."""
        key = longest(words, context.book.ability_names)[0]
        known = context.book.abilities.get(key)
        anyones = known and ((known.option and not known.classes) or (known.within and known.feat))
        return Match(self.commands["use"], line) if anyones or (words and owners(context, words)) else None

    def resolve(self, context: Context, line: str, in_prose: bool = False) -> Callable[[], None] | None:
        """Returns a call that runs the line, or None if it is not ours. Aliases apply only to typed lines."""
        heading = leading_words(line)
        if heading.words and context.request.kind in ("message", "mention"):
            alias = context.store.players.alias(context.server, context.speaker.id, heading.words[0])
            if alias:
                return partial(self._run_alias, context, alias, line[heading.ends[0] :])
        found = self._named(context, line)
        if found and context.request.kind == "message" and not _is_ours(context, found, line):
            return None
        # Nothing in a direct message is meant for another bot.
        shared = in_prose and not context.request.is_direct
        if not (found and found.move) and (meant := rewording.whole_line(context, line, shared)):
            found = self._named(context, meant)
        elif deed := self._deed(context, line, found):
            return partial(self._run_deed, context, deed, line, in_prose)
        elif in_prose and found and found.command.name == "i" and not rewording.is_for_initiative(line):
            return None
        found = found or self._loosely(context, line, shared)
        return found and partial(self._run_named, context, found, heading.words)

    def _run_named(self, context: Context, found: Match, words: Sequence[str]) -> None:
        """Runs a command. Its refusal says how to reach an ability whose name begins with the command's."""
        try:
            self.run(context, *found)
        except Refusal as refusal:
            plain = type(refusal) is Refusal and type(refusal.reason) is str
            if plain and found.command.name != "use" and (name := ability_begun(context, words)):
                raise Refusal(f"{refusal} The ability is `!use {name}`.") from None
            raise

    def _loosely(self, context: Context, line: str, in_prose: bool) -> Match | None:
        """Returns the command for a line that names none: another bot's syntax, a stat alone, or dice."""
        if meant := rewording.opening(context, line, in_prose):
            return self._named(context, meant)
        if rewording.is_a_roll(line):
            return Match(self.commands["roll"], line)
        return self._stat(context, line, in_prose)

    def _deed(self, context: Context, line: str, named: Match | None) -> Match | None:
        """Returns the play that a sentence such as `I trip the ogre` makes."""
        if named and (named.command.name != "i" or rewording.is_for_initiative(line)):
            return None
        if not (meant := rewording.action_in_sentence(context, line)):
            return None
        found = self._named(context, meant) or self._loosely(context, meant, in_prose=False)
        return found if found and found.command.name in _DEEDS else None

    def _run_deed(self, context: Context, deed: Match, line: str, in_prose: bool) -> None:
        """Runs a sentence's play. In prose, `I cast a glance` and `I steal the show` are only prose."""
        try:
            self.run(context, *deed)
        except Stranger as stranger:
            raise Unreadable(line) if in_prose else stranger from None
        except (Forbidden, Ambiguous):
            raise
        except Refusal as refusal:
            if rewording.mentions_someone(context, line):
                raise
            raise Unreadable(str(refusal)) from None
        new = (c for c in context.encounter.combatants if not context.before.find(c.id))
        if in_prose and any(not (c.owner or c.kind or c.name in line) for c in new):
            raise Unreadable(line)

    def run(self, context: Context, command: Command, text: str, move: str = "") -> None:
        """Checks who may use the command, and runs its handler on the text."""
        context.line = context.line or (
            f'{command.name} "{move}" {text}' if move else f"{command.name} {text}"
        )
        context.text, context.move = text, move
        if not any(slot.kind == "form" for slot in command.slots):
            check_command_length(text)
        if any(slot.choices in ("target", "targets") for slot in command.slots) or command.name == "i":
            context.text = with_characters(context, text)
        if command.who == "gm":
            context.require_gm(f"use `!{command.name}`")
        context.reply.ephemeral |= command.private
        command.run(context)

    def run_bare_dice(self, context: Context, line: str) -> None:
        """Rolls dice given alone, as in `[[2d6+3]]`, and raises Unreadable for anything else."""
        if not rewording.begins_with_dice(line):
            other = books_with_move(context, rewording.action_in_sentence(context, line) or line)
            raise Refusal(other) if other and rewording.mentions_someone(context, line) else Unreadable(line)
        self.run(context, self.commands["roll"], line)

    def _run_alias(self, context: Context, template: str, text: str) -> None:
        """Runs an alias. `$1` to `$9` and `$*` take the words typed after it, and the rest go on the end."""
        check_command_length(text)
        words = re.findall(r'"[^"]*"|\S+', text)
        needed = max(map(int, re.findall(r"\$([1-9])", template)), default=0)
        if len(words) < needed:
            raise Refusal(f"That alias needs {counted(needed, 'word')} after it: `!{template}`.")
        names = bestiary_names.visible_names(context) | present(context) if needed else {}
        for at in range(needed):
            # `goblin 2` is one word, while that leaves enough for the rest.
            count = longest(words[at : at + len(words) - needed + 1], names)[1] or 1
            words[at : at + count] = [" ".join(words[at : at + count])]
        rest = " ".join(words[needed:])
        line = re.sub(
            r"\$([1-9*])", lambda found: rest if found[1] == "*" else words[int(found[1]) - 1], template
        )
        if "$*" not in template:
            # The `#` in a channel's `<#id>` begins no comment.
            command, *comment = re.split(r"(?<!<)#", line, maxsplit=1)
            line = " #".join((f"{command} {rest}", *comment))
        if not (found := self.match(context, line)):
            raise Refusal(f"That alias stands for `!{template}`, which is no command in {context.book.name}.")
        self.run(context, *found)

    def unknown(self, context: Context, line: str, insist: bool) -> Refusal | None:
        """Returns the refusal for an unknown word if it is nearly ours. Other bots share the channel."""
        words, book = leading_words(line).words, context.book
        if words and (name := self.spellings.get(squash(words[0]))):
            if self.commands[name].claims:
                return None
            return Refusal(books_with_mechanism(context, name, self.commands[name].mechanism))
        if words and (advice := ADVICE.get(words[0].lower()) or books_with_move(context, line)):
            return Refusal(advice)
        if advice := about_a_skill(context, words):
            return Refusal(advice)
        if words and squash(words[0]) in book.move_names and not insist:
            # It is spelt rightly, and was left to another bot.
            return None
        suggested = (command for command in self.commands.values() if not command.unsuggested)
        ours = [*(name for c in suggested for name in (c.name, *c.aliases)), *book.typed_moves]
        ours = [name for name in ours if name not in book.moves or not book.moves[name].unsuggested]
        for count in range(1, min(len(words), 3) + 1):
            typed = " ".join(words[:count])
            if len(words[0]) >= _SLIP_LENGTH and (near := slips(typed, dict.fromkeys(ours))):
                return Refusal(
                    f"There is no `!{typed}`. Did you mean {listed(f'`!{name}`' for name in near[:3])}?"
                )
        return Refusal(f"There is no such command or move in {book.name}. Try `!help`.") if insist else None


def _is_house_name(context: Context, section: str, words: Sequence[str], count: int) -> bool:
    """Tells whether a house file's stat or ability outranks the command or move in the first `count` words.

    It never outranks one that has been released, so `!heal` and `!trip` keep their meaning.
    """
    spelling = squash("".join(words[:count]))
    claims = context.book.claims
    if longest(words, claims.get(section, {}))[1] < count or spelling in claims.get("moves", {}):
        return False
    from rules.book.house.migration.released_names import was_typed

    return not was_typed(spelling, (context.rules.name, *context.rules.add_ons))


def _is_ours(context: Context, found: Match, line: str) -> bool:
    claims, named = found.command.claims, line.removesuffix(found.text).replace("-", " ").split()
    if claims:
        return claims(context, found.text)
    return not is_another_bots(context, found.move, found.text, len(named))


def _begins_an_ability(context: Context, words: Sequence[str], count: int) -> bool:
    """Tells whether an ability's name is longer than `count` words, as `heat aura revelation` does."""
    begun = squash("".join(words[: count + 1]))
    return len(words) > count and any_begins(context.book.sorted_ability_names, begun)
