"""The targets. A server's time is in yardsticks."""

from django.db import connection

ROSTER_OF_50, ROSTER_OF_50_AGAIN = 4.8, 2
ROSTER_OF_500, A_YEAR_FOR_500 = 25, 100
CHECK_HIT_OR_PAYMENT = 6
PAGE_OR_ACT, EACH_PERSON = 9, 0.5
ON_POSTGRESQL = 1.5
ASSETS_KB, WORKER_MIB = 60, 130
CLICK_MS = {50: 50, 500: 100}
OPENING_MS = {500: 600}
"""In the browser, by the number of retainers."""
OTHER_DEVICE_MS = 150


def on_this_database(yardsticks: float) -> float:
    return yardsticks * ON_POSTGRESQL if connection.vendor == "postgresql" else yardsticks


def verdict(figure: float, target: float | None) -> str:
    if target is None:
        return ""
    return f"{target:g} MISSED" if figure > target else f"{target:g}"
