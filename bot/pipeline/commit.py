"""A finished command is saved and logged, and then answered."""

from msgspec.structs import replace

from bot.context.context import Context
from bot.context.secrecy import keep_traps_secret, send_to_the_gm
from bot.context.turn_announcement import announce_turn
from bot.context.turn_buttons import continues, offer_the_turn
from bot.messages.reply import Marked, Reply
from bot.pipeline.characters import keep_characters
from bot.pipeline.logged_names import names_in, without_reading
from bot.pipeline.replying import reply_to
from bot.replies.audiences import AudienceTexts, Viewer, texts_for_audiences
from bot.replies.buttons import offer_buttons, tracker_buttons
from bot.replies.pages import paged
from bot.store.entries import LogEntry, RowKind, StoredButton, StoredMark
from rules.fight.initiative import gave_a_place
from rules.fight.roster import send_back
from rules.fight.turns import acting
from rules.resolve.play import settle_table
from rules.scene.events import Checked, Offered

# Discord's 25 buttons, less Undo, Rule, Details and those that turn pages.
_OFFERS = 20


def commit(context: Context, event: str) -> Reply:
    """Saves the encounter, logs the command under the id of its event, and returns the reply."""
    wording, keep, speaker = context.reply, context.keep, context.speaker
    context.store.forgetting.require_open(context.place.server, speaker.id)
    if context.encounter is not context.before and not keep.final:
        _send_back(context)
        settle_table(context.scene)
        _hold_rules(context)
        keep_characters(context)
    # A ping has the turn's buttons already.
    if continues(context) and not wording.pings:
        offer_the_turn(context)
    context.say(*dict.fromkeys(context.footnotes))
    if context.pressed and context.button and context.button.does == "share":
        context.quote(context.pressed)
    checks = [found for found in context.scene.events if isinstance(found, Checked)]
    send_to_the_gm(context, [found.check for found in checks])
    moved = context.encounter != context.before
    if moved:
        keep_traps_secret(context)
    changed = moved or bool(keep.records or keep.changes)
    kind: RowKind = (
        "change" if changed and not keep.final else "roll" if changed or context.dice.rolled else "other"
    )
    ephemeral = wording.ephemeral and context.request.is_private and not wording.secret
    viewer = Viewer(speaker, context.is_gm, context.fight, context.hidden)
    told = texts_for_audiences(context.scene.events, wording, context.book.name, viewer, ephemeral)
    stored = _buttons(context, kind, checks, told, ephemeral) + (
        tracker_buttons(context.encounter) if changed else []
    )
    entry = _entry(context, kind, told, ephemeral, stored)
    logged = replace(entry, title=keep.logged_as, pages=()) if keep.logged_as else entry
    logged = without_reading(logged) if context.footnotes else logged
    logged = replace(logged, named=names_in(context, logged))
    if moved:
        context.store.save(context.place, context.encounter, context.before)
    id = context.store.log.add(
        event, context.place, speaker.id, kind, logged, context.before if kind == "change" else None
    )
    _count_luck(context, checks)
    return reply_to(context, told, id, entry, ephemeral, changed)


def _send_back(context: Context) -> None:
    """Removes the summoned creatures that have vanished, and announces any turn that begins by that."""
    fight = context.fight
    send_back(context.scene)
    if fight != context.fight:
        announce_turn(context, if_changed=True)


def _hold_rules(context: Context) -> None:
    """Fixes inherited rules for the length of a fight, so that a change on the server cannot reach it."""
    fight, was = context.fight, context.before.fight
    if fight and not context.encounter.rules:
        context.scene.change(rules=context.rules, fight=replace(fight, inherited_rules=True))
    elif was and was.inherited_rules and not (fight or context.keep.replaces_table):
        context.scene.change(rules=None)


