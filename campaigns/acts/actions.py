"""Declaring an action, and the kind of act that it makes."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from campaigns.acts.draft import Draft
from campaigns.models import Act

P = ParamSpec("P")
T = TypeVar("T")
Action = Callable[Concatenate[Draft, P], T]


def action(kind: Act.Kind) -> Callable[[Action[P, T]], Action[P, T]]:
    """Mark a function that carries out a whole act. If it calls other actions, its kind stands."""

    def decorate(function: Action[P, T]) -> Action[P, T]:
        @wraps(function)
        def with_kind(act: Draft, /, *args: P.args, **kwargs: P.kwargs) -> T:
            act.record.kind = act.record.kind or kind
            return function(act, *args, **kwargs)

        return with_kind

    return decorate
