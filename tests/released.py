"""The files that release 0.1 made, and the figures that it showed for them."""

import gzip
import json
from pathlib import Path

FOLDER = Path(__file__).parent / "samples" / "release-0.1"
BACKUP = FOLDER / "backup.gz"
_shown = json.loads((FOLDER / "figures.json").read_text(encoding="utf-8"))
FIGURES, TOKEN = _shown["campaigns"], _shown["token"]


def unpacked(name):
    return gzip.decompress((FOLDER / f"{name}.gz").read_bytes())


def put_database_in(instance):
    (instance.folder / "data").mkdir(exist_ok=True)
    (instance.folder / "data" / "retinue.sqlite3").write_bytes(unpacked("retinue.sqlite3"))
