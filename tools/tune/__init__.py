"""Optimises a tuning by self-play. docs/tuning.md is its manual."""


class TuneError(Exception):
    """Something that the user must put right."""
