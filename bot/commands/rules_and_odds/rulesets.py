"""Which rules a channel plays."""

from collections.abc import Mapping
from itertools import takewhile

from msgspec.structs import replace

from bot.binding.binder import Binder, yes_or_no
from bot.binding.other_bots_syntax import BOOK_NAMES
from bot.commands.declaration import command
from bot.commands.rules_and_odds import house_files
from bot.commands.rules_and_odds.combining import played, with_files
from bot.commands.rules_and_odds.house_upload import read_house
from bot.context.channel_rules import book_for
from bot.context.command import Slot
from bot.context.context import Context
from grammar.errors import Refusal
from rules.book.shipped import add_ons, rulesets, shipped
from rules.names import listed, longest, squash, suggestion
from rules.state.encounter import Rules


def available(context: Context) -> dict[str, Rules]:
    return {name: Rules(name) for name in rulesets()} | context.store.servers.house_rules(context.server)


def book_names(context: Context) -> dict[str, str]:
    """Returns each book's key by every squashed spelling."""
    titles = {squash(shipped()[key]["name"]): key for key in rulesets()}
    return BOOK_NAMES | {squash(name): name for name in available(context)} | titles


def _choices(context: Context) -> list[str]:
    return [*available(context), *(f"+{name}" for name in add_ons())]


def _sign(binder: Binder, at: int) -> str:
    item = binder.at(at)
    return item.text[0] if item and item.kind == "word" and item.text[0] in "+-" else ""


def _signed_name(binder: Binder, at: int, known: Mapping[str, str]) -> tuple[str, int]:
    """Returns the longest known name that begins here, perhaps after a sign, and how many items it takes."""
    item = binder.at(at)
    if not item or not _sign(binder, at):
        return binder.match(at, known)
    return longest([item.text, *takewhile(lambda word: word[0] != "-", binder.run(at + 1))], known)


def _with_layers(context: Context, binder: Binder, rules: Rules) -> Rules:
    """Returns the rules with each add-on and house file that is named put on or, after a minus, taken off."""
    if not any(binder.left("word", "quoted")):
        return rules
    on_file = {squash(name): each for name, each in context.store.servers.house_rules(context.server).items()}
    before = {squash(file.name): file for file in played(context, rules)}
    files, extras = dict(before), {squash(name): name for name in add_ons()}
    known = {key: key for key in (*extras, *on_file, *files)}
    known |= {squash(shipped()[name]["name"]): key for key, name in extras.items()} | known
    chosen = set(rules.add_ons)
    for at, _ in binder.left("word", "quoted"):
        key, count = _signed_name(binder, at, known)
        if count and _sign(binder, at) == "-":
            files.pop(key, None)
            chosen.discard(extras.get(key, ""))
        elif key in on_file:
            files[key] = played(context, on_file[key])[0]
        elif key in extras:
            chosen.add(extras[key])
        binder.take(at, count)
    rules = replace(rules, add_ons=tuple(sorted(chosen)))
    if list(files.items()) == list(before.items()):
        return rules
    return with_files(context, rules, [*files.values()])


def chosen_rules(context: Context, binder: Binder, rules: Rules) -> Rules:
    """Returns the rules with `[NAME] [+ADDON…] [+FILE…] [SETTING=on|off]` applied. A name starts afresh."""
    books = available(context)
    spellings = book_names(context)
    signed = {*spellings, *map(squash, add_ons())}
    at = 0
    while at < len(binder.items):
        name, count = binder.match(at, spellings)
        if _sign(binder, at):
            at += _signed_name(binder, at, {key: key for key in signed})[1] or 1
        elif count:
            rules = books[name]
            binder.take(at, count)
            break
        else:
            at += 1
    rules = _with_layers(context, binder, rules)
    book = book_for(context.store, context.server, rules)
    known, settings = {squash(key): key for key in book.settings}, dict(rules.settings)
    for typed, value in binder.pairs(known):
        if squash(typed) not in known:
            has = listed(book.settings or ["none"], "and")
            raise Refusal(f"{book.name} has no setting `{typed[:40]}`. It has: {has}.")
        settings[known[squash(typed)]] = yes_or_no(value, known[squash(typed)])
    for _, item in binder.left():
        hint = suggestion(item.text, _choices(context)) or f" There are: {listed(_choices(context), 'and')}."
        raise Refusal(f"There are no rules called `{item.text[:40]}`.{hint}")
    rules = replace(rules, settings=tuple(sorted(settings.items())))
    book_for(context.store, context.server, rules)
    return rules


@command(
    "rules",
    "[NAME] [+ADDON…] [+FILE…] [SETTING=on|off], or list, or download|delete NAME",
    ("rules", "rules core +acrobatics", "rules massive-damage=on", "rules list"),
    slots=(
        Slot("name", "A ruleset, with any +addon and setting=on", choices="ruleset"),
        Slot("file", "House rules, as TOML", kind="file"),
    ),
)
def rules(context: Context) -> None:
    """Shows or sets the channel's rules. With a TOML file attached, it installs house rules.

    `+NAME` lays an add-on or a house file on top, and `-NAME` takes it off.
    Creatures, wounds and conditions stay as they are. `!rules default` follows the server again.
    `list`, `download` and `delete` are for the server's house files.
    """
    binder, files, chosen = Binder(context.text), context.request.attachments, context.rules
    if not files and house_files.manage(context, binder):
        return
    before, changing = chosen, bool(files) or any(binder.left())
    if changing:
        context.require_gm("change the rules")
    if len(files) > 1:
        raise Refusal("Attach one house file at a time.")
    if files:
        chosen = house_files.install(context, read_house(files[0].data, context.dispatcher.spellings))
    if changing:
        follows = len(binder.items) == 1 and binder.flag("default")
        context.scene.change(rules=None if follows else chosen_rules(context, binder, chosen))
        if context.fight:
            context.scene.change(fight=replace(context.fight, inherited_rules=False))
        context.reopen_book()
    book = context.book
    if changing:
        context.reply.title = f"This channel now plays {book.name}"
        added = [shipped()[key] for key in context.rules.add_ons if key not in before.add_ons]
        context.say(
            "" if files or added else book.text,
            *(f"{extra['name']}: {extra['text']}" for extra in added),
            *(f"`{key}=on`" for key in book.settings if key in book.mechanisms),
        )
        return
    context.reply.title = f"This channel plays {book.name}"
    context.say(book.text, f"Credit: {book.credit}")
    context.say(*(f"`+{key}` {shipped()[key]['text']}" for key in context.rules.add_ons))
    for key, setting in book.settings.items():
        context.say(f"`{key}={'on' if key in book.mechanisms else 'off'}` {setting.text}")
    context.say(f"To choose from: {', '.join(_choices(context))}")
