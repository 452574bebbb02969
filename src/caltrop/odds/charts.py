"""Charts as SVG, for the page and for pictures.

Across the page they are laid out in percentages, so their text keeps its size on a phone. Colours are attributes,
which the app's stylesheet overrides by class.
"""

import itertools
import math
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from caltrop.odds import words

Show = Callable[[float], str]
INK, QUIET, RULE, PAPER = "#2b2118", "#6b5d4d", "#e2d6c0", "#fffcf5"
COLOURS = ("#a8431f", "#1f6f78", "#a87a12", "#6a4c93", "#4f7a28", "#b03a72", "#3565a8", "#6b5d4d")
DASHES = ("none", "7 4", "2 4")
TOP, PLOT, ROW, LINE = 22, 150, 44, 20  # Pixels.
LETTER, WIDE, NARROW = 5.8, 600, 310  # Pixels: a label's character, and a chart on a laptop and on a phone.
MOST_LEGEND = 38
WIDTH, MARGIN = 720, 32


@dataclass(frozen=True)
class Chart:
    label: str
    height: int
    body: Markup

    def __html__(self) -> Markup:
        return _tag("svg", self.body, class_="chart", height=self.height, role="img", aria_label=self.label)


def _tag(name: str, *inside: str, **attributes: object) -> Markup:
    """Escapes every value, and all text that is not already markup."""
    listed = Markup().join(
        Markup(' {}="{}"').format(key.rstrip("_").replace("_", "-"), value) for key, value in attributes.items()
    )
    return Markup("<{0}{1}>{2}</{0}>").format(name, listed, Markup().join(inside))


def _text(text: str, x: object, y: float, anchor: str = "middle", kind: str = "tick", size: int = 12) -> Markup:
    fill, printable = QUIET if "tick" in kind else INK, "".join(c if c.isprintable() else " " for c in text)
    return _tag("text", printable, x=x, y=f"{y:.1f}", text_anchor=anchor, class_=kind, fill=fill, font_size=size)


def _across(share: float) -> str:
    return f"{100 * share:.2f}%"


def _rule(y: float, start: float = 0) -> Markup:
    return _tag("line", x1=_across(start), x2="100%", y1=y, y2=y, stroke=RULE, class_="rule")


def _labels(placed: Sequence[tuple[str, float, float]], step: float, kind: str = "tick", key: int = 0) -> list[Markup]:
    """Texts at x and y, `step` apart, thinned to fit around number `key`. Those with no room on a phone are spare."""
    needed = LETTER * (1 + max(len(text) for text, _, _ in placed)) / step
    wide = math.ceil(needed / WIDE)
    narrow = wide * math.ceil(needed / NARROW / wide)
    return [
        _text(text, _across(x), y, kind=kind + " spare" * bool(number % narrow), size=11)
        for number, (text, x, y) in enumerate(placed, -key)
        if text and not number % wide
    ]


def columns(label: str, values: Sequence[tuple[str, float]], show: Show = words.percent, cut: str = "") -> Chart:
    """Upright bars. The one called `cut` is broken off if it would flatten the rest, as a likely miss does."""
    others = max((value for name, value in values if name != cut), default=0)
    tallest = min(max(value for _, value in values), 1.35 * others or math.inf) or 1
    floor, step = TOP + PLOT, 1 / max(len(values), 6)
    parts, names, heights = [_rule(floor)], [], []
    for number, (name, value) in enumerate(values):
        middle, height = 0.5 + (number + 0.5 - len(values) / 2) * step, PLOT * min(value / tallest, 1)
        across = {"x": _across(middle - 0.4 * step), "width": _across(0.8 * step)}
        paint = {"class_": "muted", "fill": RULE} if name == cut else {"class_": "fill s0", "fill": COLOURS[0]}
        tip = _tag("title", f"{name}: {show(value)}")
        parts.append(_tag("rect", tip, y=f"{floor - height:.1f}", height=f"{height:.1f}", rx=2, **across, **paint))
        if value > tallest:
            parts += [_tag("rect", y=TOP + y, height=3, fill=PAPER, class_="gap", **across) for y in (12, 19)]
        names.append((name, middle, floor + 17))
        heights.append((show(value) if height >= 3 else "", middle, floor - height - 6))
    peak = max(range(len(values)), key=lambda number: values[number][1] * (values[number][0] != cut))
    parts += _labels(names, step, "tick", peak) + _labels(heights, step, "value", peak)
    said = ", ".join(f"{name}: {show(value)}" for name, value in values)
    return Chart(f"{label}. {said}", floor + 24, Markup().join(parts))


