"""Names a sign-in's device, coarsely, so that its player can tell it from their others."""

# In each, the first that is found wins: nearly every browser also claims to be Safari.
_PROGRAMS = {
    "MahjongRace": "Mahjong Race",
    "Edg": "Edge",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "SamsungBrowser": "Samsung Internet",
    "Chrome": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
    "Mozilla": "Browser",
}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Darwin": "Mac",
    "CrOS": "ChromeOS",
    "Linux": "Linux",
}


def device_name(user_agent: str) -> str | None:
    """Only words from the two lists are ever stored."""
    program, system = (
        next((name for mark, name in names.items() if mark in user_agent), None)
        for names in (_PROGRAMS, _SYSTEMS)
    )
    return f"{program} on {system}" if program and system else program
