"""The site: its settings, root URLs, templates and the `retinue` command."""

import gc

# At its default the collector takes a third of a big act's time, and much of starting up.
# Commands and workers both begin here.
gc.set_threshold(10_000)
