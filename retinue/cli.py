"""The `retinue` command. Django's own commands, such as `shell`, work through it too."""

import os
import sys
from importlib.metadata import version

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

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


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "retinue.settings"
    command, *options = sys.argv[1:] or ["--help"]
    if command in {"--help", "-h", "help"} and not options:
        print(USAGE)
    elif command == "--version":
        print(version("retinue"))
    else:
        try:
            execute_from_command_line(["retinue", command.replace("-", "_"), *options])
        except (ImproperlyConfigured, PermissionError) as fault:
            sys.exit(f"retinue: {fault}")
