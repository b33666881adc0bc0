"""Reading a sentence in plain words as a command, after it has failed as one. The phrases are in TOML."""
