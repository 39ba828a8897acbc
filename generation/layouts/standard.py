"""Registers the layouts that ship."""

from generation.layouts import whole_vault
from generation.layouts.rooms import layout as rooms
from generation.pipeline.registry import register_layout

register_layout("rooms", rooms.LAYOUT)
register_layout("vault", whole_vault.LAYOUT)
