"""Front matter that nests its figures, as vaults made from Archives of Nethys do, put as plain fields."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from rules.book.shipped import as_list
from rules.sheets.named_fields import FieldValue, field_key, flat

_Table = Mapping[str, FieldValue]


def unnested(fields: _Table) -> dict[str, FieldValue]:
    """Returns the fields with each table that stands for a line written as that line."""
    plain: dict[str, FieldValue] = {}
    for name, value in fields.items():
        key = field_key(name)
        if key == "dr" and isinstance(value, list):
            plain[name] = [_dr(each) for each in value]
        elif isinstance(value, dict):
            plain |= dict(_opened(key, value)) or {name: value}
        else:
            plain[name] = value
    return plain


def _opened(key: str, written: _Table) -> Iterator[tuple[str, FieldValue]]:
    table = {field_key(name): value for name, value in written.items()}
    total = next(
        (table[name] for name in (key, "total", "value", "max", "bonus", "base") if name in table), ""
    )
    if key in ("ac", "armorclass"):
        yield from (("ac", total), ("touch", table.get("touch", "")), ("ff", table.get("flatfooted", "")))
        if isinstance(parts := table.get("components"), dict):
            yield "ac-mods", [f"+{flat(v)} {k}".replace("+-", "-") for k, v in parts.items() if k != "other"]
    elif key in ("hp", "hitpoints"):
        yield from (("hp", total), ("hd", table.get("long", "")))
        weakness = flat(table.get("regenerationweakness", ""))
        healing = {
            "fast healing": flat(table.get("fasthealing", "")),
            "regeneration": flat(table.get("regeneration", "")),
        }
        mends = ", ".join(f"{k} {v}" for k, v in healing.items() if v)
        yield "hp-mods", f"{mends} ({weakness})" if weakness else mends
    elif key in ("init", "initiative"):
        yield "init", total[0] if isinstance(total, list) and total else total
    elif key in ("speed", "speeds"):
        modes = (
            f"{mode} {flat(table[mode])}" for mode in ("fly", "swim", "climb", "burrow") if mode in table
        )
        yield "speed", [total or table.get("land", ""), *modes]
    elif key == "abilityscores":
        yield key, {name: value or "-" for name, value in written.items()}
    elif key == "attacks":
        yield "special-attacks", table.get("special", "")
        for kind in ("melee", "ranged"):
            yield kind, " or ".join(_attacks(each) for each in as_list(table.get(kind, [])))
    elif key in ("spells", "spelllikeabilities") and "entries" in table:
        yield from _spells(key, table)


def _attacks(together: FieldValue) -> str:
    return flat([each.get("text", each) if isinstance(each, dict) else each for each in as_list(together)])


def _dr(layer: FieldValue) -> FieldValue:
    if not isinstance(layer, dict):
        return layer
    pool = flat(layer.get("max_absorb", ""))
    reduction = f"{flat(layer.get('amount', ''))}/{flat(layer.get('weakness', '-'))}"
    return f"{reduction} ({pool} points)" if pool else reduction


def _spells(key: str, table: _Table) -> Iterator[tuple[str, FieldValue]]:
    """Yields the spells of every source as one text, each list under its usual heading."""
    entries = [each for each in as_list(table["entries"]) if isinstance(each, dict)]
    lists = []
    for source in as_list(table.get("sources", {}))[:10]:
        if isinstance(source, dict):
            kind = (
                f"spells {flat(source.get('type', 'known'))}" if key == "spells" else "spell-like abilities"
            )
            own = [each for each in entries if each.get("source") == source.get("name")]
            lists.append(f"{kind} (CL {flat(source.get('CL', ''))}) {' '.join(_groups(own, source))}")
    yield "spells-known" if key == "spells" else "spell-like-abilities", "\n".join(lists)


def _groups(entries: list[dict[str, FieldValue]], source: _Table) -> Iterator[str]:
    slots = source.get("slots")
    for group, spells in groupby(entries, lambda each: flat(each.get("level", each.get("freq", "")))):
        uses = flat(slots.get(group, "")) if isinstance(slots, dict) else ""
        listed = (
            flat(each)
            + "".join(
                f" ({label}{flat(each[k])})" for k, label in (("count", ""), ("DC", "DC ")) if k in each
            )
            for each in spells
        )
        daily = f" ({uses}/day)" if uses.isdecimal() else ""
        yield f"{group}{daily}-{', '.join(listed)};"
