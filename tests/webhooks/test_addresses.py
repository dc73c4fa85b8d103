import pytest

from rules.refusal import Refusal
from webhooks.address import Address, read_address

END = "webhooks/123/s3cr-et_"


@pytest.mark.parametrize(
    ("pasted", "thread"),
    [
        (f"https://discord.com/api/{END}", ""),
        (f"https://discord.com/api/v10/{END}/", ""),
        (f"https://ptb.discord.com/api/v9/{END}", ""),
        (f"https://canary.discordapp.com/api/{END}?wait=true", ""),
        (f" \N{NO-BREAK SPACE}<https://Discord.com/api/{END}>\n", ""),
        (f"https://discordapp.com/api/{END}?wait=true&thread_id=77", "77"),
    ],
)
def test_only_the_ids_and_the_token_are_kept(pasted, thread):
    assert read_address(pasted) == Address("123", "s3cr-et_", thread)
    assert "s3cr" not in repr(read_address(pasted))


@pytest.mark.parametrize(
    "pasted",
    [
        "",
        f"http://discord.com/api/{END}",
        f"https://chat.example/api/{END}",
        f"https://discord.com.example/api/{END}",
        f"https://discord.com@chat.example/api/{END}",
        f"https://discord.com:8443/api/{END}",
        f"https://discord.com/api/{END}/messages/5",
        f"https://discord.com/api/{END} and more",
        f"https://discord.com/api/{END}?thread_id=general",
        f"https://discord.com/api/{END}?thread_id=1&thread_id=2",
        "https://discord.com/api/webhooks/123",
        "https://discord.com/api/webhooks/١٢٣/s3cr",
        "https://discord.com/channels/123/456",
    ],
)
def test_anything_else_is_refused_without_being_quoted(pasted):
    with pytest.raises(Refusal) as refused:
        read_address(pasted)
    assert refused.value.field == "url"
    assert "s3cr" not in refused.value.message
