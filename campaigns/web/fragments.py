"""Pieces of pages that depend on nothing but a few plain values, and so are drawn only once."""

import re
from collections.abc import Hashable
from functools import lru_cache
from html import escape

from django.template.loader import render_to_string
from django.utils.safestring import SafeString


@lru_cache(maxsize=500, typed=True)
def fragment(template: str, values: Hashable, **more: Hashable) -> SafeString:
    """The template reads `values` as `it`. All that it shows must follow from them."""
    return render_to_string(template, {"it": values, **more})


def stencil(template: str, shape: Hashable, **texts: str) -> SafeString:
    """As `fragment`, for many rows of a few shapes. The template may only print the `texts`."""
    pattern = _pattern(template, shape, *texts)
    safe = {
        name: each if type(each) is SafeString else escape(each) for name, each in texts.items()
    }
    return SafeString(pattern.format_map(safe))


@lru_cache(maxsize=200)
def _pattern(template: str, shape: Hashable, *names: str) -> str:
    """No user's text has a NUL, so one can mark the gaps."""
    drawn = render_to_string(template, {"it": shape, **{name: f"\0{name}\0" for name in names}})
    return re.sub("\0(\\w+)\0", r"{\1}", drawn.replace("{", "{{").replace("}", "}}"))
