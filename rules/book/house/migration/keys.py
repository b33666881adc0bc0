"""Format 1's keys as today's. It had a key for each thing that a row or a source could do."""

import re
from collections.abc import Callable, Collection
from typing import Any

from grammar.errors import Refusal
from rules.book.house.own_names import KeyPath, tables_in
from rules.book.schema.abilities import FIGURES
from rules.book.shipped import Raw, as_list
from rules.names import suggestion

# Each key of a source that became a kind of rule.
_RULES = {
    "conditions": {key: key for key in ("traits", "denies", "zeroes", "miss-chance", "concealment")},
    "kinds": {"immune": "immunity", "vulnerable": "vulnerability", "strikes-as": "strikes-as"},
    "abilities": {
        "traits": "traits",
        "immune": "immunity",
        "kind": "counts-as",
        "voids": "ignores",
        "below-zero": "fights-on",
    },
}
# These moves did their work in a mechanism, and now have a step for it.
_WORK = {
    "cast-spell": "cast",
    "use-ability": "use-ability",
    "ability-at-work": "use-ability",
    "run-course": "recur",
}
# Mechanisms that became the engine, with the moves that a file took away by switching one off.
_ENGINE = {
    "spells": ("cast-spell",),
    "abilities": ("use-ability", "run-course"),
    "riders": ("ability-at-work",),
}
_ALWAYS_ON = ("feats", "wards", "areas")
_SELECTOR = ("on", "only", "when", "in-totals", "matches")
_GIVE_KEYS = ("stage", "against-target", "repeats", "marks", "tries", "adds-up", "once", "stays", "escape-dc")
_MAIN = {"give": "conditions", "end": "conditions", "show": "stats", "afflict": "affliction"}
_HOW_GIVEN = ("stage", "rounds", "until", "lengthens")
_SUMS = ("by", "times", "plus", "stage", "escape-dc")


def in_todays_keys(written: Raw, own: Collection[KeyPath] = ()) -> Raw:
    """Returns a file's tables in today's keys. What it cannot read is left for the schema to refuse.

    `own` holds the entries that the file made up, which owe nothing to a shipped one of their name.
    """
    file = dict(written)
    for section, change in {
        "moves": lambda key, move: _move("" if ("moves", key) in own else key, move),
        "checks": _move,
        "modifiers": lambda _, modifiers: _each(modifiers, _modifier),
        "conditions": _condition,
        "kinds": lambda _, kind: _with_rules(kind, _RULES["kinds"]),
        "abilities": _ability,
        "spells": _spell,
    }.items():
        if section in file:
            file[section] = _each(file[section], change)
    if isinstance(switched := file.get("mechanisms"), dict):
        file["mechanisms"] = {key: on for key, on in switched.items() if key not in (*_ENGINE, *_ALWAYS_ON)}
        gone = [move for key, moves in _ENGINE.items() if switched.get(key) is False for move in moves]
        if gone and isinstance(moves := file.get("moves", {}), dict):
            file["moves"] = moves | dict.fromkeys(gone, False)
    return file


def refuse_idle_lengths(written: Raw) -> None:
    """Refuses a row that says how a condition is given, and gives none. It names the keys of format 1."""
    for section in ("moves", "checks"):
        for key, move in tables_in(written, section).items():
            for at, row in enumerate(move["outcomes"] if _is_rows(move.get("outcomes")) else ()):
                idle = [name for name in _HOW_GIVEN if row.get(name)]
                if idle and not (row.get("target-gains") or row.get("actor-gains")):
                    raise Refusal(
                        f"{section}.{key}.outcomes[{at}].{idle[0]}: It would have no effect, "
                        "as it needs `target-gains` or `actor-gains` beside it."
                    )


def _each(table: Any, change: Callable[[str, Raw], Raw]) -> Any:
    if not isinstance(table, dict):
        return table
    return {key: change(key, dict(each)) if isinstance(each, dict) else each for key, each in table.items()}


def _is_rows(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, dict) for each in value)


def _take(table: Raw, *keys: str) -> Raw:
    return {key: table.pop(key) for key in keys if key in table}


