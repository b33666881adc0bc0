"""A fight in words: the order of turns, as `!list` and the tracker show it."""

from bot.messages.reply import Marked
from bot.replies import creatures
from bot.replies.hidden_numbers import Hidden
from rules.creatures.creature import Creature
from rules.creatures.knowledge import is_listed
from rules.fight.surprise import in_surprise_round
from rules.fight.turns import acting, order
from rules.names import listed
from rules.scene import Scene
from rules.state.character import Character
from rules.state.encounter import Combatant, Encounter

_NAMES_IN_A_TITLE = 4


def name_list(combatants: list[Combatant]) -> str:
    names = [combatant.name for combatant in combatants]
    more = len(names) - _NAMES_IN_A_TITLE
    return listed([*names[:_NAMES_IN_A_TITLE], f"{more} more"] if more > 1 else names, "and")


def round_title(encounter: Encounter) -> str:
    if encounter.fight is None:
        return "At the table"
    if up := acting(encounter):
        name = "Surprise round" if in_surprise_round(encounter) else f"Round {encounter.fight.round}"
        return f"{name}: {name_list(up)}"
    return f"Round {encounter.fight.round}" if encounter.fight.round else "Roll initiative"


def order_line(creature: Creature, encounter: Encounter, hidden: bool, up: bool) -> str:
    """Returns a creature's line in the order. A hidden monster's count is left out, as it shows its bonus."""
    combatant, text = creature.combatant, creatures.line(creature, encounter, hidden)
    if encounter.fight is None:
        return text
    if combatant.initiative is None:
        return text.reworded(f"{text} ({'not joined' if combatant.owner else 'no turn'})")
    placed = f"{'▶ ' if up else ''}{'' if hidden else f'({combatant.initiative}) '}{text}"
    strong = placed.removesuffix(f" · {text.small}") if up else creature.name
    return Marked(placed, strong=(strong,), sign=text.sign, small=text.small)


def tracker_lines(scene: Scene, hidden: Hidden) -> list[str]:
    up = {combatant.id for combatant in acting(scene.encounter)}
    lines = [
        order_line(creature, scene.encounter, hidden(creature.id), creature.id in up)
        for creature in scene.creatures()
        if is_listed(creature.combatant)
    ]
    return lines if order(scene.encounter) else [*lines, "Nobody has a place in the order yet."]


def up_next(scene: Scene) -> str:
    """Returns `Next: Mira`, for the first of the living whose turn is still to come, or an empty string."""
    fight, up = scene.encounter.fight, acting(scene.encounter)
    living = [c for c in order(scene.encounter) if not scene.creature(c.id).has("dead")]
    if not fight or not up:
        return ""
    following = [c for c in living if c not in up and c.ended < fight.round] or living
    return f"Next: {following[0].name}" if following and following[0] not in up else ""


def fight_elsewhere(character: Character) -> str:
    """Returns a sentence on the other channel in which a character is fighting."""
    channel = f"<#{character.fight}>" if character.fight.isdecimal() else character.fight
    return f"{character.name} is in a fight in {channel}."
