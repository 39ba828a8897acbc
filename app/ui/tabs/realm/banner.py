"""The line across the top: the threat, the town's health, and urgent news."""

from collections.abc import Iterator

from textual.content import Content

from app.game.realm.ages import last_entrance, tiers_beaten
from app.game.realm.loop import WorldLoop
from app.game.realm.orders import place_name
from app.game.realm.state import MOST_THREAT, TOWN_HEALTH
from app.ui.text import health_style, line, meter, plain
from generation.content.realm import TIERS
from generation.words import counted

_WIDE, _NARROW = 110, 60


def banner(game: WorldLoop, width: int) -> Content:
    age, beaten = game.state.age, tiers_beaten(game.land, game.state)
    threat, bar = int(age.threat), 12 if width >= _WIDE else 5
    threat_style = health_style(MOST_THREAT - threat, MOST_THREAT)
    town_style = health_style(age.town_health, TOWN_HEALTH)
    pips = (("●", "$accent") if tier in beaten else ("○", "$muted") for tier in TIERS)
    parts = [
        plain(f"Age {age.number}", "bold $primary"),
        line(
            "Threat ",
            meter(threat, MOST_THREAT, bar, threat_style),
            (f" {threat:<2}", threat_style),
        ),
        line(
            "Town ",
            meter(age.town_health, TOWN_HEALTH, bar, town_style),
            (f" {age.town_health:<2}", town_style),
        ),
    ]
    if width >= _NARROW:
        parts.append(line("Tiers " * (width >= _WIDE), *pips))
    else:
        parts = parts[1:]
    return Content("  ").join([*parts, plain(" · ", "$muted").join(_news(game, width >= _WIDE))])


def _news(game: WorldLoop, wide: bool) -> Iterator[Content]:
    """The most pressing first, since the end may be cut off."""
    age, orders = game.state.age, game.state.orders
    if age.outcome:
        yield plain("The age is won" if age.outcome == "won" else "The town has fallen", "bold")
        return
    if not age.town_health:
        yield plain("The gate is down!", "bold reverse $error")
    elif bands := sorted(age.bands, key=game.bands.distance):
        band, more = bands[0], f" +{len(bands) - 1}" * (len(bands) > 1)
        name = band.name if wide else band.name.rpartition(" ")[2].capitalize()
        if band.siege_ticks:
            yield plain(f" {name} at the walls!{more} ", "bold reverse $error")
        else:
            steps = counted(game.bands.distance(band), "step")
            yield plain(f"{name} {steps} out{more}", "bold $warning")
    if last := last_entrance(game.content, game.land):
        yield plain(f"{game.now.name_of(last)} is open", "$accent")
    yield plain(orders.stance, "$secondary")
    if orders.bounty:
        yield plain(f"bounty: {place_name(game.content, game.land, orders.bounty)}", "$secondary")
    if orders.building:
        yield plain(
            f"next: {game.content.realm.ages.buildings[orders.building].name}", "$secondary"
        )
