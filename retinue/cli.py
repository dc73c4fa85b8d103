"""The `retinue` command. Django's own commands, such as `shell`, work through it too."""

import atexit
import gc
import os
import sys
from importlib.metadata import version
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from retinue import disk

USAGE = """\
usage: retinue COMMAND [options]

  serve        Run Retinue, setting it up first if need be
  demo         Make a sample campaign, with a GM and a player to sign in as
  login-link   Print a one-time sign-in link for a user
  read-roster  Print as JSON what importing a roster file would create
  export       Write one campaign to standard output, as JSON
  import       Make a new campaign of such a file
  backup       Write every account and campaign to one file
  restore      Load such a file
  audit        Check every balance and score against its history

`retinue COMMAND --help` describes a command."""
NEED_DATA = {"audit", "backup", "export", "import", "login_link"}


def nothing_in(place: str) -> str:
    return (
        f"There are no accounts or campaigns in {place}. "
        "Set RETINUE_DATA_DIR and DATABASE_URL as they are for the server."
    )


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "retinue.settings"
    atexit.register(gc.freeze)  # Or else the collector walks every object as the process ends.
    command, *options = sys.argv[1:] or ["--help"]
    if command in {"--help", "-h", "help"} and not options:
        print(USAGE)
    elif command == "--version":
        print(version("retinue"))
    else:
        command = command.replace("-", "_")
        if command in NEED_DATA and not {"--help", "-h"} & {*options}:
            _refuse_a_missing_folder()
        try:
            execute_from_command_line(["retinue", command, *options])
        except ImproperlyConfigured as fault:
            sys.exit(f"retinue: {fault}")
        except OSError as fault:
            sys.exit(f"retinue: {disk.in_words(fault)}")
        except KeyboardInterrupt:
            sys.exit("retinue: stopped")


def _refuse_a_missing_folder() -> None:
    """Loading the settings would make it."""
    folder = os.environ.get("RETINUE_DATA_DIR")
    if folder and not os.environ.get("DATABASE_URL") and not Path(folder).expanduser().is_dir():
        sys.exit(f"retinue: {nothing_in(folder)}")