def bars(label: str, rows: Sequence[tuple[str, float, str]], most: float = 0) -> Chart:
    """Level bars, each with its name, its value and that value in words. `most` fills the width."""
    most, parts = most or max(value for _, value, _ in rows) or 1, []
    for number, (name, value, said) in enumerate(rows):
        y = number * ROW + 15
        parts += [
            _text(name, 0, y, "start", "value", 14),
            _text(said, "100%", y, "end", "value", 14),
            _tag("rect", y=y + 7, width="100%", height=10, rx=3, fill=RULE, class_="muted"),
            _tag(
                "rect", y=y + 7, width=_across(max(value, 0) / most), height=10, rx=3, fill=COLOURS[0], class_="fill s0"
            ),
        ]
    every = ", ".join(f"{name}: {said}" for name, _, said in rows)
    return Chart(f"{label}. {every}", len(rows) * ROW, Markup().join(parts))


def _ticks(low: float, high: float) -> list[float]:
    """Round values that span `low` to `high` in at most about four steps."""
    rough = (high - low) / 4 or 0.25
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 2.5, 5, 10) if power * factor >= rough * 0.999)
    first = math.floor(low / step)
    return [n * step for n in range(first, max(math.ceil(high / step - 1e-9), first + 1) + 1)]


def lines(
    label: str, across: str, xs: Sequence[float], series: Mapping[str, Sequence[float]], show: Show = words.percent
) -> Chart:
    """A line for each series, over the numbers `xs`, which `across` names."""
    every = [value for values in series.values() for value in values]
    ticks, floor = _ticks(min(0, *every), max(0, *every)), TOP + PLOT + 30
    places = [0.12 + 0.85 * (x - min(xs)) / (max(xs) - min(xs) or 1) for x in xs]

    def height(value: float) -> float:
        return round(floor - (floor - 10) * (value - ticks[0]) / (ticks[-1] - ticks[0]), 1)

    parts = [_rule(height(tick), 0.1) + _text(show(tick), "9%", height(tick) + 4, "end") for tick in ticks]
    closest = min((abs(b - a) for a, b in itertools.pairwise(places) if a != b), default=1)
    parts += _labels(
        [(f"{x:g}", place, floor + 18) for x, place in zip(xs, places, strict=True)], max(closest, 0.2 / len(xs))
    )
    parts.append(_text(across, "55%", floor + 36))
    for number, (name, values) in enumerate(series.items()):
        lap, shade = divmod(number, len(COLOURS))
        stroke = {"stroke": COLOURS[shade], "stroke_width": 2.5, "stroke_dasharray": DASHES[lap % len(DASHES)]}
        points = sorted(zip(places, xs, values, strict=False))
        for (x1, _, y1), (x2, _, y2) in itertools.pairwise(points):
            ends = {"x1": _across(x1), "y1": height(y1), "x2": _across(x2), "y2": height(y2)}
            parts.append(_tag("line", class_=f"stroke s{shade}", **ends, **stroke))
        for place, x, value in points:
            tip = _tag("title", f"{name}, {across} {x:g}: {show(value)}")
            dot = {"cx": _across(place), "cy": height(value), "r": 3.5 if len(xs) <= 40 else 1.5}
            parts.append(_tag("circle", tip, class_=f"fill s{shade}", fill=COLOURS[shade], **dot))
        if len(series) > 1:
            left, y = 0.1 + 0.45 * (number % 2), floor + 56 + number // 2 * LINE
            key = {"x1": _across(left), "x2": _across(left + 0.04), "y1": y - 4, "y2": y - 4}
            parts.append(_tag("line", class_=f"stroke s{shade}", **key, **stroke))
            parts.append(_text(name[:MOST_LEGEND], _across(left + 0.055), y, "start", "value"))
    legend = math.ceil(len(series) / 2) * LINE if len(series) > 1 else 0
    return Chart(label, floor + 44 + legend, Markup().join(parts))


def picture(title: str, titled: Sequence[tuple[str, Chart]], notes: Sequence[str] = ()) -> str:
    """A whole SVG file: a title, charts under their headings, and small print."""
    y, parts = MARGIN - 10, []
    for line in textwrap.wrap(title, 56):
        parts.append(_text(line, MARGIN, y := y + 28, "start", "value", 22))
    for heading, chart in titled:
        parts.append(_text(heading, MARGIN, y := y + 34, "start", size=14))
        box = {"x": MARGIN, "y": y + 8, "width": WIDTH - 2 * MARGIN, "height": chart.height, "overflow": "visible"}
        parts.append(_tag("svg", chart.body, **box))
        y += chart.height + 8
    for line in (line for note in notes for line in textwrap.wrap(note, 100)):
        parts.append(_text(line, MARGIN, y := y + LINE, "start"))
    paper = _tag("rect", width="100%", height="100%", fill=PAPER)
    size = {"width": WIDTH, "height": y + MARGIN, "viewBox": f"0 0 {WIDTH} {y + MARGIN}"}
    font = "Helvetica, Arial, sans-serif"
    return str(_tag("svg", paper, *parts, xmlns="http://www.w3.org/2000/svg", font_family=font, **size))
