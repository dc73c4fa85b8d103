"""The ASGI front: it does all the waiting, so that Django's threads only ever work."""
