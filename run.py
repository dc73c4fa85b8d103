#!/usr/bin/env python3
"""Installs Retinue into .venv if need be, and starts it.

    python run.py                    serves on this machine
    python run.py --host 0.0.0.0     takes the options of `retinue serve`
    python run.py backup FILE        or runs any other command

Even Python 2 can parse this file, so that an old Python is told what is wrong.
"""

import os
import shutil
import signal
import subprocess
import sys

OLDEST = (3, 11)
HERE = os.path.dirname(os.path.abspath(__file__))


def python_in(venv):
    return os.path.join(venv, "Scripts/python.exe" if os.name == "nt" else "bin/python")


def is_usable(venv):
    check = "import sys, pip; sys.exit(sys.version_info < %r)" % (OLDEST,)
    try:
        subprocess.check_output([python_in(venv), "-c", check], stderr=subprocess.STDOUT)
    except (OSError, subprocess.CalledProcessError):
        return False
    return True


def make_venv(venv):
    if is_usable(venv):
        return
    if sys.version_info < OLDEST:
        sys.exit(
            "Retinue needs Python %d.%d or later, and this is %d.%d. "
            "Get one from https://www.python.org/downloads/" % (OLDEST + sys.version_info[:2])
        )
    if not os.access(venv if os.path.isdir(venv) else os.path.dirname(venv) or ".", os.W_OK):
        sys.exit("This user may not write to %s. Run this as its owner, or set VENV." % venv)
    holds_files = os.path.isdir(venv) and os.listdir(venv)
    if holds_files and not os.path.exists(os.path.join(venv, "pyvenv.cfg")):
        sys.exit("%s is not a virtual environment. Move it out of the way." % venv)
    failed = True
    try:
        failed = subprocess.call([sys.executable, "-m", "venv", "--clear", venv])
    finally:
        if failed:
            shutil.rmtree(venv, ignore_errors=True)
    if failed:
        sys.exit("Python could not make %s. On Debian or Ubuntu, install python3-venv." % venv)


def install(venv):
    stamp = os.path.join(venv, ".run")
    lists = [os.path.join(HERE, name) for name in ("pyproject.toml", "constraints.txt")]
    if os.path.exists(stamp) and os.path.getmtime(stamp) >= max(map(os.path.getmtime, lists)):
        return
    sys.stderr.write("Installing what Retinue needs. This takes a minute, once.\n")
    pip = [python_in(venv), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call(pip + ["-c", "constraints.txt", "-e", "."], cwd=HERE):
        sys.exit("The installation failed, as pip says above. Run this again to retry.")
    open(stamp, "w").close()


def run(venv, arguments):
    if not arguments or arguments[0].startswith("-"):
        arguments = ["serve"] + arguments
    command = [python_in(venv), os.path.join(HERE, "manage.py")] + arguments
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows can't replace a process. Ctrl-C reaches both, and this one waits for the other.
    retinue = subprocess.Popen(command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    return retinue.wait()


if __name__ == "__main__":
    folder = os.path.join(HERE, os.environ.get("VENV", ".venv"))
    make_venv(folder)
    install(folder)
    sys.exit(run(folder, sys.argv[1:]))
