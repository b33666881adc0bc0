"""Every mechanism by the key that switches it on, and the check of what each needs."""

import dataclasses

from grammar.errors import Refusal
from rules.book.book import Book
from rules.book.validation.records import among
from rules.creatures.identified import KNOWN
from rules.mechanisms.acrobatics.barred_skills import BarredSkills
from rules.mechanisms.acrobatics.flanked_ways import FlankedWays
from rules.mechanisms.acrobatics.footing import Footing
from rules.mechanisms.acrobatics.soft_landings import SoftLandings
from rules.mechanisms.aviona.aid_another import AidAnother
from rules.mechanisms.aviona.battle_fatigue import BattleFatigue
from rules.mechanisms.aviona.bidding_war import BiddingWar
from rules.mechanisms.aviona.binds import Binds
from rules.mechanisms.aviona.body_shield import BodyShield
from rules.mechanisms.aviona.breathers import Breathers
from rules.mechanisms.aviona.character_creation import CharacterCreation
from rules.mechanisms.aviona.corruption import Corruption
from rules.mechanisms.aviona.counters import Counters
from rules.mechanisms.aviona.diminishing_returns import DiminishingReturns
from rules.mechanisms.aviona.half_levels import HalfLevels
from rules.mechanisms.aviona.hero_points import HeroPoints
from rules.mechanisms.aviona.immediate_actions import ImmediateActions
from rules.mechanisms.aviona.losing_a_turn import LosingATurn
from rules.mechanisms.aviona.low_attributes import LowAttributes
from rules.mechanisms.aviona.multiattack import Multiattack
from rules.mechanisms.aviona.natural_iteratives import NaturalIteratives
from rules.mechanisms.aviona.opposed_ties import OpposedTies
from rules.mechanisms.aviona.paired_attacks import PairedAttacks
from rules.mechanisms.aviona.parrying import Parrying
from rules.mechanisms.aviona.precision_damage import PrecisionDamage
from rules.mechanisms.aviona.preemptive_actions import PreemptiveActions
from rules.mechanisms.aviona.shield_bonuses import ShieldBonuses
from rules.mechanisms.aviona.skill_criticals import SkillCriticals
from rules.mechanisms.aviona.spell_bonuses import SpellBonuses
from rules.mechanisms.aviona.tactical_movement import TacticalMovement
from rules.mechanisms.aviona.unliving_hit_points import UnlivingHitPoints
from rules.mechanisms.core.aiding import Aiding
from rules.mechanisms.core.ammunition import Ammunition
from rules.mechanisms.core.broken_weapons import BrokenWeapons
from rules.mechanisms.core.charges import Charges
from rules.mechanisms.core.constant_effects import ConstantEffects
from rules.mechanisms.core.defensive_rolls import DefensiveRolls
from rules.mechanisms.core.disturbed_minds import DisturbedMinds
from rules.mechanisms.core.doors import Doors
from rules.mechanisms.core.fallen_gear import FallenGear
from rules.mechanisms.core.forced_movement import ForcedMovement
from rules.mechanisms.core.grapple_upkeep import GrappleUpkeep
from rules.mechanisms.core.growing_room import GrowingRoom
from rules.mechanisms.core.held_weapons import HeldWeapons
from rules.mechanisms.core.item_use import ItemUse
from rules.mechanisms.core.journeys import Journeys
from rules.mechanisms.core.kept_up_powers import KeptUpPowers
from rules.mechanisms.core.lingering_tricks import LingeringTricks
from rules.mechanisms.core.long_castings import LongCastings
from rules.mechanisms.core.long_runs import LongRuns
from rules.mechanisms.core.massive_damage import MassiveDamage
from rules.mechanisms.core.mounted_combat import MountedCombat
from rules.mechanisms.core.mounts import Mounts
from rules.mechanisms.core.movement import Movement
from rules.mechanisms.core.negative_levels import NegativeLevels
from rules.mechanisms.core.opportunities import Opportunities
from rules.mechanisms.core.own_turn import OwnTurn
from rules.mechanisms.core.pauses import Pauses
from rules.mechanisms.core.precarious_ground import PrecariousGround
from rules.mechanisms.core.provoking_shots import ProvokingShots
from rules.mechanisms.core.ranges import Ranges
from rules.mechanisms.core.reactions import Reactions
from rules.mechanisms.core.readied_actions import ReadiedActions
from rules.mechanisms.core.readied_place import ReadiedPlace
from rules.mechanisms.core.real_gear import RealGear
from rules.mechanisms.core.removable_tricks import RemovableTricks
from rules.mechanisms.core.standard_actions import StandardActions
from rules.mechanisms.core.struggles import Struggles
from rules.mechanisms.core.suffocation import Suffocation
from rules.mechanisms.core.summonings import Summonings
from rules.mechanisms.core.sustained_spells import SustainedSpells
from rules.mechanisms.core.swarms import Swarms
from rules.mechanisms.core.ties_hold import TiesHold
from rules.mechanisms.core.training import Training
from rules.mechanisms.core.traps import Traps
from rules.mechanisms.core.unarmed_strikes import UnarmedStrikes
from rules.mechanisms.core.weapon_facts import WeaponFacts
from rules.mechanisms.core.zones import Zones
from rules.mechanisms.epic_path.action_points import ActionPoints
from rules.mechanisms.epic_path.altitudes import Altitudes
from rules.mechanisms.epic_path.assists import Assists
from rules.mechanisms.epic_path.death_rolls import DeathRolls
from rules.mechanisms.epic_path.delayed_conditions import DelayedConditions
from rules.mechanisms.epic_path.distances import Distances
from rules.mechanisms.epic_path.dropped_weapons import DroppedWeapons
from rules.mechanisms.epic_path.held_breath import HeldBreath
from rules.mechanisms.epic_path.kicked_gear import KickedGear
from rules.mechanisms.epic_path.maneuver_order import ManeuverOrder
from rules.mechanisms.epic_path.maneuver_weapons import ManeuverWeapons
from rules.mechanisms.epic_path.panic import Panic
from rules.mechanisms.epic_path.paralysis import Paralysis
from rules.mechanisms.epic_path.passing_foes import PassingFoes
from rules.mechanisms.epic_path.poisoned_weapons import PoisonedWeapons
from rules.mechanisms.epic_path.save_dcs import SaveDCs
from rules.mechanisms.epic_path.skill_naturals import SkillNaturals
from rules.mechanisms.epic_path.slipped_bonds import SlippedBonds
from rules.mechanisms.fanadv.captured_gear import CapturedGear
from rules.mechanisms.hooks import Mechanism
from rules.mechanisms.three_action.armed_maneuvers import ArmedManeuvers
from rules.mechanisms.three_action.concentration import Concentration
from rules.mechanisms.three_action.critical_immunity import CriticalImmunity
from rules.mechanisms.three_action.mishaps import Mishaps
from rules.mechanisms.three_action.proficiency import Proficiency
from rules.mechanisms.three_action.selection import Selection
from rules.mechanisms.three_action.three_actions import ThreeActions
from rules.mechanisms.three_action.tightening_grip import TighteningGrip
from rules.mechanisms.three_action.treatment import Treatment
from rules.names import listed

