"""Garbage is collected between requests.

Left alone, the collector runs after every few hundred objects that are made. A request that
loads thousands of rows has them swept over and over, though none is garbage until it ends.
"""

import gc
from typing import Any

from django.core.signals import request_started

BETWEEN_REQUESTS = 2_000
WITHIN_A_REQUEST = 300_000
SWEEPS_PER_GENERATION = 10


def start() -> None:
    # What is loaded by now lives as long as the worker, so the collector need not walk it again.
    gc.freeze()
    gc.set_threshold(WITHIN_A_REQUEST)
    request_started.connect(_collect)


def _collect(**signal: Any) -> None:
    made, *sweeps = gc.get_count()
    if made > BETWEEN_REQUESTS:
        due = (age for age, count in enumerate(sweeps, start=1) if count >= SWEEPS_PER_GENERATION)
        gc.collect(max(due, default=0))
