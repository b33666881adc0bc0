"""A contest whose DC and price are bid up, until one side gives in or calls for the dice."""

from collections.abc import Sequence
from typing import Annotated

import msgspec
from msgspec.structs import replace

from rules.check import Check, Play, Verdict, judge
from rules.encounter import Encounter, State
from rules.events import Checked
from rules.health import UNSTOPPABLE, hurt
from rules.mechanisms import Mechanism
from rules.prepare import prepare
from rules.scene import Scene

MOVE = "bidding-war"
# Points of failure that deal damage, so that the dice stay within a roll's budget.
_MOST_POINTS = 100


class Bid(State, frozen=True):
    """The standing bid, which `answerer` must give in to, raise or call."""

    bidder: int
    answerer: int
    bidder_skill: str
    answerer_skill: str
    dc: int
    bidder_bonus: int = 0
    answerer_bonus: int = 0
    stakes: str = ""
    # Dice for each point by which the DC is missed, as `1d6`.
    damage: Annotated[str, msgspec.Meta(pattern="^([1-9]d[1-9][0-9]?)?$")] = ""

    def raised(self, dc: int, bonus: int) -> "Bid":
        """The sides change places."""
        sides = (self.answerer, self.bidder, self.answerer_skill, self.bidder_skill)
        return Bid(*sides, dc, bonus, self.bidder_bonus, self.stakes, self.damage)

    def called(self, bonus: int) -> Play:
        terms: dict[str, int | str] = {"their bonus": bonus, "stakes": self.stakes, "dice": self.damage}
        play = Play(MOVE, self.bidder, self.answerer, self.bidder_bonus, terms, self.dc)
        return replace(play, chosen=self.bidder_skill, opposed=self.answerer_skill)


def standing(encounter: Encounter) -> Bid | None:
    try:
        bid = msgspec.convert(encounter.memory.get(MOVE), Bid)
    except msgspec.ValidationError:
        return None
    return bid if encounter.find(bid.bidder) and encounter.find(bid.answerer) else None


def remember(scene: Scene, bid: Bid | None) -> None:
    others = {key: kept for key, kept in scene.encounter.memory.items() if key != MOVE}
    scene.change(memory=others | ({MOVE: msgspec.to_builtins(bid)} if bid else {}))


def _winner(scene: Scene, rolls: Sequence[Checked]) -> str:
    ranks = {
        r.check.actor.name: [r.verdict.total, -(r.verdict.face or 0)] for r in rolls if r.verdict.success
    }
    while len(ranks) > 1 and min(ranks.values()) == max(ranks.values()):
        for rank in ranks.values():
            rank.append(scene.face("roll-off"))
    return max(ranks, key=ranks.__getitem__, default="Nobody")


def _pay(scene: Scene, loser: Checked) -> None:
    who, options = loser.check.actor, loser.check.play.options
    if stakes := options.get("stakes"):
        scene.note(f"The price for {who.name}: {stakes}")
    if dice := str(options.get("dice", "")):
        count, _, sides = dice.partition("d")
        points = min(-(loser.verdict.margin or 0), _MOST_POINTS)
        rolled = scene.roll(f"{int(count) * points}d{sides}", f"price {who.id}")
        hurt(scene, who.id, rolled.total, [UNSTOPPABLE], arithmetic=rolled.text, dealer=who.id)


class BiddingWar(Mechanism):
    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        play = check.play
        if "bids" not in check.move.traits or not check.target:
            return
        turned = replace(play, actor=check.target.id, target=play.actor, chosen=play.opposed or play.chosen)
        rival = prepare(scene, replace(turned, bonus=int(play.options.get("their bonus", 0))))
        answer = Checked(rival, judge(rival, scene.face("opposing")))
        scene.events.append(answer)
        rolls = [Checked(check, verdict), answer]
        scene.note(f"{_winner(scene, rolls)} wins the bidding war.")
        for roll in rolls:
            if not roll.verdict.success:
                _pay(scene, roll)


MECHANISM = BiddingWar()
