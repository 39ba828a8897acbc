"""Shows a chain of reactions before it is set off: as marks on the map, and in words."""

from collections import Counter
from collections.abc import Sequence

from textual.content import Content

from app.game.core.describe import sentence
from app.game.grid.predictions import Prediction
from app.game.grid.reactions.preview import ChainPreview, PreviewedStep
from app.game.grid.state import Creature
from app.game.grid.view import HeroView
from app.ui.board.map_overlay import Highlight
from app.ui.board.scene import countdown
from app.ui.look import Look
from app.ui.text import line, lines, plain
from app.ui.widgets.log import MessageLog
from generation.words import counted

HARMLESS = "°"
"""The sign of a tile that changes, and hurts nobody."""
_MOST_LINKS = 4
_MOST_OUTCOMES = 3


def outcomes_text(outcomes: Sequence[Prediction]) -> Content | None:
    words = [each.words for each in outcomes[:_MOST_OUTCOMES]]
    return plain(sentence(["; ".join(words)]), "$accent") if words else None


def outcome_highlights(outcomes: Sequence[Prediction], colour: str) -> list[Highlight]:
    return [Highlight(each.tiles, colour, each.mark) for each in outcomes]


def _known_links(view: HeroView, chain: ChainPreview) -> list[PreviewedStep]:
    return [link for link in chain.links if link.step.area.overlaps(view.seen)]


def chain_highlights(view: HeroView, chain: ChainPreview) -> list[Highlight]:
    """A tile shows the first harm that reaches it, and fainter the later that comes."""
    found, unmarked = [], view.seen
    for turn, step, harmful in sorted(chain.links, key=lambda link: (not link.harmful, link.turn)):
        if tiles := step.area & unmarked:
            sign, strength = countdown(turn) if harmful else HARMLESS, max(0.5 - 0.04 * turn, 0.22)
            found.append(Highlight(list(tiles), step.reaction.colour, sign, strength))
            unmarked -= tiles
    return found


def chain_text(view: HeroView, chain: ChainPreview, look: Look) -> Content | None:
    """Who would be caught comes first, since a small screen may cut the rest short."""
    if not (links := _known_links(view, chain)):
        return None
    colours = {(step.source.name, step.reaction.verb): step.reaction.colour for _, step, _ in links}
    told, last = [], ""
    for (name, verb), colour in colours.items():
        subject, last = "it" if name == last else f"the {name.lower()}", name
        told.append(plain(f"{subject} {verb}", look.ink(colour) if look.colour else ""))
    told[_MOST_LINKS:] = [plain("and more")] * (len(told) > _MOST_LINKS)
    story = line(("If you do: ", "$muted"), plain(" → ", "$muted").join(told), ".")
    if not any(link.harmful for link in links):
        return story
    return lines(line(*_warning(chain, view.hero), _victims(view, chain)), story)


def _warning(chain: ChainPreview, hero: Creature) -> list[Content]:
    turns = [link.turn for link in chain.links if link.endangers(hero)]
    if not turns:
        return []
    if min(turns) <= 1:
        return [plain(" YOU WOULD BE CAUGHT! ", "bold reverse $error"), plain(" ")]
    return [plain(f"It reaches you in {counted(min(turns), 'turn')}! ", "bold $warning")]


def _victims(view: HeroView, chain: ChainPreview) -> Content:
    names = Counter(monster.name for monster in view.monsters() if chain.endangers(monster))
    if not names:
        return plain("What it sets off catches no foe in sight.", "$muted")
    listed = ", ".join(name + f" ×{count}" * (count > 1) for name, count in names.items())
    return plain(f"It catches: {listed}.", "bold $success")


class PreviewLog(MessageLog):
    """A log that gives way to the words of a preview for as long as there is one."""

    _preview: Content | None = None

    def preview(self, text: Content | None) -> None:
        if text is not self._preview:
            self._preview = text
            self.refresh()

    def render(self) -> Content:
        return self._preview or super().render()
