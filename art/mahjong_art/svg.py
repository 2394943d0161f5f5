"""The few SVG elements that pygame draws as browsers do: no text, use, clip paths or filters."""


def _element(name: str, content: str = "", /, **attributes: str | float) -> str:
    written = "".join(
        f' {key.replace("_", "-")}="{value if isinstance(value, str) else round(value, 4)}"'
        for key, value in attributes.items()
    )
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def document(width: int, height: int, content: str) -> str:
    return _element(
        "svg",
        content,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=width,
        height=height,
        stroke_linecap="round",
        stroke_linejoin="round",
    )


def circle(x: float, y: float, radius: float, fill: str, **style: str | float) -> str:
    return _element("circle", cx=x, cy=y, r=radius, fill=fill, **style)


def ellipse(x: float, y: float, across: float, up: float, fill: str, **style: str | float) -> str:
    return _element("ellipse", cx=x, cy=y, rx=across, ry=up, fill=fill, **style)


def rect(
    x: float, y: float, width: float, height: float, radius: float, fill: str, **style: str | float
) -> str:
    return _element("rect", x=x, y=y, width=width, height=height, rx=radius, fill=fill, **style)


def shape(path: str, fill: str, **style: str | float) -> str:
    return _element("path", d=path, fill=fill, **style)


def line(path: str, colour: str, width: float, **style: str | float) -> str:
    return shape(path, "none", stroke=colour, stroke_width=width, **style)


def place(content: str, x: float = 0, y: float = 0, scale: float = 1, turn: float = 0) -> str:
    """Move a drawing's origin to (x, y), scaled, and turned clockwise by degrees."""
    transform = f"translate({x:g} {y:g}) rotate({turn:g}) scale({scale:g})"
    return _element("g", content, transform=transform)


def around(content: str, count: int, start: float = 0) -> str:
    """Repeat a drawing evenly round the origin."""
    return "".join(place(content, turn=start + 360 * step / count) for step in range(count))


def mirrored(content: str) -> str:
    """A drawing and its reflection, left to right about the origin."""
    return content + _element("g", content, transform="scale(-1 1)")


def vertical_gradient(name: str, top: float, bottom: float, stops: dict[float, str]) -> str:
    """Define the paint `url(#name)`."""
    colours = "".join(_element("stop", offset=at, stop_color=stop) for at, stop in stops.items())
    gradient = _element(
        "linearGradient",
        colours,
        id=name,
        gradientUnits="userSpaceOnUse",
        x1=0,
        y1=top,
        x2=0,
        y2=bottom,
    )
    return _element("defs", gradient)
