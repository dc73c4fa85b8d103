"""What a post says, from public fields alone."""

from django.utils.text import Truncator

from campaigns.journal.entries import dated
from campaigns.models import Act, Campaign
from exchange.exports import markdown
from exchange.exports.markdown import escape_markdown, split_into_messages
from retainers.models import Expedition, WrittenEntry
from webhooks.models import Post

LONGEST_LINE = 400
"""Escaping can double a line, and a chat counts an emoji as two."""
MESSAGES_IN_A_RECAP = 5
MESSAGES_IN_AN_ENTRY = 3


def texts_of(post: Post, campaign: Campaign) -> list[str]:
    """One for each message that the channel should hold, which is none once its act is undone."""
    if not post.act_id:
        return [
            f"A test from Retinue: news of **{escape_markdown(campaign.name)}** will come here."
        ]
    if WrittenEntry.of(campaign).filter(act=post.act_id).exists():
        lines = markdown.entry_for_a_chat(campaign, post.act_id)
        return _within(MESSAGES_IN_AN_ENTRY, lines, "The rest is in the journal in Retinue.")
    act = Act.of(campaign).filter(pk=post.act_id, undone=False).public().first()
    if not act:
        return []
    if post.expedition_id:
        settled = Expedition.of(campaign).settled().filter(pk=post.expedition_id).public().first()
        lines = list(markdown.expedition(campaign, settled, with_links=False)) if settled else []
        return _within(MESSAGES_IN_A_RECAP, lines, "The rest is in the recap in Retinue.")
    title, *rest = (escape_markdown(Truncator(x).chars(LONGEST_LINE)) for x in act.public_story)
    date = escape_markdown(f"{campaign.name}, {dated(campaign, act.day)}")
    lines = [f"**{title}**", f"-# {date}", *(f"- {line}" for line in rest)]
    return _within(1, lines, "The rest is in the journal in Retinue.")


def _within(most: int, lines: list[str], ending: str) -> list[str]:
    """So many messages at most. If that leaves lines out, the last one says so."""
    texts = split_into_messages(lines)
    if len(texts) <= most:
        return texts
    kept = texts[most - 1].splitlines()
    while len(last := split_into_messages([*kept, f"*{ending}*"])) > 1:
        kept.pop()
    return [*texts[: most - 1], *last]
