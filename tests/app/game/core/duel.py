"""A hero and the core rules, with no game round them."""

from typing import get_args

from app.game.core.actor import Actor
from app.game.core.context import RulesContext
from app.game.core.effects import CORE_HANDLERS
from app.game.core.growth import make_hero
from generation.content.fields import CheckKind
from generation.content.loader import load_content
from generation.pipeline.rng import DeterministicRNG, Domain


def hero_with(*pack):
    content, check_attributes = load_content(), dict.fromkeys(get_args(CheckKind), "STR")
    ctx = RulesContext(content, DeterministicRNG("1", Domain.PLAY), check_attributes, CORE_HANDLERS)
    hero = make_hero(ctx, Actor, content.classes["fighter"])
    hero.pack = list(pack)
    for item in hero.gear.values():
        item.letter = ""
    return ctx, hero
