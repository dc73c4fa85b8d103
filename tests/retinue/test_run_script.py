"""`python run.py` leaves a virtual environment that works, or none."""

import os
import subprocess
import sys

import pytest

import run


def test_too_old_a_python_is_told_so_and_makes_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "OLDEST", (3, 99))
    with pytest.raises(SystemExit, match=r"needs Python 3\.99 or later, and this is 3\."):
        run.make_venv(str(tmp_path / "venv"))
    assert not list(tmp_path.iterdir())


def test_a_half_made_environment_is_removed(tmp_path, monkeypatch):
    def fail_halfway(command):
        (tmp_path / "venv" / "bin").mkdir(parents=True)
        return 1

    monkeypatch.setattr(subprocess, "call", fail_halfway)
    with pytest.raises(SystemExit, match="python3-venv"):
        run.make_venv(str(tmp_path / "venv"))
    assert not list(tmp_path.iterdir())


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "notes.txt").touch()
    with pytest.raises(SystemExit, match="not a virtual environment"):
        run.make_venv(str(tmp_path))
    assert (tmp_path / "notes.txt").exists()


def test_the_command_takes_the_scripts_place_and_so_gets_each_signal_once(monkeypatch):
    """Two interrupts at once can deadlock the server's handler."""
    monkeypatch.setattr(os, "execv", lambda program, command: sys.exit(command[2:]))
    with pytest.raises(SystemExit) as replaced:
        run.run("venv", ["--port", "8001"])
    assert replaced.value.code == ["serve", "--port", "8001"]


def test_a_folder_that_the_user_may_not_write_to_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: False)
    with pytest.raises(SystemExit, match="may not write to"):
        run.make_venv(str(tmp_path))
