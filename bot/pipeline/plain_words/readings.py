"""The readings of a sentence, best first. It only reads: the table tries them."""

import re
from collections.abc import Iterator
from itertools import chain, takewhile

from bot.binding.refusals import Ambiguous
from bot.context.context import Context
from bot.lookup.index import index_of
from bot.pipeline import rewording
from bot.pipeline.plain_words.phrases import (
    Meaning,
    cued,
    done_by,
    kind,
    matches,
    only_looks,
    plain_forms,
    tidied,
    written,
)
from bot.pipeline.plain_words.slots import who
from bot.store.entries import StoredButton
from grammar.errors import Refusal
from rules.names import listed, sentence
from rules.state.encounter import PARTY

# Nobody says one thing at greater length, and some phrases take time by its square.
_LONGEST = 200
_WORDS_IN_A_SUBJECT = 4
# Past so many, a doubtful deed's own words are unlikely to be a command's.
_WORDS_IN_AN_OFFER = 3
_LABEL = 80
_LABELLED = re.compile(r"^([A-Z][a-z ]+): ")


def may_be_misread(line: str) -> bool:
    """Tells whether a command would take these words for a name or a comment, as in `add an owlbear`."""
    return len(line) <= _LONGEST and bool(kind("misread").match(line))


def readings(context: Context, line: str, in_prose: bool) -> list[Meaning]:
    """Returns what the line may mean. Prose, and one word that may be another bot's, get fewer guesses."""
    said, hash, comment = line.partition(" #")
    if not _may_be_a_sentence(context, said):
        return []
    text = tidied(said)
    direct = context.request.is_direct and text.count(" ") > 1
    if in_prose and not (direct or kind("in prose").match(text)):
        return []
    found = list(dict.fromkeys(_read(context, text, said)))
    if " " not in said and context.dispatcher.match(context, said) and text == said:
        return []
    if " " not in said and context.request.kind == "message" and not context.is_at_the_table:
        found = [each for each in found if each.lines == ("help",) or text != said]
    # A phrase that gives the line itself shows that it was a command, and no later reading is better.
    found = list(takewhile(lambda each: each.verbatim or each.lines[0].lower() != said.lower(), found))
    return [
        each._replace(lines=tuple(one + hash + comment for one in each.lines))
        for each in found
        if each.lines[0].lower() != said.lower() and (each.sure or not in_prose)
    ]


def is_a_command(context: Context, line: str) -> bool:
    """Tells whether the line names a command and has no sentence's words, so that its own refusal stands."""
    named = not kind("small word").search(line) and context.dispatcher.match(context, line)
    return bool(named) and tidied(line) == line


def _may_be_a_sentence(context: Context, line: str) -> bool:
    # `!!! what a hit` is chat.
    if line.startswith(("!", "?")):
        return False
    if len(line) > _LONGEST or context.request.attachments or kind("syntax").search(line):
        return False
    return not context.store.players.alias(context.server, context.speaker.id, line.partition(" ")[0])


def guesses(context: Context, said: str, in_prose: bool) -> Iterator[Meaning]:
    """Yields what single words point to, and look-ups, for a line that no phrase fits."""
    if in_prose or not _may_be_a_sentence(context, said):
        return
    text, called = tidied(said), context.request.kind == "mention"
    asks = " " in text and bool(kind("question").match(text) or said.endswith("?"))
    sentence = asks or bool(kind("first person").match(text) and (said[0] != "i" or said.count(" ") > 1))
    if not _is_worth_a_guess(context, said, sentence):
        return
    # One clause of `the goblins give up, end the fight` says what to do.
    if len(clauses := kind("between clauses").split(text)) > 1:
        read = (each for clause in reversed(clauses[-3:]) for each in _read(context, clause, said))
        yield from (r._replace(sure=r.sure and only_looks(r.lines[0])) for r in read if not r.verbatim)
    topics = list(matches(context, "topics", text))
    answer, look_up = index_of(context.book).answer(text), Meaning((f"rule {text}",))
    if sentence or called:
        yield from topics
    if asks and answer.sure and not kind("wondering").fullmatch(text):
        yield look_up
    yield from _cued(context, "cues", text)
    spoken = context.is_at_the_table and text.count(" ") > 1 and kind("small word").search(text)
    if answer.sure and (sentence or spoken or called):
        yield look_up
    if called or text.count(" ") > 1:
        yield from _cued(context, "hunches", text)
    yield from topics
    if asks or (sentence and not called):
        yield look_up
    if called and " " in text:
        yield Meaning(("help",))


def _is_worth_a_guess(context: Context, said: str, sentence: bool) -> bool:
    """Tells a line that nobody else will answer from a command, a slip in one, and another bot's."""
    named, called = context.dispatcher.match(context, said), context.request.kind == "mention"
    if named and (named.command.name != "i" or (said[0] == "i" and rewording.is_for_initiative(said))):
        return False
    if kind("another bot's").match(said) and not called:
        return False
    if sentence or said.count(" ") >= 3:
        return True
    ours = called or (" " in said and (context.is_at_the_table or kind("small word").search(said)))
    return bool(ours) and not context.dispatcher.unknown(context, said, insist=False)