# Within one phase, mechanisms run in this order, however a ruleset lists them.
REGISTRY: dict[str, Mechanism] = {
    # Core
    "own-turn": OwnTurn(),
    "standard-actions": StandardActions(),
    "readied-place": ReadiedPlace(),
    "readied-actions": ReadiedActions(),
    "negative-levels": NegativeLevels(),
    "grapple-upkeep": GrappleUpkeep(),
    "charges": Charges(),
    "constant-effects": ConstantEffects(),
    "broken-weapons": BrokenWeapons(),
    "unarmed-strikes": UnarmedStrikes(),
    "weapon-facts": WeaponFacts(),
    "held-weapons": HeldWeapons(),
    "fallen-gear": FallenGear(),
    "real-gear": RealGear(),
    "item-use": ItemUse(),
    "ammunition": Ammunition(),
    "long-runs": LongRuns(),
    "ranges": Ranges(),
    "provoking-shots": ProvokingShots(),
    "opportunities": Opportunities(),
    "disturbed-minds": DisturbedMinds(),
    "aiding": Aiding(),
    "lingering-tricks": LingeringTricks(),
    "removable-tricks": RemovableTricks(),
    "zones": Zones(),
    "long-castings": LongCastings(),
    "sustained-spells": SustainedSpells(),
    "struggles": Struggles(),
    "swarms": Swarms(),
    "reactions": Reactions(),
    "kept-up-powers": KeptUpPowers(),
    "pauses": Pauses(),
    "defensive-rolls": DefensiveRolls(),
    "summonings": Summonings(),
    "mounts": Mounts(),
    "mounted-combat": MountedCombat(),
    "movement": Movement(),
    "journeys": Journeys(),
    "forced-movement": ForcedMovement(),
    "precarious-ground": PrecariousGround(),
    "doors": Doors(),
    "traps": Traps(),
    "growing-room": GrowingRoom(),
    "massive-damage": MassiveDamage(),
    "training": Training(),
    "ties-hold": TiesHold(),
    "suffocation": Suffocation(),
    # Epic Path
    "assists": Assists(),
    "delayed-conditions": DelayedConditions(),
    "poisoned-weapons": PoisonedWeapons(),
    "maneuver-order": ManeuverOrder(),
    "maneuver-weapons": ManeuverWeapons(),
    "dropped-weapons": DroppedWeapons(),
    "passing-foes": PassingFoes(),
    "save-dcs": SaveDCs(),
    "slipped-bonds": SlippedBonds(),
    "distances": Distances(),
    "altitudes": Altitudes(),
    "held-breath": HeldBreath(),
    "skill-naturals": SkillNaturals(),
    "death-rolls": DeathRolls(),
    "action-points": ActionPoints(),
    "panic": Panic(),
    "paralysis": Paralysis(),
    "kicked-gear": KickedGear(),
    # FantasyAdventure
    "captured-gear": CapturedGear(),
    # Three Actions
    "three-actions": ThreeActions(),
    "concentration": Concentration(),
    "proficiency": Proficiency(),
    "tightening-grip": TighteningGrip(),
    "selection": Selection(),
    "armed-maneuvers": ArmedManeuvers(),
    "mishaps": Mishaps(),
    "critical-immunity": CriticalImmunity(),
    "treatment": Treatment(),
    # Aviona
    "character-creation": CharacterCreation(),
    "low-attributes": LowAttributes(),
    "unliving-hit-points": UnlivingHitPoints(),
    "natural-iteratives": NaturalIteratives(),
    "paired-attacks": PairedAttacks(),
    "preemptive-actions": PreemptiveActions(),
    "multiattack": Multiattack(),
    "immediate-actions": ImmediateActions(),
    "aid-another": AidAnother(),
    "breathers": Breathers(),
    "losing-a-turn": LosingATurn(),
    "binds": Binds(),
    "counters": Counters(),
    "precision-damage": PrecisionDamage(),
    "parrying": Parrying(),
    "body-shield": BodyShield(),
    "shield-bonuses": ShieldBonuses(),
    "opposed-ties": OpposedTies(),
    "bidding-war": BiddingWar(),
    "hero-points": HeroPoints(),
    "spell-bonuses": SpellBonuses(),
    "corruption": Corruption(),
    "half-levels": HalfLevels(),
    "battle-fatigue": BattleFatigue(),
    "diminishing-returns": DiminishingReturns(),
    "skill-criticals": SkillCriticals(),
    "tactical-movement": TacticalMovement(),
    # The acrobatics add-on
    "footing": Footing(),
    "barred-skills": BarredSkills(),
    "soft-landings": SoftLandings(),
    "flanked-ways": FlankedWays(),
}
TRAITS = frozenset(trait for mechanism in REGISTRY.values() for trait in mechanism.traits)
_KEPT = (KNOWN, *(key for mechanism in REGISTRY.values() for key in mechanism.memory_keys))
MEMORY_KEYS = {key.name: key for key in _KEPT}


