"""What a phone types, read as what it looks like."""

_LOOKALIKES = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc`", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u00a0\u2007\u2009\u202f", " ")
    | dict.fromkeys("\u00ad\u200b\u2060\ufeff", "")
)


def plain(text: str) -> str:
    """Backticks go too: they are the only markup in a reply, so users' text must not carry any."""
    return text.replace("`", "'") if text.isascii() else text.translate(_LOOKALIKES)
