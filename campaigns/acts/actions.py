"""Declaring an action, and the kind of act that it makes."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from campaigns.acts.draft import Draft
from campaigns.models import Act

Action = TypeVar("Action", bound=Callable[..., object])


def action(kind: Act.Kind) -> Callable[[Action], Action]:
    """Mark a function that carries out a whole act. If it calls other actions, its kind stands."""

    def decorate(function: Action) -> Action:
        @wraps(function)
        def with_kind(act: Draft, *args: Any, **kwargs: Any) -> object:
            act.record.kind = act.record.kind or kind
            return function(act, *args, **kwargs)

        return cast(Action, with_kind)

    return decorate
