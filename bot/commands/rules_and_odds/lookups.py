"""Looking up rules. Look-ups change nothing, so here a near name is good enough."""

import re

from msgspec.structs import replace

from bot.commands.declaration import command
from bot.context.channel_rules import shipped_books
from bot.context.command import Slot
from bot.context.context import Context
from bot.lookup.index import Page, index_of
from bot.lookup.relations import author_of, related
from bot.replies import entries, moves
from bot.store.entries import StoredButton
from grammar.errors import Refusal
from rules.book.catalog import name_words
from rules.book.item_names import read_item
from rules.book.shipped import add_ons, rulesets, shipped
from rules.names import listed, squash

_SEE_ALSO = 3
_NO_RULE = "Where there is none, the GM picks a skill and a DC, as in `!check acrobatics vs 15`."
_PART = re.compile(r"(.+) (options|in full)", re.IGNORECASE)


def _button(label: str, line: str, menu: str = "", description: str = "") -> StoredButton:
    return StoredButton(label, line, presses="any", menu=menu, description=description)


def _opening(context: Context, page: Page, label: str = "") -> StoredButton:
    """Returns a button for the page. It says the kind where the name alone would open another."""
    first = index_of(context.book).named(page.key)[:1] == [page]
    return _button(label or page.name, f"rule {page.key}" if first else f"rule {page.key} {page.kind}")


def _title(context: Context, page: Page) -> str:
    """Returns the page's name and its book. That of an inherited rule says whose rule it is."""
    book, author = context.book, author_of(context.book, context.rules, page)
    if author and not book.name.startswith(author):
        whose = f"{author}'" if author.endswith("s") else f"{author}'s"
        return f"{page.name} · {whose} rule, in {book.name}"
    return f"{page.name} · {book.name}"


def _show(context: Context, page: Page, others: list[Page], part: str = "") -> None:
    """Shows a page, or that part of a move's, with buttons for its other parts and for the other pages."""
    book, buttons = context.book, context.reply.buttons
    context.reply.title = _title(context, page)
    if page.kind == "move":
        _show_move(context, page.key, part)
    else:
        context.say(*index_of(book).lines(page))
    if page.kind == "skill":
        buttons += [
            _button(move.name, f"rule {key} move", "Open a use", entries.summary(move.text))
            for key, move in entries.uses_of(book, page.key).items()
        ]
        buttons.append(_button("Roll it", f"check {page.key}"))
    # A skill with no uses adds nothing to the move of the same name.
    others = [each for each in others if each.kind != "skill" or entries.uses_of(book, each.key)]
    for other in list(dict.fromkeys((*others, *related(index_of(book), page))))[:_SEE_ALSO]:
        kind = "feat" if other.kind == "ability" and book.abilities[other.key].feat else other.kind
        same = squash(other.name) == squash(page.name)
        buttons.append(_opening(context, other, f"{other.name} ({kind})" if same else ""))


def _show_move(context: Context, key: str, part: str) -> None:
    book, buttons = context.book, context.reply.buttons
    brief, whole = moves.brief_lines(book, key), moves.rule_lines(book, key)
    options = moves.options_lines(book, key)
    context.say(*{"": brief, "in full": whole, "options": options or ["It has no options."]}[part])
    # A plain check or save waits for the name of what to roll.
    if not any(part.name == "chosen" for part in book.moves[key].roll.parts):
        buttons.append(replace(_button("Play it", f"play {key}"), primary=True))
    if options and part != "options":
        buttons.append(_button("Options", f"rule {key} move options"))
    if part == "options" or (not part and not set(whole) <= set(brief)):
        buttons.append(_button("In full", f"rule {key} move in full"))


def _elsewhere(context: Context, typed: str) -> bool:
    """Names the other rulesets that have an entry of this name, and tells whether there are any."""
    added, base = [f"+{key}" for key in add_ons()], context.rules.name
    books = shipped_books((*rulesets(), "".join(added)), base)
    # Most words are in no add-on, which one book with them all can tell.
    if index_of(books.pop("".join(added))).named(typed):
        books |= shipped_books(added, base)
    found = {key: pages for key, book in books.items() if (pages := index_of(book).named(typed))}
    if found:
        key, pages = next(iter(found.items()))
        context.reply.title = f"{pages[0].name} is not in {context.book.name}"
        names = listed((shipped()[each.removeprefix("+")]["name"] for each in found), "and")
        context.say(f"It is in {names}. `!rules {key}` switches this channel.")
    return bool(found)


