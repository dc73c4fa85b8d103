import multiprocessing
import os

from retinue.secret_key import stored_secret_key


def start_without_hard_links(folder, together, keys):
    def refuse(*paths, **options):
        raise PermissionError("Operation not permitted")

    os.link = os.symlink = os.chmod = os.fchmod = refuse  # As on exFAT.
    together.wait()
    keys.put(stored_secret_key(folder))


def test_processes_that_start_together_get_one_key_with_no_hard_link(tmp_path):
    processes = multiprocessing.get_context("spawn")
    together, keys = processes.Barrier(3), processes.Queue()
    for _ in range(3):
        processes.Process(target=start_without_hard_links, args=(tmp_path, together, keys)).start()
    assert {keys.get(timeout=60) for _ in range(3)} == {(tmp_path / "secret-key").read_text()}
