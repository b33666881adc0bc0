"""What one command may hold. Tightening any of these would break commands that work today."""

LENGTH = 2000
DIGITS = 9
NESTING = 20
# Rerolled and exploded dice count too, as does every repeat of `!rr`.
DICE = 5000
REPEATS = 100
