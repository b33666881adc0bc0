"""The rules' hints, as the commands that a player would type."""

from grammar.errors import Refusal
from rules.hints import Hint, Hinted

_AID = "`!aid bram goblin` helps an attack, `!aid bram goblin ac` a defense, and `!aid bram swim` a check."
# `text` is what the rules said, and `clause` is that without its full stop.
WORDING = {
    Hint.BEGIN_A_FIGHT: "{text} `!begin` starts one.",
    Hint.END_THE_FIGHT: "{text} `!end` it first.",
    Hint.REMOVE_COMBATANTS: "{text} `!remove` some first.",
    Hint.LAY_A_MAP: "{text} `!map 12x8` lays one.",
    Hint.GIVE_A_MAP_SIZE: "{clause}, as in `!map 12x8`.",
    Hint.PLACE_IT: "{text} `!place` puts it there, as in `!place goblin C3`.",
    Hint.MOVE_NEARER: "{text} `!go SQUARE` moves.",
    Hint.MOVE_INTO_ITS_SQUARE: "{text} `!go SQUARE` moves, and it must be in that same square.",
    Hint.CHANGE_WEAPON_OR_MOVE: "{text} Name another weapon, such as the {subject}, or move with `!go`.",
    Hint.WALK_INSTEAD: "{clause}: `!go {subject}`.",
    Hint.WALKING_WILL_DO: "{clause}, so `!go {subject}` will do.",
    Hint.UNLOCK_IT: "{text} Try `!open lock`, `!break door` or, with its key, `!open {subject} key`.",
    Hint.CROSS_IT: "{text} `!{subject}` crosses it.",
    Hint.NAME_A_SQUARE: "{text} It looks like `!{subject} C3`.",
    Hint.ADD_WHERE_ACTOR_GOES: "{clause}: `!fix to=C3`.",
    Hint.ADD_WHERE_TARGET_GOES: "{clause}: `!fix to=C4`.",
    Hint.RENAME_IT: "{text} `!rename` changes it.",
    Hint.ADD_IT_BY_NAME: "{text} `!add` it by name.",
    Hint.END_THE_DR: "{clause}: after {subject} points, `!set` its `dr=none`.",
    Hint.LIST_THE_STATS: "{text} `!help stats` lists them.",
    Hint.ADD_MONEY: "{text} `!money +5 gp` adds to it.",
    Hint.GIVE_A_WEAPON: "{text} Give it `weapon=1d8`, or use `!dmg`.",
    Hint.CLEAR_AN_EFFECT: "{text} `!clear` one first.",
    Hint.TYPE_THE_MOVE: "{text}, typed as `!{subject}`",
    Hint.NAME_A_TARGET: "{clause}, as in `!{subject} goblin`.",
    Hint.MAKE_A_FULL_ATTACK: "{clause}: `!fa`.",
    Hint.NAME_WHOM_TO_USE_IT_ON: "{text} It looks like `!use {subject} goblin`, or `party`.",
    Hint.NAME_WHOM_TO_CAST_AT: "{text} It looks like `!cast {subject} goblin`.",
    Hint.DRAW_THE_WALL: "{text} Give its squares, as in `!cast {subject} C1-C4`.",
    Hint.NAME_WHERE_TO_CAST: "{text} It looks like `!cast {subject} goblin`, or `at=F6` on the map.",
    Hint.PLAY_THE_AURA: "{text} With no map it waits for `!use {subject} NAME as OWNER`.",
    Hint.CAST_IT_AGAIN: "`!cast {subject} again NAME` uses it again.",
    Hint.DIRECT_IT_AGAIN: "`!cast {subject} again NAME` uses that spell again.",
    Hint.AIM_IT_ANEW: "`!cast {subject} again NAME` aims it anew, this turn.",
    Hint.TOUCH_WITH_IT: "{text} `!cast {subject} again NAME` touches with it.",
    Hint.CLEAR_THE_SPELL: "{text} `!clear` ends it all the same.",
    Hint.CAST_FROM_AN_ITEM: "{text} `!fix wand` gives that back.",
    Hint.PLAY_A_FOLLOWER: "{clause}: use the menus, or type as in `!attack as {subject}`.",
    Hint.FORMS_OF_AID: "{text} " + _AID,
    Hint.NAME_THE_HELPER: "{clause}, unless you add `as NAME`. " + _AID,
    Hint.FALL: "{clause}: `!fall feet=N`.",
    Hint.GIVE_THE_HEIGHT: "{text} It looks like `!{subject} feet=30`.",
    Hint.BREATHE: "{clause} or `!breathe`.",
    Hint.ROLL_THE_POISON: "{clause}: `!{subject} TARGET potency=N save=N`.",
    Hint.ADD_THE_POTENCY: "`!fix potency=N` deals its damage.",
    Hint.AWARD_HERO_POINTS: "{text} The GM gives them with `!hero award`.",
    Hint.BUY_THE_ATTACK: "no `!hero attack` has paid for that.",
    Hint.CLING_TO_LIFE: "{text} Otherwise, `!cling to life vs N`.",
    Hint.HOLD_EVERY_ATTACK: "{text} `!hold` keeps them all.",
    Hint.NAME_A_BENEFIT: "{text} `!breather heal`, `attack`, `damage` or `spell`.",
    Hint.KEEP_THE_DICE: "{text} `!fix force` keeps them.",
}


def with_hint(said: str | Refusal) -> str:
    """Returns a refusal, a note or a warning with its hint in words, if it has one."""
    if isinstance(said, Refusal):
        said = said.reason
    if not isinstance(said, Hinted):
        return said
    text, rest = said[: said.cut], said[said.cut :]
    return WORDING[said.hint].format(text=text, clause=text.removesuffix("."), subject=said.subject) + rest
