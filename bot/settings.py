"""The host's settings, from the environment or .env."""

import os
from pathlib import Path

from dotenv import dotenv_values
from msgspec import Struct


class Settings(Struct, frozen=True):
    token: str = ""
    database: Path = Path("legsweep.db")
    api_url: str = ""
    gateway_url: str = ""
    commands_per_minute: int = 120


def load_settings() -> Settings:
    found = {**dotenv_values(".env", encoding="utf-8-sig"), **os.environ}
    return Settings(token=found.get("DISCORD_TOKEN") or "")
