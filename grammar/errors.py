"""The one error that users are meant to read."""


class Refusal(Exception):
    """Input that cannot be played. The message names the cause and, where it can, a way that works."""