def _cued(context: Context, table: str, text: str) -> Iterator[Meaning]:
    """Yields what the words point to. A question about the rules gets only what changes nothing."""
    wondering = kind("wondering").fullmatch(text)
    subject, deed = _subject_and_deed(context, f"I {wondering['deed']}" if wondering else text)
    # After a subject, `is` opens no question.
    deed = re.sub("^(?:is|are|has|does) ", "", deed) if subject else deed
    for guess in cued(context, table, deed, subject or "me"):
        if guess.sure or wondering or not kind("about the rules").match(text):
            yield guess


def with_guess(context: Context, line: str, refusal: Refusal) -> Refusal:
    """Returns the refusal of a sentence, with buttons for what its words point to."""
    if not _may_be_a_sentence(context, line) or is_a_command(context, line):
        return refusal
    found = chain(*(_cued(context, table, tidied(line)) for table in ("cues", "hunches")))
    guess = next((each for each in found if not each.sure), None)
    return offer(context, guess, refusal) if guess else refusal


def _read(context: Context, text: str, said: str) -> Iterator[Meaning]:
    yield from matches(context, "sentences", text)
    if how := kind("how to").fullmatch(text):
        yield from _how_to(context, how["deed"])
        return
    wondering = kind("wondering").fullmatch(text)
    asks = wondering or (said.rstrip().endswith("?") and not kind("request").search(said))
    for reading in _statement(context, f"I {wondering['deed']}" if wondering else text):
        if asks and reading.steps:
            return
        yield reading._replace(sure=False) if asks and not only_looks(reading.lines[0]) else reading


def _how_to(context: Context, deed: str) -> Iterator[Meaning]:
    """Yields the help for the command that would do it. A move has a page of the rules instead."""
    for reading in (*matches(context, "sentences", deed), *_statement(context, f"I {deed}")):
        if only_looks(reading.lines[0]):
            yield reading
            continue
        found = context.dispatcher.match(context, reading.lines[0])
        if found and found.command.name not in ("move", "check", "save", "use", "get", "take"):
            yield Meaning((f"help {found.command.name}",))


def _statement(context: Context, text: str) -> Iterator[Meaning]:
    subject, deed = _subject_and_deed(context, text)
    if not deed:
        yield Meaning((f"status {subject}",))
        return
    if two := kind("two deeds").fullmatch(deed):
        # In `go to the ogre and hit it`, `it` is the ogre.
        target = next(filter(None, (who(context, word) for word in reversed(two["deed1"].split()))), "it")
        deeds = two["deed1"], kind("pronoun").sub(lambda _: target, two["deed2"])
        first, second = (next(_deed(context, subject or "me", each), None) for each in deeds)
        if first and second and (second.sure or not second.verbatim):
            yield Meaning((first.lines[0], second.lines[0]), sure=False, steps=True)
    yield from _deed(context, subject, deed)


def _subject_and_deed(context: Context, text: str) -> tuple[str, str]:
    """Returns who does it, if the sentence says, and what is done, without `wants to` and the like."""
    words = kind("causing").sub("", text).split()
    for count in range(min(len(words), _WORDS_IN_A_SUBJECT), 0, -1):
        if subject := who(context, " ".join(words[:count]).rstrip(",:.").removesuffix("'s")):
            return subject, kind("intent").sub("", " ".join(words[count:]))
    return "", kind("intent").sub("", text) or text


def _deed(context: Context, subject: str, deed: str) -> Iterator[Meaning]:
    """Yields the phrases that fit, and then the deed as a command of its own."""
    verb, _, rest = deed.partition(" ")
    forms = [f"{each} {rest}".strip() for each in (plain_forms(verb) if subject or rest else [verb])]
    for form in forms:
        yield from matches(context, "deeds", form, subject or "me")
        # `I want to see the map` is asked of the bot.
        if subject in ("me", PARTY) and " " in form:
            yield from matches(context, "sentences", form)
    for form in forms:
        line = rewording.opening(context, form, in_prose=False) or form
        if rewording.is_a_roll(line):
            line = f"roll {line}"
        # `a` and `I` are words here, and not `!a` and `!i`.
        found = verb.lower() != "a" and context.dispatcher.match(context, line)
        if found and found.command.name != "i":
            # `I get angry` names a command too, and `I tripped the ogre` may only be telling.
            is_a_deed = found.command.name in written()["commands"] and not verb.endswith("ed")
            sure = (is_a_deed or (not subject and form == deed)) and not may_be_misread(line)
            if sure or rest.count(" ") < _WORDS_IN_AN_OFFER:
                yield Meaning((done_by(line, subject or "me"),), sure, verbatim=True)
            break
    for form in forms:
        yield from matches(context, "remarks", form, subject or "me")


def offer(context: Context, reading: Meaning, refusal: Refusal | None = None) -> Ambiguous:
    """Returns a refusal with a button for each line. It keeps the words of one that is given."""
    choices = [_LABELLED.split(line, maxsplit=1)[-2:] for line in reading.lines]
    typed = [f"`!{choice[-1]}`" for choice in choices]
    why = f"One at a time: {', then '.join(typed)}." if reading.steps else f"Did you mean {listed(typed)}?"
    group = "" if reading.steps else "which"
    buttons = tuple(
        StoredButton(
            sentence(choice[0]).partition(" #")[0][:_LABEL],
            choice[-1],
            user=context.speaker.id,
            group=group,
        )
        for choice in choices
    )
    return Ambiguous(refusal.reason if refusal else why, buttons)
