"""The `mahjong-race` command. It loads as little as it can, so that the game opens the sooner."""

import io
import os
import sys
import traceback
from collections.abc import Sequence

from mahjong_client.commands.play import play
from mahjong_client.errors import LocalError
from mahjong_client.local.folders import data_folder


def main(argv: Sequence[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every terminal can show every name.
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        if given := sys.argv[1:] if argv is None else argv:
            from mahjong_client.commands.arguments import run

            run(given)
        else:
            play(None)
    except LocalError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception:
        details = traceback.format_exc()
        try:
            report = data_folder() / "crash.log"
            report.write_text(details, encoding="utf-8")
        except (OSError, LocalError):
            sys.exit(details)
        sys.exit(
            f"Mahjong Race hit a fault. Start it again to resume. The details are in {report}."
        )