def _move(key: str, move: Raw) -> Raw:
    if _is_rows(move.get("outcomes")):
        move["outcomes"] = [_outcome(dict(row), _WORK.get(key, "")) for row in move["outcomes"]]
    if "modifiers" in move:
        move["modifiers"] = _each(move["modifiers"], lambda _, modifier: _modifier(key, modifier))
    return move


def _modifier(move: str, modifier: Raw) -> Raw:
    if isinstance(changes := modifier.get("changes"), dict):
        modifier["changes"] = _move(move, dict(changes))
    return modifier


def _outcome(row: Raw, work: str) -> Raw:
    if "steps" in row:
        return row
    steps: list[Raw] = []
    for who, side in (("actor", {"to": "actor"}), ("target", {})):
        if names := row.pop(f"{who}-loses", None):
            steps.append({"step": "end", "conditions": names} | side)
    lasting = _take(row, *_HOW_GIVEN)
    how = {{"rounds": "lasts", "lengthens": "adds-up"}.get(key, key): value for key, value in lasting.items()}
    gives = [
        {"step": "give", "conditions": names} | side | how
        for who, side in (("target", {}), ("actor", {"to": "actor"}))
        if (names := row.pop(f"{who}-gains", None))
    ]
    steps += gives
    if row.pop("siege", False):
        steps.append({"step": "siege"})
    if isinstance(row.get("hurts"), dict):
        steps.append({"step": "damage"} | {{"who": "to"}.get(k, k): v for k, v in row.pop("hurts").items()})
    if stats := row.pop("shows", None):
        steps.append({"step": "show", "stats": stats})
    for key, side in (("provokes", {}), ("target-provokes", {"by": "target"})):
        if row.pop(key, False):
            steps.append({"step": "provoke"} | side)
    if _is_rows(row.get("offers")):
        steps += [{"step": "offer"} | offer for offer in row.pop("offers")]
    if work:
        steps.append({"step": work})
    return _with_steps(row, steps)


def _with_steps(row: Raw, steps: list[Raw]) -> Raw:
    """Returns the row with these steps as a table, each in its shortest form."""
    by_kind: dict[str, list[Raw]] = {}
    for step in steps:
        by_kind.setdefault(step.pop("step"), []).append(step)
    table: Raw = {}
    for kind, (first, *others) in by_kind.items():
        alone = first[_MAIN[kind]] if first.keys() == {_MAIN.get(kind)} else first or True
        table[kind] = [first, *others] if others else alone
    return row | {"steps": table} if table else row


def _with_rules(source: Raw, kinds: dict[str, str], more: Raw | None = None) -> Raw:
    rules = {kind: source.pop(key) or False for key, kind in kinds.items() if key in source} | (more or {})
    if rules and isinstance(own := source.get("rules", {}), dict):
        source["rules"] = _without_keen(rules) | own
    return source


def _without_keen(rules: Raw) -> Raw:
    traits = rules.get("traits")
    if not isinstance(traits, list) or "keen" not in traits:
        return rules
    return rules | {"traits": [name for name in traits if name != "keen"] or False, "threat": 2}


def _condition(_: str, condition: Raw) -> Raw:
    bars = {
        {"bars": "settings"}.get(key, key): each for key, each in _take(condition, "bars", "allows").items()
    }
    return _with_rules(condition, _RULES["conditions"], {"bars": bars} if bars else None)


def _ability(key: str, ability: Raw) -> Raw:
    if isinstance(option := ability.get("option"), dict):
        ability["option"] = _modifier("", dict(option))
    if "does" in ability:
        ability["does"] = _power(ability["does"], f"abilities.{key}.does")
    boons = _boons(ability.pop("boons")) if _is_rows(ability.get("boons")) else None
    return _with_rules(ability, _RULES["abilities"], boons)


