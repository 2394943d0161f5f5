"""A bar chart for the docs. It has its own background, so it reads on light pages and dark."""

from collections.abc import Collection, Mapping
from html import escape

_WIDTH, _LEFT, _LONGEST_BAR, _ROW = 640, 150, 400, 38


def bar_chart(title: str, values: Mapping[str, float], ours: Collection[str]) -> str:
    height = 70 + _ROW * len(values)
    parts = [
        f'<rect width="{_WIDTH}" height="{height}" rx="12" fill="#12302a"/>',
        f'<text x="24" y="34" font-weight="700">{escape(title)}</text>',
    ]
    for row, (name, value) in enumerate(sorted(values.items(), key=lambda item: -item[1])):
        top, length = 54 + _ROW * row, round(_LONGEST_BAR * value / max(values.values()))
        colour = "#e8bf62" if name in ours else "#5f8f82"
        parts += [
            f'<text x="{_LEFT - 12}" y="{top + 18}" text-anchor="end">{escape(name)}</text>',
            f'<rect x="{_LEFT}" y="{top}" width="{length}" height="26" rx="4" fill="{colour}"/>',
            f'<text x="{_LEFT + length + 10}" y="{top + 18}">{round(value, -2):,.0f}</text>',
        ]
    size = f'width="{_WIDTH}" height="{height}"'
    style = 'font-family="system-ui, sans-serif" font-size="15" fill="#f6f0e1"'
    return "\n".join(
        [f'<svg xmlns="http://www.w3.org/2000/svg" {size} {style}>', *parts, "</svg>\n"]
    )