def _as_an_add_on(context: Context, typed: str) -> bool:
    """Says what the add-on of this name does, and tells whether there is one."""
    key = next((key for key in add_ons() if squash(key) == squash(typed)), "")
    if key:
        context.reply.title = f"{shipped()[key]['name']} · an add-on"
        on = key in context.rules.add_ons
        context.say(shipped()[key]["text"], "It is on here." if on else f"`!rules +{key}` switches it on.")
    return bool(key)


def _names_an_item(context: Context, typed: str, answered: bool) -> bool:
    """Tells whether `!item` is the answer. `throwing a dagger` may be a question, where a rule fits it."""
    book, words = context.book, name_words(typed)
    piece = read_item(book, typed)
    if piece.item.text and not piece.make.unplayed:
        return not (answered and piece.make.qualities and not piece.make.masterwork)
    return bool(book.items.named(words) or (not answered and book.qualities.named(words)))


def _look_up(context: Context, kinds: tuple[str, ...] = ()) -> None:
    """Answers what was typed. Of several pages with that name, one of these kinds comes first."""
    shelf, typed, part = index_of(context.book), " ".join(context.text[:200].split()), ""
    if (asked := _PART.fullmatch(typed)) and not shelf.named(typed) and shelf.answer(asked[1]).exact:
        typed, part = asked[1], asked[2].lower()
    pages, sure, exact, likely = shelf.answer(typed)
    if not exact and _as_an_add_on(context, typed):
        return None
    if not exact and _names_an_item(context, typed, sure or likely):
        return context.dispatcher.run(context, context.dispatcher.commands["item"], typed)
    if exact and kinds:
        pages = sorted(pages, key=lambda page: page.kind not in kinds)
    # An everyday word for a rule here, such as `shove`, is answered though another book has it as a name.
    if sure and (exact or pages[0] in shelf.described(typed)):
        return _show(context, pages[0], pages[1:], part)
    if context.request.kind == "mention" and not sure:
        # The question may be about the bot, and not the game.
        context.footnotes.append("For the bot itself, see `!help`.")
    if not _elsewhere(context, typed):
        if sure:
            return _show(context, pages[0], pages[1:])
        if likely:
            context.reply.mark = "A best guess: "
            context.say("I am not sure of this. If neither it nor a button fits, the book may have no rule.")
            return _show(context, pages[0], pages[1:])
        if not pages:
            raise Refusal(
                f"Nothing in {context.book.name} fits `{typed[:40]}`, so it may have no rule for that. "
                f"Try other words. {_NO_RULE}"
            )
        context.reply.title = f"Not sure which rule that is · {context.book.name}"
    nearest = list({page.name: page for page in reversed(pages)}.values())
    nearest = sorted(nearest, key=pages.index)[:_SEE_ALSO]
    if nearest:
        context.say("The nearest:", *(f"• {page.name}: {shelf.summary(page)}" for page in nearest))
        context.say(f"If none fits, the book may have no rule for it. {_NO_RULE}")
    context.reply.buttons += [_opening(context, page) for page in nearest]
    return None


@command(
    "skill",
    "[NAME]",
    ("skill might", "skill trip"),
    aliases=("skills",),
    slots=(Slot("name", "A skill, or one of its uses", choices="skill"),),
    private=True,
)
def skill(context: Context) -> None:
    """Lists a skill's uses, or shows one."""
    if context.text:
        return _look_up(context, ("move", "skill"))
    book = context.book
    context.reply.title = f"Skills · {book.name}"
    for key, found in book.skills.items():
        if uses := [move.name for move in entries.uses_of(book, key).values()]:
            context.say(f"{found.name}: {', '.join(uses)}")
            context.reply.buttons.append(_button(found.name, f"rule {key} skill", "Open a skill"))
    return context.say("`!skill NAME` shows a skill or a use.")


@command(
    "rule",
    "WORDS",
    ("rule prone", "rule catch a falling creature"),
    slots=(Slot("words", "A name, or what it is about", True, "entry"),),
    private=True,
)
def rule(context: Context) -> None:
    """Finds a move, condition, feat, spell or other entry, by name or by a question in your own words.

    Where it is not sure, it offers the nearest three. `!rule trip options` lists a move's options.
    """
    if context.text.strip() in ("", "feat"):
        raise Refusal("Look up what? It looks like `!rule prone` or `!rule catch a falling creature`.")
    _look_up(context)
