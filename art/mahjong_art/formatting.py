"""Times, counts and dates as players read them, in the window, the terminal and the browser."""

from datetime import date


def clock_text(ms: int, decimals: int = 2) -> str:
    """Cut, not rounded, as a stopwatch does.

    >>> clock_text(83_459), clock_text(3_723_000, decimals=0)
    ('1:23.45', '1:02:03')
    """
    seconds, fraction = divmod(max(0, ms), 1000)
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    whole = f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
    return f"{whole}.{f'{fraction:03}'[:decimals]}" if decimals else whole


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}" if count == 1 else f"{count:,} {thing}s"


def signed(figure: int) -> str:
    return f"{figure:+,}".replace("-", "−") if figure else "0"


def day_text(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B %Y}"
