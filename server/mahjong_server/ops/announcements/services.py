"""What Discord and Slack each expect of an incoming webhook's request."""

import html
import re
import string
from collections.abc import Callable, Mapping
from typing import NamedTuple

from mahjong_server.ops.announcements.messages import Message

_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")
_SUPPRESS_EMBEDS = 1 << 2


class Service(NamedTuple):
    title: str
    hosts: str
    """A pattern for its own host names, as `path` is for a webhook's path on them."""
    path: str
    example: str
    query: Mapping[str, str]
    payload: Callable[[Message, str], dict[str, object]]
    """From a message and the address that it links to."""
    causes: Mapping[str, str]
    """Its codes for a refusal, in words."""


def _discord_payload(message: Message, link: str) -> dict[str, object]:
    # A backslash before every mark also keeps addresses, emoji codes and <@ids> as they were typed.
    body = message.body(lambda name: _PUNCTUATION.sub(r"\\\g<0>", name))
    return {
        "content": f"**{message.title}**\n{body}\n\n{message.link_label}: <{link}>",
        "allowed_mentions": {"parse": []},
        "flags": _SUPPRESS_EMBEDS,
    }


def _slack_payload(message: Message, link: str) -> dict[str, object]:
    # Slack's markup has no way to escape * or _, so names go only where there is no markup.
    body = message.body(lambda name: html.escape(name, quote=False))
    marked_link = {"type": "mrkdwn", "text": f"<{link}|{message.link_label}>", "verbatim": True}
    return {
        "blocks": [
            {"type": "header", "text": {"type": "plain_text", "text": message.title}},
            {"type": "section", "text": {"type": "plain_text", "text": body, "emoji": False}},
            {"type": "section", "text": marked_link},
        ],
        "text": f"{message.title}\n{body}\n{link}",  # For notifications and screen readers.
        "mrkdwn": False,
        "parse": "none",
        "unfurl_links": False,
        "unfurl_media": False,
    }


SERVICES = {
    "discord": Service(
        title="Discord",
        hosts=r"(\w+\.)?discord(app)?\.com",
        path=r"/api(/v\d+)?/webhooks/\d+/[\w-]+/?",
        example="https://discord.com/api/webhooks/ID/TOKEN",
        query={"wait": "true"},  # Or a message that was not saved would be no error.
        payload=_discord_payload,
        causes={
            "10015": "the webhook has been deleted",
            "50027": "the address is cut short or mistyped",
            "220001": "a forum's address must end in ?thread_id= and a post's id",
        },
    ),
    "slack": Service(
        title="Slack",
        hosts=r"([\w-]+\.)?slack(-gov)?\.com",
        path=r"/services/\w+/\w+/\w+/?",
        example="https://hooks.slack.com/services/TEAM/ID/TOKEN",
        query={},
        payload=_slack_payload,
        causes={
            "no_service": "the webhook has been removed or disabled",
            "no_active_hooks": "the app's webhooks are switched off",
            "no_team": "there is no such workspace",
            "team_disabled": "the workspace is no longer active",
            "invalid_token": "the address is cut short, mistyped or revoked",
            "channel_not_found": "the channel is gone",
            "channel_is_archived": "the channel is archived",
            "action_prohibited": "the workspace's admins forbid such posts",
            "posting_to_general_channel_denied": "the webhook's maker may not post in that channel",
        },
    ),
}