def _boons(boons: list[Raw]) -> Raw:
    """A list of boons took the place of the whole of its parent's, and so sets each of these kinds."""
    rules: dict[str, list[Raw]] = {"bonus": [], "swap": [], "threat": []}
    parts = {
        "roll": "roll",
        "damage": "hit-damage",
        "confirm": "confirm",
        "defense": "defense",
        "dc": "spell-dc",
    }
    for boon in map(dict, boons):
        selector, amounts = _take(boon, *_SELECTOR), _take(boon, *parts)
        if (times := boon.pop("threat", 1)) != 1:
            rules["threat"].append({"times": times} | selector)
        if swaps := as_list(boon.pop("swaps", [])):
            rules["swap"].append({"usual": swaps[0], "to": swaps[-1]} | selector)
        alike: dict[str, Raw] = {}
        for key, by in amounts.items():
            totals = {"in-totals": True} if key == "dc" else {}
            bonus = alike.setdefault(f"{by} {totals}", {"to": [], "by": by} | boon | selector | totals)
            bonus["to"].append(parts[key])
        rules["bonus"] += alike.values()
    return dict(rules)


def _spell(key: str, spell: Raw) -> Raw:
    if "does" in spell:
        spell["does"] = _power(spell["does"], f"spells.{key}.does")
    if "forms" in spell:
        spell["forms"] = _each(
            spell["forms"], lambda form, power: _power(power, f"spells.{key}.forms.{form}")
        )
    return spell


def _power(power: Any, where: str) -> Any:
    if not isinstance(power, dict) or not _is_rows(power.get("results")):
        return power
    rows = []
    earlier: Any = {}
    for at, result in enumerate(map(dict, power["results"])):
        if result.pop("reads-target", False):
            result = _of_the_target(result)
        lasts = _duration(result.pop("lasts")) if "lasts" in result else {}
        if result.pop("outlasts", False) and at and isinstance(lasts, dict):
            lasts |= {"more": earlier}
        rows.append(_result(result, lasts, f"{where}.results[{at}]"))
        earlier = lasts
    return {
        ("outcomes" if key == "results" else key): rows if key == "results" else v for key, v in power.items()
    }


def _of_the_target(value: Any, key: str = "") -> Any:
    """Returns a result with each stat in its sums read off the target."""
    if isinstance(value, dict) and key not in ("then", "when"):
        return {name: _of_the_target(each, name) for name, each in value.items()}
    if isinstance(value, list):
        return [_of_the_target(each, key) for each in value]
    if isinstance(value, str) and key in (*_SUMS, "most"):
        name = r"[a-z][a-z0-9]*(?:-[a-z][a-z0-9]*)*"
        return re.sub(name, lambda found: found[0] if found[0] in FIGURES else f"target.{found[0]}", value)
    return value


def _amount(dose: Any) -> Any:
    if not isinstance(dose, dict):
        return dose
    amount = {key: value for key, value in dose.items() if key != "type"}
    return amount["plus"] if amount.keys() == {"plus"} else amount


def _duration(dose: Any) -> Any:
    if not isinstance(dose, dict):
        return dose
    length = {{"type": "unit"}.get(key, key): value for key, value in dose.items() if value != ""}
    # With no amount it came to one of its unit.
    return length if length.keys() & {"dice", "plus"} else length | {"plus": 1}


def _result(result: Raw, lasts: Any, where: str) -> Raw:
    row = _take(result, "on", "when", "group", "text")
    side = {"to": "actor"} if result.pop("to", "") == "user" else {}
    written = result.pop("written", "")
    steps = [{"step": "damage", "weapon": weapon} for weapon in _take(result, "weapon").values()]
    hurts = result.pop("hurts") if _is_rows(result.get("hurts")) else []
    steps += [{"step": "damage"} | dose | ({"written": True} if written else {}) for dose in hurts]
    if written and not hurts:
        steps.append({"step": "damage", "written": True})
    for step in steps:
        # Damage that is a condition's number, as bleed is, lasts and adds up as the row does.
        staged = step.get("written") or step.get("type") in ("bleed", "negative-level") or not _gives(result)
        how = {key: result.get(key) for key in ("adds-up", "tries")}
        how |= {"lasts": lasts, "saves-again": _duration(result.get("saves-again"))}
        step |= {key: value for key, value in how.items() if value and staged}
    if _is_rows(result.get("heals")):
        steps += [{"step": "heal"} | dose for dose in result.pop("heals")]
    steps += _endings(result)
    if give := _give(result, lasts, written == "all"):
        steps.append(give)
    steps = [step | side for step in steps]
    if text := result.pop("afflicts", ""):
        steps.append({"step": "afflict", "affliction": text})
    if "then" in result:
        steps.append({"step": "then", "does": _power(result.pop("then"), f"{where}.then")})
    for key in result:
        raise Refusal(f"{where}: Unknown key `{key[:60]}`, or a value that it does not take.{_meant(key)}")
    return _with_steps(row, steps)


