"""What every answer from the site has in common."""

from typing import Any

from fastapi import APIRouter

_OWN_KINDS = ("script", "style", "font", "media", "manifest", "connect")

# Inline script and style are refused, so a name that slipped past escaping still could not run.
_POLICY = (
    "default-src 'none'",
    *(f"{kind}-src 'self'" for kind in _OWN_KINDS),
    "img-src 'self' data:",  # The tiles are pictures within one style sheet.
    "form-action 'self'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
)

NO_SNIFFING = {"X-Content-Type-Options": "nosniff"}
SAFETY_HEADERS = NO_SNIFFING | {
    "Content-Security-Policy": "; ".join(_POLICY),
    "Referrer-Policy": "same-origin",  # A private room's address is its key.
}


class SiteRouter(APIRouter):
    """Its routes stay out of the API's schema, and answer HEAD, which link checkers send."""

    def add_api_route(self, *route: Any, **options: Any) -> None:
        options |= {"methods": ["GET", "HEAD"], "include_in_schema": False}
        super().add_api_route(*route, **options)
