"""Reads a Postgres URL as hosts hand it out, whichever driver or pooler it was written for.

asyncpg passes any option that it does not know on to Postgres as a setting.
"""

import re
import ssl
from ipaddress import ip_address
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

from mahjong_server.infra.startup import StartupError

APPLICATION_NAME = "mahjong-server"
_CONNECT_TIMEOUT_S = 10

_HOST = r"(?:\[[\w:.%]+\]|[\w.%-]*)(?::\d{1,5})?"
_PARTS = re.compile(
    rf"(?:(?P<login>[^/?#\[\]]*)@)?(?P<hosts>{_HOST}(?:,{_HOST})*)(?P<path>/[^?#@]*)?"
    r"(?:\?(?P<options>(?:[\w.-]+=[^&#]*(?:&|$))*))?"
)
# These tune libpq, or another driver or its pool.
_IGNORED = re.compile(
    r"fallback_application_name|gssdelegation|gssencmode|keepalives\w*|load_balance_hosts"
    r"|m(?:in|ax)_protocol_version|sslcertmode|sslcompression|sslkeylogfile|sslsni|tcp_user_timeout"
    r"|connection_limit|max_(?:idle_)?connection_lifetime|pool(?:_\w+)?|socket_timeout"
    r"|(?:prepared_statement|statement|description)_cache_(?:size|capacity)|prepareThreshold"
    r"|binary_parameters|default_query_exec_mode|supa|uselibpqcompat|workaround"
)
_RENAMED = {"ApplicationName": "application_name", "currentSchema": "schema"}
# To ignore one of these would be to drop a safeguard that was asked for.
_UNSUPPORTED = re.compile(
    r"require_auth|requirepeer|sslcrldir|sslaccept|sslidentity|oauth_\w+|scram_(?:client|server)_key"
)
_YES = ("true", "1", "yes", "on")


class PostgresConnection(NamedTuple):
    arguments: dict[str, Any]
    """For `asyncpg.connect`."""
    is_pooled: bool
    """Whether each transaction may be given a different session."""


def read_postgres_url(address: str) -> PostgresConnection:
    """`address` is what follows `postgres://`."""
    # Checked here, since asyncpg's complaint about a bad URL may quote a piece of the password.
    parts = _PARTS.fullmatch(address)
    if parts is None:
        raise StartupError(
            "MAHJONG_DATABASE_URL must look like postgres://user:password@host:5432/database. "
            "In a password, write / as %2F, ? as %3F, # as %23, [ as %5B and ] as %5D."
        )
    given = {_RENAMED.get(name, name): value for name, value in parse_qsl(parts["options"] or "")}
    if unsupported := next(filter(_UNSUPPORTED.fullmatch, given), None):
        raise StartupError(
            f"The Postgres driver cannot honour {unsupported}. "
            "Remove it from MAHJONG_DATABASE_URL. "
            "To be sure of the database's identity, use sslmode=verify-full&sslrootcert=system."
        )
    options = {name: value for name, value in given.items() if not _IGNORED.fullmatch(name)}
    options.setdefault("application_name", APPLICATION_NAME)
    if (schema := options.pop("schema", "public")) != "public":
        options["search_path"] = schema
    is_pooled = (
        options.pop("pgbouncer", "").lower() in _YES or given.get("pool_mode") == "transaction"
    )
    arguments = _take_timeout(options) | _take_tls(options)
    hosts = _take_hostaddr(options, parts["hosts"]) if "hostaddr" in options else parts["hosts"]
    login = f"{parts['login'].replace('@', '%40')}@" if parts["login"] else ""
    dsn = f"postgresql://{login}{hosts}{parts['path'] or ''}?{urlencode(options)}"
    return PostgresConnection(arguments | {"dsn": dsn}, is_pooled)


def _take_timeout(options: dict[str, str]) -> dict[str, Any]:
    timeout = options.pop("connect_timeout", "0")
    if not timeout.isdecimal():
        raise StartupError("In MAHJONG_DATABASE_URL, connect_timeout must be whole seconds.")
    return {"timeout": int(timeout) or _CONNECT_TIMEOUT_S}


def _take_tls(options: dict[str, str]) -> dict[str, Any]:
    # asyncpg cannot bind the channel, but it can insist on the TLS that binding implies.
    if options.pop("channel_binding", None) == "require":
        options.setdefault("sslmode", "require")
    if options.pop("requiressl", "").lower() in _YES:
        options.setdefault("sslmode", "require")
    if tls := options.pop("ssl", None):
        modes = dict.fromkeys(_YES, "require") | {"false": "disable", "0": "disable"}
        options.setdefault("sslmode", modes.get(tls.lower(), tls))
    if options.get("sslmode") == "no-verify":
        options["sslmode"] = "require"
    return {"ssl": ssl.create_default_context()} if options.get("sslrootcert") == "system" else {}


def _take_hostaddr(options: dict[str, str], hosts: str) -> str:
    """Each host gives way to its address, and keeps its port."""
    names = (options.pop("host", "") or hosts).split(",")
    checks_name = options.get("sslmode") == "verify-full" or options.get("sslrootcert") == "system"
    if checks_name and any(name.partition(":")[0] for name in names):
        raise StartupError(
            "The Postgres driver cannot connect to hostaddr and verify another name. "
            "Remove hostaddr from MAHJONG_DATABASE_URL, or use sslmode=verify-ca with a root file."
        )
    try:
        addresses = [ip_address(address) for address in options.pop("hostaddr").split(",")]
        ports = options.pop("port", "").split(",")
        ports = ports if any(ports) else ["".join(re.findall(r":(\d+)$", name)) for name in names]
        return ",".join(
            (f"[{address}]" if address.version == 6 else str(address)) + (port and f":{int(port)}")
            for address, port in zip(
                addresses, ports * len(addresses) if len(ports) == 1 else ports, strict=True
            )
        )
    except ValueError:
        raise StartupError(
            "In MAHJONG_DATABASE_URL, hostaddr must be an IP address for each host and port."
        ) from None
