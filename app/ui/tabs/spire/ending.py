"""The end screen of a climb."""

from app.game.spire.climb import Climb
from app.ui.board.panels import hero_title
from app.ui.tabs.ending import Ending
from app.ui.tabs.spire.house_menus import stored_names
from app.ui.tabs.spire.house_page import fate
from app.ui.talents import build_line
from generation.words import capitalised, counted, listed

_HEADINGS = {"won": "The top of the Spire", "died": "The climb is over", "exited": "Home"}


def ending_of(climb: Climb, problem: str) -> Ending:
    summary = climb.summary()
    return Ending(
        _HEADINGS[summary.outcome],
        summary,
        who=hero_title(climb.content, climb.hero),
        fate=capitalised(fate(summary)),
        figures={"of 5 Guardians": climb.state.guardians},
        notes=[
            *filter(
                None, [build_line(climb.content, climb.hero), _what_the_house_gains(climb), problem]
            )
        ],
        home="House",
    )


def _what_the_house_gains(climb: Climb) -> str:
    if not climb.setup.id:
        return "It was practice, so the House is unchanged."
    bequest = climb.bequest()
    gains = [f"{bequest.knowledge} Knowledge"] * bool(bequest.knowledge)
    gains += [f"{counted(len(bequest.pages), 'page')} of lore"] * bool(bequest.pages)
    gains += [f"{bequest.gold} gold"] * bool(bequest.gold)
    gains += stored_names(climb.content, bequest.items)
    lost = "All that was carried is lost. " * (bequest.heir.outcome == "died")
    return f"{lost}The House gains {listed(gains)}."
