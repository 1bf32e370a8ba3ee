"""Packs of cards, characters and boards: reading, checking and writing them."""

from storydec.packs.loading import Reading, built_in_packs, inspect_pack, load_pack, pack_from_data, read_pack
from storydec.packs.problems import BadPack, Problem
from storydec.packs.writing import pack_to_data, pack_workbook, write_pack

__all__ = [
    "BadPack",
    "Problem",
    "Reading",
    "built_in_packs",
    "inspect_pack",
    "load_pack",
    "pack_from_data",
    "pack_to_data",
    "pack_workbook",
    "read_pack",
    "write_pack",
]