def _entry(
    context: Context, kind: RowKind, told: AudienceTexts, ephemeral: bool, stored: list[StoredButton]
) -> LogEntry:
    keep, secret, fight = context.keep, context.reply.secret, context.fight
    return LogEntry(
        name=context.speaker.name,
        title=(told.shown if secret else told.public).title,
        pages=paged((told.shown if kind == "other" or secret else told.public).lines),
        ephemeral=ephemeral and kind == "other",
        marks=_marks(told, shareable=ephemeral and not context.reply.step),
        private=told.private,
        readers=told.readers,
        secret=secret,
        any_gm=context.reply.gm_alone == (),
        dice=tuple(context.dice.rolled),
        veiled=told.veiled,
        news=keep.news and _is_news(context),
        replaces_table=keep.replaces_table,
        hiding=bool(fight and fight.hidden),
        fight=fight.number if fight else 0,
        round=fight.round if fight else 0,
        acting=tuple(combatant.id for combatant in acting(context.encounter)),
        ended=tuple(
            c.id
            for c in acting(context.before)
            if (now := context.encounter.find(c.id)) and now.ended > c.ended
        ),
        records=tuple(keep.records),
        plain=keep.plain,
        changes=tuple(keep.changes),
        beside_table=bool(keep.changes) and not keep.records and context.encounter == context.before,
        actions=tuple(stored),
    )


def _marks(told: AudienceTexts, shareable: bool) -> tuple[StoredMark, ...]:
    """Returns the layout of the lines that a button may show again, where it has a bar or a heading."""
    again = shareable or len(paged(told.shown.lines)) > 1
    lines = (*(told.kept.lines if told.kept else ()), *(told.shown.lines if again else ()))
    marked = [line for line in lines if isinstance(line, Marked)]
    if not (again or any(line.sign or line.section for line in marked)):
        return ()
    return tuple(
        StoredMark(str(m), m.section, tuple(map(str, m.strong)), m.sign, str(m.small)) for m in marked
    )


def _is_news(context: Context) -> bool:
    """Tells a play, a player's change, or a change to someone's state from the GM's bookkeeping."""
    records = context.keep.records
    if not (context.fight and context.fight.gm == context.speaker.id):
        return bool(records) or context.encounter != context.before
    if not all(map(gave_a_place, records)):
        return True
    before, after = (
        {c.id: (c.wounds, c.nonlethal, c.effects, c.waiting) for c in each.combatants}
        for each in (context.before, context.encounter)
    )
    return before.keys() == after.keys() and before != after


def _buttons(
    context: Context, kind: RowKind, checks: list[Checked], told: AudienceTexts, ephemeral: bool
) -> list[StoredButton]:
    secret = context.reply.secret
    offers = [event for event in context.scene.events if isinstance(event, Offered) and not secret]
    own = [*context.reply.buttons, *offer_buttons(offers, context.encounter)]
    stored = [button for button in own if button.menu] + [b for b in own if not b.menu][:_OFFERS]
    # What the rules have just offered comes before the buttons that every turn has.
    stored.sort(key=lambda button: button.renewed)
    if kind == "change":
        stored.append(StoredButton("Undo", "undo", lasts="next"))
    if context.keep.records and checks and not secret:
        stored.append(StoredButton("Rule", f"rule {checks[0].check.play.move}", presses="any", renewed=True))
    if told.private:
        # A map is for its speaker alone, who may see creatures that the fight's GM does not.
        user = context.speaker.id if secret and context.reply.board else ""
        stored.append(
            StoredButton("Reveal" if secret else "Details", does="reveal", presses="any", user=user)
        )
    if ephemeral and kind == "other" and not told.veiled and not context.reply.step:
        again = context.line if context.reply.chart or context.reply.file else ""
        stored.append(StoredButton("Share", again, does="share", user=context.speaker.id))
    return stored


def _count_luck(context: Context, checks: list[Checked]) -> None:
    """Counts each new d20 that was rolled in the open for its player, and a monster's for the GM."""
    if context.keep.replayed or context.reply.secret:
        return
    faces = {} if checks else {context.speaker.id: [face for die, face in context.dice.rolled if die == 20]}
    for found in checks:
        if found.check.roll.die == 20 and not found.check.taken and found.verdict.face:
            gm = context.fight.gm if context.fight else context.speaker.id
            faces.setdefault(found.check.roller.combatant.owner or gm, []).append(found.verdict.face)
    for user, rolled in faces.items():
        if user and rolled:
            context.store.players.count_d20s(context.server, user, rolled)
