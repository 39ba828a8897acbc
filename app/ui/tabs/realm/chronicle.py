"""The page that tells the age so far, and the ages before it."""

from app.game.core.narration import Line
from app.game.realm.chronicle import age_summary
from app.game.realm.loop import WorldLoop
from app.game.realm.state import Entry
from app.ui.board.event_display import styled
from app.ui.dialogs import TextDialog
from app.ui.tabs.realm.cards import inheritance_lines
from app.ui.text import Text, line, lines, plain


def chronicle_page(game: WorldLoop) -> TextDialog:
    """It opens at its end, where the latest lines and the figures are."""
    state, age = game.state, game.state.age
    past = state.past_ages[:-1] if age.outcome else state.past_ages
    rows: list[Text] = []
    if past:
        rows += [_heading("Earlier ages"), *map(_entry, past), ""]
    if inherited := list(inheritance_lines(game)):
        rows += [*inherited, ""]
    rows += [_heading(f"Age {age.number}"), *map(_entry, age.chronicle), ""]
    rows.append(plain(". ".join(age_summary(game.content, state)) + ".", "$secondary"))
    return TextDialog("The chronicle", lines(*rows), width=104, at_end=True)


def _heading(text: str) -> Text:
    return plain(text, "bold $primary")


def _entry(entry: Entry) -> Text:
    return line((f"{entry.tick:>5}  ", "$muted"), styled(Line(entry.text, entry.tone)))
