"""One module a family. Every Command that a module here declares is found and offered."""

import pkgutil
from importlib import import_module

from bot.commands.declaration import Command

_modules = [import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)]
DECLARED = tuple({c: None for module in _modules for c in vars(module).values() if isinstance(c, Command)})
COMMANDS = tuple(command for command in DECLARED if not command.button_only)
