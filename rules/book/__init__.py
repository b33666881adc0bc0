"""Rulesets as data, and the starter bestiary."""
