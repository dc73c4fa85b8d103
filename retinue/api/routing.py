"""Decorators for the routes that need a token, with the errors that each kind can give."""

from collections.abc import Callable
from typing import Any

from ninja import Router

from retinue.api.replies import ActResult, Error

router = Router()


def get(path: str, reply: Any, tag: str = "Reading") -> Callable[[Any], Any]:
    faults = dict.fromkeys((401, 403, 404, 422), Error)
    return router.get(path, response={200: reply, **faults}, tags=[tag])


def post(path: str, reply: Any = ActResult, tag: str = "Acting") -> Callable[[Any], Any]:
    faults = dict.fromkeys((400, 401, 403, 404, 408, 409, 413, 422, 503), Error)
    return router.post(path, response={200: reply, **faults}, tags=[tag])
