"""Offers `!create`. Its arithmetic is in `rules.creation`, and it changes nothing in play."""

from rules.mechanisms import Mechanism

MECHANISM = Mechanism()
