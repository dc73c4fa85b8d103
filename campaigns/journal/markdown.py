"""What members write, read as Markdown with no HTML, no images, and links only to web and mail."""

from functools import lru_cache

from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

LINK_SCHEMES = ("http://", "https://", "mailto:")
HEADING = "h4"
"""Below an entry's own title, whatever level was typed."""


class SafeMarkdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(LINK_SCHEMES)


# With references, a short text could repeat one long address thousands of times.
_MARKDOWN = SafeMarkdown("js-default", {"html": False, "breaks": True, "maxNesting": 20}).disable(
    ["image", "reference", "table"]
)


def parse(text: str) -> list[Token]:
    return _MARKDOWN.parse(text)


@lru_cache(maxsize=128)
def as_html(text: str) -> SafeString:
    tokens = parse(text)
    for token in tokens:
        if token.type.startswith("heading_"):
            token.tag = HEADING
        for child in token.children or ():
            if child.type == "link_open":
                child.attrSet("rel", "nofollow noreferrer")
    html: str = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    return mark_safe(html)  # noqa: S308 - the renderer has escaped all that was typed
