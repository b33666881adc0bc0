"""Everything that speaks to Discord. Nothing else imports discord.py."""