def _meant(key: str) -> str:
    return suggestion(
        key, {"hurts", "heals", "gives", "ends", "lasts", "bonuses", "text", *_GIVE_KEYS} - {key}
    )


def _gives(result: Raw) -> bool:
    return bool(result.keys() & {"gives", "bonuses", "marks", "repeats", "temp", "traits"})


def _endings(result: Raw) -> list[Raw]:
    suspends = _take(result, "suspends")
    steps = [{"step": "end", "conditions": names} | suspends for names in _take(result, "ends").values()]
    how = _take(result, "check", "most", "save-bonus")
    return steps + [
        {"step": "dispel", "words": words} | how | suspends for words in _take(result, "lifts").values()
    ]


def _give(result: Raw, lasts: Any, written: bool) -> Raw | None:
    how, rules = _take(result, *_GIVE_KEYS), _given_rules(result)
    if "saves-again" in result:
        how["saves-again"] = _duration(result.pop("saves-again"))
    what = {"conditions": result.pop("gives")} if "gives" in result else {}
    if not (what or rules or written or how.get("marks") or how.get("repeats")):
        return None
    more = {"written": written, "lasts": lasts, "rules": rules}
    return {"step": "give"} | what | how | {key: value for key, value in more.items() if value}


def _given_rules(result: Raw) -> Raw:
    rules = {
        "immunity" if key == "immune" else key: v
        for key, v in _take(result, "immune", "traits", "strikes-as").items()
    }
    if _is_rows(result.get("bonuses")):
        rules["bonus"] = [_bonus(dict(bonus)) for bonus in result.pop("bonuses")]
    resistances = [{"to": energy, "half": True} for energy in as_list(result.pop("halves", []))]
    if isinstance(resist := result.pop("resist", None), dict):
        resistances.append({"to": resist.get("type", ""), "points": _amount(resist)})
    if dr := re.fullmatch(r"(\d+)/(.*)", str(result.pop("dr", ""))):
        rules["damage-reduction"] = {"points": int(dr[1]), "unless": dr[2]}
    if isinstance(pool := result.pop("absorbs", None), dict) and pool.get("type"):
        resistances.append({"to": pool["type"], "pool": _amount(pool)})
    elif pool and dr:
        rules["damage-reduction"]["pool"] = _amount(pool)
    if resistances:
        rules["resistance"] = resistances if len(resistances) > 1 else resistances[0]
    if size := _take(result, "size", "becomes"):
        rules["size"] = {"becomes": size["becomes"]} if "becomes" in size else size["size"]
    simple: dict[str, tuple[str, Callable[[Any], Any]]] = {
        "temp": ("temporary-hit-points", lambda dose: {"points": _amount(dose)}),
        "images": ("doubles", lambda dose: {"count": _amount(dose), "most": 8}),
        "concealment": ("concealment", lambda percent: {"percent": percent, "illusion": True}),
        "weapon-dice": (
            "extra-damage",
            lambda text: dict(zip(("dice", "type"), str(text).split(), strict=False)),
        ),
    }
    rules |= {kind: change(result.pop(key)) for key, (kind, change) in simple.items() if key in result}
    return {kind: rule for kind, rule in _without_keen(rules).items() if rule}


def _bonus(bonus: Raw) -> Raw:
    if "less" in bonus:
        bonus |= {"by": _amount(bonus.pop("less")), "penalty": True}
    return bonus
