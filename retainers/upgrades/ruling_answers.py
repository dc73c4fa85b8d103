"""Release 0.1 kept a ruling's answer only as a line in the journal."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

Row = dict[str, Any]
_ANSWERED = re.compile(r"Ruling: (.*) Answer: (.*)\.", re.DOTALL)


def fill_in(rulings: Sequence[Row], names: Mapping[Any, str], latest_first: Iterable[Row]) -> None:
    """Give each ruling the `answer` that an act tells of. `names` are the retainers', by id.

    The journal doesn't say which were answered several at once, or under a former name.
    """
    asked = defaultdict(list)
    for ruling in rulings:
        if ruling["retainer_id"] and not (ruling["open"] or ruling["voided"]):
            asked[f"{names[ruling['retainer_id']]} {ruling['text']}"].append(ruling)
    for act in latest_first:
        for told in () if act["undone"] else filter(None, map(_ANSWERED.fullmatch, act["story"])):
            alike = asked[told[1]]
            while alike and alike[-1]["day"] > act["day"]:
                alike.pop()
            if alike:
                alike.pop()["answer"] = told[2]
