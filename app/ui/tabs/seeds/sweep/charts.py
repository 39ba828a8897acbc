"""A sweep's statistics, a page at a time."""

from collections.abc import Sequence
from itertools import zip_longest
from math import ceil
from statistics import fmean

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widget import Widget

from app.ui.look import Look
from app.ui.map.colour import hex_of
from app.ui.map.highlight import hue, ramp
from app.ui.map.picture import Picture
from app.ui.text import Text, fit, line, lines, meter, plain
from app.ui.widgets.base import studio_of
from app.ui.widgets.panel import Panel
from generation.sweeps.facts import FAILED, UNMADE, Vocabulary
from generation.sweeps.histogram import Histogram, figure
from generation.sweeps.statistics import Statistics
from generation.words import counted

METRICS, HEAT, CHECKS = "metrics", "heat", "checks"
_SHADES = " ·░▒▓█"
_CARD = 20
_SLIM = 60


class Charts(Widget):
    def __init__(self) -> None:
        super().__init__(classes="box")
        self.statistics, self.page = Statistics(), METRICS
        self._checks: list[str] = []
        self._kinds: list[str] = []
        self._layer = 0
        self._text, self._picture = Panel(), Picture()
        self._scroll = VerticalScroll(self._text, can_focus=False)

    def compose(self) -> ComposeResult:
        yield from (self._scroll, self._picture)

    def begin(self, words: Vocabulary) -> None:
        """The pages are there before the first floor is, so that none shifts under a key."""
        self.statistics = Statistics()
        self._checks = [name for name in words.kinds[FAILED] if name != UNMADE]
        self._kinds = [kind for kind in words.kinds if kind != FAILED]

    @property
    def pages(self) -> list[str]:
        return [METRICS, *self._kinds, *[HEAT] * bool(self.statistics.heat), CHECKS]

    def turn(self, by: int) -> None:
        pages = self.pages
        now = pages.index(self.page) if self.page in pages else 0
        self.page = pages[(now + by) % len(pages)]
        self._scroll.scroll_home(animate=False)

    def next_layer(self) -> None:
        self._layer += self.page == HEAT
        self.page = HEAT if self.statistics.heat else self.page

    def scroll_pages(self, by: int) -> None:
        self._scroll.scroll_relative(y=by * (self._scroll.size.height - 1), animate=False)

    def show_text(self, title: str, text: Text) -> None:
        """Words in place of any chart."""
        self.border_title, self.border_subtitle = plain(title), ""
        self._scroll.display, self._picture.display = True, False
        self._text.show(text)

    def redraw(self) -> None:
        statistics, look = self.statistics, studio_of(self).look
        page = self.page if self.page in self.pages else METRICS
        names = (
            plain(n, "reverse $accent" if n == page else "not bold $muted") for n in self.pages
        )
        self.border_title = Content(" ").join(names)
        self._scroll.display, self._picture.display = True, False
        if page == HEAT:
            self._draw_heat(look)
        elif page == CHECKS:
            self.border_subtitle = plain(f"of {counted(statistics.floors, 'floor')} made")
            checks = dict.fromkeys([*statistics.failures, *self._checks])
            self._text.show(lines(*(_check(name, statistics) for name in checks)))
        elif page == METRICS:
            floors = counted(statistics.matches.total(), "floor")
            self.border_subtitle = plain(f"~ is the mean of {floors}")
            self._text.show(lambda width: _histograms(statistics, width, look))
        else:
            depths = statistics.depths
            by_depth = f", by depth {depths[0]} to {depths[-1]}" if len(depths) > 1 else ""
            self.border_subtitle = plain(f"share of floors{by_depth}")
            self._text.show(lambda width: _census(statistics, page, width, look))

    def _draw_heat(self, look: Look) -> None:
        from generation.sweeps.heat import LAYERS

        maps = [(heat, name) for _, heat in sorted(self.statistics.heat.items()) for name in LAYERS]
        heat, layer = maps[self._layer % len(maps)]
        self.border_subtitle = line((layer, "bold"), f": brightest is {heat.peak(layer):.0%}")
        shares = heat.shares(layer)
        if look.colour and not look.ascii:
            self._scroll.display, self._picture.display = False, True
            self._picture.show([[ramp(each) if each else None for each in row] for row in shares])
        else:
            self._text.show(lambda width: lines(*shaded(shares, width)))


def shaded(shares: Sequence[Sequence[float]], width: int) -> list[str]:
    """A heat map in text: two columns a tile if they fit, or else a column for a block of tiles."""
    columns = len(shares[0])
    if 2 * columns <= width:
        return ["".join(_shade(each) * 2 for each in row) for row in shares]
    across = ceil(columns / max(width, 1))
    bands = (shares[y : y + 2 * across] for y in range(0, len(shares), 2 * across))
    return [
        "".join(
            _shade(fmean(each for row in band for each in row[x : x + across]))
            for x in range(0, columns, across)
        )
        for band in bands
    ]


def _shade(share: float) -> str:
    return _SHADES[0 if not share else 1 + round(share * (len(_SHADES) - 2))]


def _check(name: str, statistics: Statistics) -> Content:
    if count := statistics.failures[name]:
        return line((f"✗ {name}", "bold $error"), f"  failed on {count}")
    return line(("✓ ", "$success"), name)


def _histograms(statistics: Statistics, width: int, look: Look) -> Content:
    if not statistics.metrics:
        return plain("No floor has matched.", "$muted")
    across = max(width // _CARD, 1)
    cards = [
        _card(name, values, max(width // across - 2, 8), 4 if width > _SLIM else 2, look, index)
        for index, (name, values) in enumerate(statistics.metrics.items())
    ]
    return lines(
        *(
            Content("  ").join(row)
            for first in range(0, len(cards), across)
            for row in zip_longest(*cards[first : first + across], fillvalue=Content(""))
        )
    )


def _card(
    name: str, values: Histogram, width: int, height: int, look: Look, index: int
) -> list[Content]:
    bars, ink = values.bars(width, height), look.ink(hex_of(hue(index)))
    least, most = figure(values.least), figure(values.most)
    drawn = min(max(len(bars[-1].rstrip()), len(least) + len(most) + 1), width)
    axis = least + most.rjust(drawn - len(least)) * (least != most)
    return [
        fit(line((name, "bold"), (f" ~{figure(values.mean)}", "$muted")), width),
        *(plain(row, ink) for row in bars),
        fit(plain(axis, "$muted"), width),
        *[fit("", width)] * (height > 2),
    ]


def _census(statistics: Statistics, kind: str, width: int, look: Look) -> Content:
    found, total, depths = (
        statistics.occurrences(kind),
        statistics.matches.total(),
        len(statistics.depths),
    )
    if not found:
        return plain(f"No floor that was found has any {kind}.", "$muted")
    each = 0 if depths < 2 else 2 if width - 2 * depths > _SLIM - 10 else 1
    indent = min(max(len(one.id) for one in found) + 1, max(width - each * depths - 12, 8))
    bar = max(width - indent - each * depths - 8, 1)
    hottest = max(share for one in found for share in one.by_depth)

    def heat(share: float) -> tuple[str, str]:
        if not share:
            return "·".ljust(each)[:each], "$faint"
        glyph = "█" if look.colour and not look.ascii else _shade(share / hottest)
        return glyph * each, hex_of(ramp(0.1 + 0.9 * share / hottest))

    return lines(
        *(
            line(
                fit(one.id, indent),
                meter(one.floors, found[0].floors, bar, "$secondary"),
                f"{one.floors / total:>7.1%} ",
                *map(heat, one.by_depth),
            )
            for one in found
        )
    )
