"""Creatures that play themselves: what a play would do, which to make, a whole turn and a whole fight."""
