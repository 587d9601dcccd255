"""The options of `madn serve`. Some shape the settings, so they are read before Django starts."""

import os
from argparse import ArgumentParser, ArgumentTypeError
from ipaddress import ip_address
from pathlib import Path

import environ

from games.management.base import whole_number


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
    parser.add_argument("--port", type=_port, default=8000)
    parser.add_argument("--workers", type=whole_number, default=1, help="web processes")
    parser.add_argument("--threads", type=whole_number, default=4, help="threads in each of them")
    parser.add_argument(
        "--demo", action="store_true", help="add a demo account and keep mail in a local mailbox"
    )


def export_to_settings(arguments: list[str]) -> None:
    parser = ArgumentParser(prog="madn serve", add_help=False)
    add_options(parser)
    options, _djangos_own = parser.parse_known_args(arguments)

    # Only the option opens the local mailbox, never a variable left behind in a file.
    os.environ["MADN_DEMO"] = "on" if options.demo else "off"
    if options.demo:
        os.environ["REDIS_URL"] = ""
    if Path(".env").is_file():
        environ.Env.read_env(".env")
    if not os.environ.get("MADN_BASE_URL", "").strip():
        os.environ["MADN_BASE_URL"] = local_url(options.host, options.port)


def local_url(host: str, port: int) -> str:
    """Return where this machine reaches a server that listens on `host`."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)  # noqa: S104
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _port(text: str) -> int:
    if (port := whole_number(text)) > 65535:
        raise ArgumentTypeError(f"must be at most 65535, not {text}")
    return port
