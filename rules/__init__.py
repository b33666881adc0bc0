"""The game itself: no Discord, no database, no clock, and dice are handed in."""
