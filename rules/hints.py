"""What a player could do about a refusal, a note or a warning. The rules name it, and the bot words it."""

from enum import Enum, auto


class Hint(Enum):
    """A next step. Where one has a subject, its comment says what that is."""

    # The table
    BEGIN_A_FIGHT = auto()
    END_THE_FIGHT = auto()
    REMOVE_COMBATANTS = auto()
    # The map
    LAY_A_MAP = auto()
    GIVE_A_MAP_SIZE = auto()
    PLACE_IT = auto()
    MOVE_NEARER = auto()
    MOVE_INTO_ITS_SQUARE = auto()
    CHANGE_WEAPON_OR_MOVE = auto()  # a weapon that reaches
    WALK_INSTEAD = auto()  # the square
    WALKING_WILL_DO = auto()  # the square
    UNLOCK_IT = auto()  # the square
    CROSS_IT = auto()  # the move and its square
    NAME_A_SQUARE = auto()  # the move
    ADD_WHERE_ACTOR_GOES = auto()
    ADD_WHERE_TARGET_GOES = auto()
    # Sheets
    RENAME_IT = auto()
    ADD_IT_BY_NAME = auto()
    END_THE_DR = auto()  # the points that it stops
    LIST_THE_STATS = auto()
    ADD_MONEY = auto()
    GIVE_A_WEAPON = auto()
    CLEAR_AN_EFFECT = auto()
    TYPE_THE_MOVE = auto()  # a house file's new move
    # Core
    NAME_A_TARGET = auto()  # the move
    MAKE_A_FULL_ATTACK = auto()
    NAME_WHOM_TO_USE_IT_ON = auto()  # the ability
    PLAY_THE_AURA = auto()  # the ability
    NAME_WHOM_TO_CAST_AT = auto()  # the spell
    DRAW_THE_WALL = auto()  # the spell
    NAME_WHERE_TO_CAST = auto()  # the spell
    CAST_IT_AGAIN = auto()  # the spell
    DIRECT_IT_AGAIN = auto()  # the spell
    AIM_IT_ANEW = auto()  # the spell
    TOUCH_WITH_IT = auto()  # the spell
    CAST_FROM_AN_ITEM = auto()
    CLEAR_THE_SPELL = auto()
    PLAY_A_FOLLOWER = auto()  # its name
    FORMS_OF_AID = auto()
    NAME_THE_HELPER = auto()
    # Epic Path
    FALL = auto()
    GIVE_THE_HEIGHT = auto()  # the move
    BREATHE = auto()
    ROLL_THE_POISON = auto()  # the save's move
    ADD_THE_POTENCY = auto()
    # Aviona
    AWARD_HERO_POINTS = auto()
    BUY_THE_ATTACK = auto()
    CLING_TO_LIFE = auto()
    HOLD_EVERY_ATTACK = auto()
    NAME_A_BENEFIT = auto()
    KEEP_THE_DICE = auto()


class Hinted(str):
    """Text that is complete without its hint, so it goes wherever a reason, a note or a warning does."""

    hint: Hint
    subject: str
    # The length of the part that the hint is about. The rest follows the hint.
    cut: int


def hinted(text: str, hint: Hint, subject: str = "") -> Hinted:
    """Returns the text with a hint to follow it."""
    made = Hinted(text)
    made.hint, made.subject, made.cut = hint, subject, len(text)
    return made


def with_hint_of(original: str, longer: str) -> str:
    """Returns a text that begins with the original, and keeps any hint that the original has."""
    if not isinstance(original, Hinted):
        return longer
    made = hinted(longer, original.hint, original.subject)
    made.cut = original.cut
    return made