def switched_on(book: Book) -> Book:
    """Returns the book with its mechanisms in order. One that lacks a move that it plays is left off."""
    among("mechanisms", (*book.mechanisms, *book.settings), REGISTRY, "mechanism")
    keys = [k for k in REGISTRY if k in book.mechanisms and {*REGISTRY[k].needs.moves} <= book.moves.keys()]
    keys.sort(key=lambda key: REGISTRY[key].phase)
    unmet = tuple(key for key in book.mechanisms if key not in keys)
    hooks = tuple(REGISTRY[key] for key in keys)
    return dataclasses.replace(book, mechanisms=tuple(keys), hooks=hooks, unmet=unmet)


def check_needs(book: Book) -> None:
    """Refuses a book that has a mechanism or a setting without all that it needs."""
    for key in (*book.unmet, *book.mechanisms, *book.settings):
        needs = REGISTRY[key].needs
        where = f"settings.{key}" if key in book.settings else f"mechanisms.{key}"
        lacking = [
            f"`[{section}.{name}]`"
            for section in ("moves", "conditions", "stats", "tables")
            for name in getattr(needs, section)
            if name not in getattr(book, section)
        ]
        if lacking:
            raise Refusal(
                f"{where}: it needs {listed(lacking, 'and')}. Add what is missing, "
                f"extend a ruleset that has it, or set `{key} = false`."
            )
        for other in needs.without:
            if other in book.mechanisms:
                raise Refusal(f"{where}: it takes the place of `{other}`. Set `{other} = false` too.")
