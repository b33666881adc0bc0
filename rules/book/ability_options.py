"""The options that abilities add to a book's moves."""

from msgspec.structs import replace

from rules.book.schema.abilities import Ability
from rules.book.schema.moves import Changes, Modifier, Move
from rules.names import squash
from rules.values.records import Names

FREE = "free"


class AbilityOptions:
    def __init__(self, abilities: dict[str, Ability]) -> None:
        self.options = [
            (key, ability, replace(option, ability=key, aliases=Names((*option.aliases, *ability.aliases))))
            for key, ability in abilities.items()
            if (option := ability.option)
        ]
        allowing = (("attack" if a.strikes == "own" else a.allows, key) for key, a in abilities.items())
        # For a move, the ability that makes it a free action.
        self.allowed = {move: key for move, key in allowing if move}

    def added_to(self, name: str, move: Move) -> Move:
        """Returns the move with each ability's option, except where it has one of that name itself."""
        own = {squash(word) for key, modifier in move.modifiers.items() for word in (key, *modifier.aliases)}
        # A maneuver is open to an attack's options only where it is an attack roll.
        traits = {name, *move.traits} - (set() if "attack" in move.tags else {"maneuver"})
        added = {
            key: option
            for key, ability, option in self.options
            if not traits.isdisjoint(ability.option_for) and squash(key) not in own
        }
        if (allowed_by := self.allowed.get(name)) and move.target != "none" and FREE not in own:
            added[FREE] = Modifier(
                "a free action that an ability allows", ability=allowed_by, changes=_free(move)
            )
        return replace(move, modifiers=move.modifiers | added) if added else move


def _free(move: Move) -> Changes:
    return Changes(
        cost=0,
        any_time=True,
        once_a_round="",
        provokes="No",
        provokes_unless="",
        backfires=False,
        damage=move.damage if "weapon" in move.traits else "none",
    )
