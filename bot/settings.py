"""The host's settings, from the environment or .env."""

import os
from pathlib import Path

from dotenv import dotenv_values
from msgspec import Struct

HOW_TO_GET_A_TOKEN = (
    "Get one at https://discord.com/developers/applications (your application, Bot, Reset Token) "
    "and put DISCORD_TOKEN=... in .env."
)


class Settings(Struct, frozen=True):
    token: str = ""
    database: Path = Path("legsweep.db")
    api_url: str = ""
    gateway_url: str = ""
    commands_per_minute: int = 120


def load_settings(file: Path = Path(".env")) -> Settings:
    found = _read(file) | {name: value.strip() for name, value in os.environ.items()}
    defaults = Settings()
    return Settings(
        token=found.get("DISCORD_TOKEN", ""),
        database=Path(found.get("LEGSWEEP_DB") or defaults.database).expanduser(),
        api_url=found.get("DISCORD_API_URL", ""),
        gateway_url=found.get("DISCORD_GATEWAY_URL", ""),
    )


def _read(file: Path) -> dict[str, str]:
    return {name: value or "" for name, value in dotenv_values(file, encoding="utf-8-sig").items()}
