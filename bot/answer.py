"""A finished command: what is saved, what is logged, and the Reply that each audience gets."""

from msgspec.structs import replace

from bot.context import Context
from bot.replies.events import Text, nothing_hidden, told
from bot.replies.fight import round_title, tracker_text
from bot.replies.pages import paged
from bot.reply import Button, Judged, Private, Reply, Tone, Tracker
from bot.store.log import Action, Entry, Kind, SheetChange
from rules.events import Checked, Offered
from rules.sheet import Sheet
from rules.turns import acting

# Discord's 25 buttons, less Undo, Rule, Details and those that turn pages.
_OFFERS = 20


def answer(context: Context, event: str) -> Reply:
    out, scene, speaker = context.out, context.scene, context.speaker
    checks = [found for found in scene.events if isinstance(found, Checked)]
    changed = context.encounter != context.before or bool(out.records)
    kind: Kind = (
        "change" if changed and not out.final else "roll" if changed or context.dice.rolled else "other"
    )
    ephemeral = out.ephemeral and context.request.kind in ("slash", "button") and not out.secret
    shown, whole = _texts(context)
    veiled = shown != whole
    logged = shown
    shown, private, readers = _audiences(context, shown, whole, ephemeral)

    actions = _actions(context, kind, checks)
    if private:
        actions.append(Action("Reveal" if out.secret else "Details", does="reveal", presses="any"))
    if ephemeral and kind == "other" and not veiled:
        actions.append(Action("Share", does="share", user=speaker.id))
    fight = context.fight
    entry = Entry(
        name=speaker.name,
        title=shown.title if out.secret else logged.title,
        pages=paged(shown.lines if kind == "other" or out.secret else logged.lines),
        ephemeral=ephemeral and kind == "other",
        private=private,
        readers=readers,
        secret=out.secret,
        dice=tuple(context.dice.rolled),
        veiled=veiled,
        news=out.news,
        replaces_table=out.replaces_table,
        hiding=bool(fight and fight.hidden),
        fight=fight.number if fight else 0,
        round=fight.round if fight else 0,
        acting=tuple(combatant.id for combatant in acting(context.encounter)),
        ended=tuple(
            c.id
            for c in acting(context.before)
            if (now := context.encounter.find(c.id)) and now.ended > c.ended
        ),
        records=tuple(out.records),
        plain=out.plain,
        sheets=_keep_sheets(context) if kind == "change" else (),
        actions=(*actions, *(_tracker_actions(context) if changed else ())),
    )
    if context.encounter != context.before:
        context.store.save(context.place, context.encounter)
    id = context.store.log.add(
        event, context.place, speaker.id, kind, entry, context.before if kind == "change" else None
    )
    _count_luck(context, checks)

    pages = entry.pages if kind == "other" or not ephemeral else ("\n".join(shown.lines),)
    sent = bool(private) and (out.secret or (out.confide and context.is_gm))
    return Reply(
        title=shown.title,
        pages=pages,
        tone=_tone(context, checks),
        buttons=buttons(id, entry, 0, len(pages)),
        ephemeral=ephemeral,
        private=Private(private if sent else "", readers or (speaker.id,), out.private_file)
        if sent or out.private_file
        else None,
        file=out.file,
        chart=out.chart,
        pings=tuple(dict.fromkeys(filter(None, out.pings))),
        tracker=_tracker(context, id, entry) if changed else None,
        total=out.total,
        checks=tuple(_judged(found) for found in checks if found.check.roll.die == 20),
        chance=out.chance,
    )


def _texts(context: Context) -> tuple[Text, Text]:
    """For players, and for the GM."""
    out, events = context.out, context.scene.events
    shown = told(events, out.title, context.book.name, context.hidden)
    hiding = context.fight and context.fight.hidden
    whole = told(events, out.title, context.book.name, nothing_hidden) if hiding else shown
    marks = [f"# {out.comment}"] if out.comment else []
    return Text(out.mark + shown.title, shown.lines + marks), Text(
        out.mark + whole.title, whole.lines + marks
    )


def _audiences(
    context: Context, shown: Text, whole: Text, ephemeral: bool
) -> tuple[Text, str, tuple[str, ...]]:
    """What the reply shows, what is kept behind a button, and for whom."""
    me, fight = context.speaker.id, context.fight
    mine = whole if context.is_gm else shown
    if context.out.secret:
        readers = tuple(dict.fromkeys((me, (fight and fight.gm) or me)))
        return (
            Text(f"{context.speaker.name} rolls in secret", []),
            "\n".join((mine.title, *mine.lines)),
            readers,
        )
    if ephemeral or shown == whole or fight is None:
        return mine if ephemeral else shown, "", ()
    return shown, "\n".join((whole.title, *whole.lines)), (me if context.is_gm else fight.gm,)


