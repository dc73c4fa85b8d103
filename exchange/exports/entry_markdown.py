"""A written entry as Markdown that is safe to paste: its formatting, with its text escaped."""

from collections.abc import Callable, Iterator
from urllib.parse import quote

from markdown_it.tree import SyntaxTreeNode

from campaigns.journal.markdown import parse

_AROUND = {"strong": "**", "em": "*", "s": "~~"}
Escape = Callable[[str], str]


def safe_lines(text: str, escape: Escape, with_links: bool = True) -> Iterator[str]:
    tree = SyntaxTreeNode(parse(text))
    for node in tree.walk():
        if node.type == "link":
            node.meta["is_text"] = not with_links
    return _blocks(tree, escape)


def _blocks(parent: SyntaxTreeNode, escape: Escape) -> Iterator[str]:
    for number, node in enumerate(parent.children):
        if number and parent.type != "list_item":
            yield ""
        if node.type in ("bullet_list", "ordered_list"):
            for item in node.children:
                mark = f"{item.info}. " if node.type == "ordered_list" else "- "
                for row, line in enumerate(_blocks(item, escape)):
                    yield (" " * len(mark) if row else mark) + line
        elif node.type == "blockquote":
            yield from (f"> {line}" for line in _blocks(node, escape))
        elif node.type == "heading":
            yield f"**{' '.join(_inline(node, escape).splitlines())}**"
        elif node.type == "paragraph":
            yield from _inline(node, escape).split("\n")
        else:
            yield from map(escape, node.content.splitlines())


def _inline(node: SyntaxTreeNode, escape: Escape) -> str:
    if node.type in ("softbreak", "hardbreak"):
        return "\n"
    if not node.children:
        words = node.content
        before, after = (" " if edge.isspace() else "" for edge in (words[:1], words[-1:]))
        # Before a link, a bare "!" would make an image of it.
        return before + escape(words).replace("!", "\\!") + after
    inner = "".join(_inline(child, escape) for child in node.children)
    if node.type == "link":
        address = quote(str(node.attrs["href"]), safe="%/:?#&=+,;")
        return f"{inner} ({escape(address)})" if node.meta["is_text"] else f"[{inner}]({address})"
    mark = _AROUND.get(node.type, "")
    return f"{mark}{inner}{mark}"
