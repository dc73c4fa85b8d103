"""The two moments at which other apps hear of an act."""

from django.dispatch import Signal

finishing = Signal()
"""Sent with the `Draft` as `act` once its action is over, for holding it to the game's limits.

What must be stored with the act or not at all can be given to `act.also` here.
"""

act_committed = Signal()
"""Sent with the stored `Act` as `act`, once its transaction has been committed.

A preview, a refusal, a repeated request and an import of a whole campaign send nothing. An error
in a receiver is logged, and reaches neither the user nor the other receivers. The reply waits for
the receivers, so one that talks to another server must hand that work off.
"""