def _tone(context: Context, checks: list[Checked]) -> Tone:
    if context.out.title or context.out.secret or not checks or checks[0].verdict.success is None:
        return context.out.tone
    return "success" if any(found.verdict.success for found in checks) else "failure"


def _judged(event: Checked) -> Judged:
    verdict = event.verdict
    success = None if verdict.against is None else verdict.success
    # Damage with a save is the speaker's doing, so a failed save is their success.
    if event.check.play.harm and success is not None:
        success = not success
    return Judged(verdict.total, verdict.against, success, verdict.amount)


def _actions(context: Context, kind: Kind, checks: list[Checked]) -> list[Action]:
    offers = (
        [] if context.out.secret else [event for event in context.scene.events if isinstance(event, Offered)]
    )
    actions = [*context.out.actions]
    for offer in dict.fromkeys(offers):
        whose = context.encounter.find(offer.by)
        twinned = any(other.label == offer.label and other.by != offer.by for other in offers)
        label = f"{offer.label}: {whose.name}" if whose and twinned else offer.label
        actions.append(Action(label, offer.line, by=offer.by, lasts=offer.lasts, group=offer.group))
    del actions[_OFFERS:]
    if kind == "change":
        actions.append(Action("Undo", "undo", lasts="next"))
    if context.out.records and checks and not context.out.secret:
        actions.append(Action("Rule", f"rule {checks[0].check.play.move}", presses="any"))
    return actions


def end_turn_action(tracker: bool = False) -> Action:
    return Action("End turn", "next", lasts="turn", presses="once each", primary=True, tracker=tracker)


def join_action(tracker: bool = False) -> Action:
    return Action("Join", "join", lasts="fight", presses="any", primary=not tracker, tracker=tracker)


def _tracker_actions(context: Context) -> list[Action]:
    if context.fight is None:
        return []
    join = join_action(tracker=True)
    return [end_turn_action(tracker=True), join] if acting(context.encounter) else [join]


def buttons(
    id: int, entry: Entry, page: int = 0, pages: int = 1, tracker: bool = False
) -> tuple[Button, ...]:
    turns = [Button("Previous", f"{id}.p{page - 1}")] if page > 0 else []
    turns += (
        [Button(f"More ({page + 2}/{pages})", f"{id}.p{page + 1}", primary=True)] if page + 1 < pages else []
    )
    own = [
        Button(a.label, f"{id}.{at}", a.primary) for at, a in enumerate(entry.actions) if a.tracker == tracker
    ]
    return (*turns, *own)


def _tracker(context: Context, id: int, entry: Entry) -> Tracker | None:
    if context.fight:
        text = tracker_text(context.scene, context.hidden)
        return Tracker(
            f"{round_title(context.encounter)} · {context.book.name}", text, buttons(id, entry, tracker=True)
        )
    if ended := context.before.fight:
        return Tracker("The fight is over", f"It ended in round {ended.round}.", over=True)
    return None


def _keep_sheets(context: Context) -> tuple[SheetChange, ...]:
    """What changed on a character's copy here changes on the server's sheet too."""
    changes, players = [], context.store.players
    for now in context.encounter.combatants if context.out.keeps_sheets else ():
        was = context.before.find(now.id)
        runs_it = context.trusted or (context.fight and context.is_gm)
        may = now.owner == context.speaker.id or (runs_it and not now.borrowed)
        if not now.owner or not may or (was.stats if was else {}) == now.stats:
            continue
        kept = players.character(context.server, now.owner, now.name)
        old = was.stats if was and kept else kept.stats if kept else {}
        stats = {
            key: value
            for key, value in (kept.stats if kept else {}).items()
            if key in now.stats or key not in old
        }
        sheet = Sheet(
            now.name, stats | {key: value for key, value in now.stats.items() if old.get(key) != value}
        )
        if sheet != kept:
            players.keep(context.server, now.owner, sheet)
            changes.append(SheetChange(now.owner, kept, sheet))
    return tuple(changes)


def _count_luck(context: Context, checks: list[Checked]) -> None:
    if context.out.replayed or context.out.secret:
        return
    faces = (
        {context.speaker.id: [face for sides, face in context.dice.rolled if sides == 20]}
        if not checks
        else {}
    )
    for found in checks:
        if found.check.roll.die == 20 and not found.check.taken and found.verdict.face:
            gm = context.fight.gm if context.fight else context.speaker.id
            faces.setdefault(found.check.roller.combatant.owner or gm, []).append(found.verdict.face)
    for user, rolled in faces.items():
        if user and rolled:
            context.store.players.count_d20s(context.server, user, rolled)


def with_prefix(reply: Reply, prefix: str) -> Reply:
    """Examples are written with `!`, and shown as this server types them."""
    return (
        reply
        if prefix == "!"
        else replace(reply, pages=tuple(p.replace("`!", f"`{prefix}") for p in reply.pages))
    )
