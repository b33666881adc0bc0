"""Who reads what: a command's text for the players, for the GM and for the roller alone."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.messages.reply import COMMENT_SIGN
from bot.messages.request import Speaker
from bot.replies.draft import ReplyDraft
from bot.replies.events import Text, nothing_hidden, told
from bot.replies.hidden_numbers import Hidden
from rules.scene.events import Checked, Event
from rules.state.encounter import Fight


class Viewer(NamedTuple):
    """Whoever gave the command, and what is kept from the players around them."""

    speaker: Speaker
    is_gm: bool
    fight: Fight | None
    hidden: Hidden


class AudienceTexts(NamedTuple):
    """A command's text, divided among its audiences."""

    # What the reply shows, and what the players may read.
    shown: Text
    public: Text
    # Some hidden number was left out of `public`.
    veiled: bool
    # What is kept behind a button, and who may open it.
    kept: Text | None = None
    readers: tuple[str, ...] = ()

    @property
    def private(self) -> str:
        return "\n".join((self.kept.title, *self.kept.lines)) if self.kept else ""


def texts_for_audiences(
    events: Sequence[Event], wording: ReplyDraft, book: str, viewer: Viewer, ephemeral: bool
) -> AudienceTexts:
    """Words the events for the players and for the GM, and says which of the two the reply shows."""

    def text(hidden: Hidden) -> Text:
        title, lines = told(events, wording.title, book, hidden)
        return Text(
            wording.mark + title, [*lines, COMMENT_SIGN + wording.comment] if wording.comment else lines
        )

    me, fight = viewer.speaker, viewer.fight
    public = whole = text(nothing_hidden)
    veiled = False
    if fight and fight.hidden:
        public = text(viewer.hidden)
        # A roll against a hidden creature always has Details, as their absence would hint at its sheet.
        rolls = (event.check for event in events if isinstance(event, Checked) and event.check.roll.die)
        veiled = public != whole or any(viewer.hidden(check.play.target) for check in rolls)
    mine = whole if viewer.is_gm else public
    if wording.gm_alone is not None:
        first = next((event.check for event in events if isinstance(event, Checked)), None)
        tried = (
            f"{first.actor.name} tries {first.roll.label if first.play.chosen else first.move.name}"
            if first
            else me.name
        )
        shown = Text(f"{wording.mark}{tried}, in secret", ["The result is for the GM."])
        return AudienceTexts(shown, public, veiled, whole, wording.gm_alone)
    if wording.secret:
        # A secret roll goes to the GM too. A map is for its speaker alone, who may see more than the GM.
        gm = fight.gm if fight and not wording.board else ""
        readers = tuple(dict.fromkeys((me.id, gm or me.id)))
        does = "looks at the whole map" if wording.board else "rolls in secret"
        return AudienceTexts(Text(f"{me.name} {does}", []), public, veiled, mine, readers)
    if ephemeral or not veiled or fight is None:
        return AudienceTexts(mine if ephemeral else public, public, veiled)
    return AudienceTexts(public, public, veiled, whole, (me.id if viewer.is_gm else fight.gm,))
