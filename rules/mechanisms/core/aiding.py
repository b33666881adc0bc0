"""Aid another: a roll against 10 for a bonus on an ally's next attack, defense or check."""

from msgspec.structs import replace

from grammar.errors import Refusal
from rules.book.schema.moves import Modifier
from rules.hints import Hint, hinted
from rules.mechanisms.core.training import skill_uses
from rules.mechanisms.hooks import Mechanism, Needs
from rules.resolve.effects.conditions import gain, lasting, lose
from rules.resolve.offers import follow_up
from rules.scene import Scene
from rules.scene.check import Check, Forbidden, Verdict
from rules.scene.sum_reader import SumReader
from rules.state.encounter import Effect
from rules.state.memory import MemoryKey
from rules.state.play import Play
from rules.values.terms import Term

# The first is aimed at the ally. The second is aimed at the foe, and names the ally after it.
_AID, _DISTRACT = "aid-another", "distract"
_DEFENDS, _PROVOKING = "ac", "provoking"
# On an effect: it is one helper's share of an ally's aid.
_SHARE = MemoryKey("aid", bool)


def aid_effect(name: str, helper: int) -> Effect:
    """Returns a helper's aid, which changes nothing yet."""
    return Effect(name, helper, type="circumstance", table_only=True, memory=_SHARE.entry(True))


def is_aid(effect: Effect) -> bool:
    return bool(_SHARE.read(effect))


def _check_of(stat: str) -> str:
    """Returns the key of aid to a check. An effect's change to the ability itself would raise its score."""
    return f"{stat} check"


def _aid_to_roll(check: Check) -> list[tuple[Effect, int]]:
    """Returns the aid that the actor has for this check, with what each is worth."""
    aids = [effect for effect in check.actor.given if is_aid(effect) and "unaided" not in check.move.traits]
    keys = [_check_of(stat) for stat in check.reader.stats(check.move.roll, check.actor)] if aids else []
    return [(aid, aid.changes[key]) for aid in aids for key in keys if key in aid.changes]


def _give(scene: Scene, check: Check, bonus: int) -> None:
    play, helper = check.play, check.actor
    assert check.target
    aid = aid_effect(f"Aid from {helper.name}", helper.id)
    if play.move == _AID:
        ally, what = check.target.id, f"on the next {scene.book.label(play.chosen)} check"
        aid = replace(aid, changes={_check_of(play.chosen): bonus})
    elif _DEFENDS in play.options:
        ally, what = play.others[0], f"AC against {check.target.name}'s next attack"
        aid = replace(aid, name=f"AC aid from {helper.name}", changes={"ac": bonus}, foe=check.target.id)
    else:
        ally, what = play.others[0], f"on the next attack against {check.target.name}"
        aid = replace(aid, changes={"attack": bonus}, foe=check.target.id, once=True)
    gain(scene, ally, aid := lasting(scene, aid, 1, helper.id))
    scene.note(f"{scene.combatant(ally).name} has +{bonus} {what}.")
    follow_up(scene, ally, aid, f"the start of {helper.name}'s next turn")


class Aiding(Mechanism):
    traits = ("aids", "unaided")
    needs = Needs(moves=(_AID, _DISTRACT))
    memory_keys = (_SHARE,)

    def selects(self, reader: SumReader, modifiers: dict[str, Modifier]) -> Play | None:
        play = reader.play
        if "aids" not in reader.move.traits or play.move not in (_AID, _DISTRACT):
            return None
        named = (play.actor, play.target, *play.others)
        if (
            len(named) != (2 if play.chosen else 3)
            or None in named
            or (play.chosen and _DEFENDS in modifiers)
        ):
            raise Refusal(hinted("Name an ally, and a foe or a skill.", Hint.FORMS_OF_AID))
        if len({*named}) < len(named) and not play.force:
            raise Forbidden(hinted(f"{reader.actor.name} is the helper.", Hint.NAME_THE_HELPER))
        uses = skill_uses(reader.actor.book, play.chosen)
        if uses and all("unaided" in move.traits for move in uses) and not play.force:
            raise Forbidden(f"Nobody can help another with {reader.actor.book.label(play.chosen)}.")
        if play.move == _AID and play.target is not None and not play.chosen:
            return replace(play, move=_DISTRACT, target=play.others[0], others=(play.target,))
        if uses and _PROVOKING not in play.options and all(move.provokes.startswith("Yes") for move in uses):
            return play.with_options(_PROVOKING)
        return None

    def prepare(self, scene: Scene, check: Check) -> Check:
        return check.plus(*(Term(aid.name, bonus, aid.type) for aid, bonus in _aid_to_roll(check)))

    def rolled(self, scene: Scene, check: Check, verdict: Verdict) -> Verdict:
        """Uses up the aid. That cannot wait for `applied`, which a roll with no DC never reaches."""
        actor, target = check.actor, check.target
        lose(scene, actor.id, [aid for aid, _ in _aid_to_roll(check)].__contains__)
        # Under Aviona's mechanism `aid-another`, aid to AC lasts the round and is not used up.
        lasts = _AID in scene.book.mechanisms
        if target and "attack" in check.move.tags and "aids" not in check.move.traits and not lasts:
            lose(scene, target.id, lambda e: is_aid(e) and e.foe == actor.id and "ac" in e.changes)
        return verdict

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        aids = "aids" in check.move.traits and check.play.move in (_AID, _DISTRACT)
        if aids and verdict.success and verdict.amount:
            _give(scene, check, verdict.amount)
