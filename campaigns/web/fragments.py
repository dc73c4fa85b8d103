"""Pieces of pages that depend on nothing but a few plain values, and so are drawn only once."""

from collections.abc import Hashable
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString


@lru_cache(maxsize=500, typed=True)
def fragment(template: str, values: Hashable, **more: Hashable) -> SafeString:
    """The template reads `values` as `it`. All that it shows must follow from them."""
    return render_to_string(template, {"it": values, **more})
