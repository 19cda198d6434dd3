"""A reasoning model's thoughts are not its answer."""

import re

_THOUGHTS = re.compile(r"<(think|thinking|thought)>(.*?)(?:</\1>|\Z)", re.DOTALL | re.IGNORECASE)
# Some chat templates open the tag themselves, so that the reply only closes it.
_ALREADY_OPEN = re.compile(r"\A(.*?)</think>", re.DOTALL | re.IGNORECASE)


def split_reasoning(content: str) -> tuple[str, str]:
    """The answer and the reasoning in a reply. A tag that is never closed leaves no answer."""
    thoughts = [match[2] for match in _THOUGHTS.finditer(content)]
    answer = _THOUGHTS.sub("", content)
    if opened := _ALREADY_OPEN.match(answer):
        thoughts.insert(0, opened[1])
        answer = answer[opened.end() :]
    return answer.strip(), "\n".join(thought.strip() for thought in thoughts)
