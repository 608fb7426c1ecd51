import json
import re

COMMENTED_JSON = "its first line is a comment or a code fence, which JSON may not have. Delete it"

_LAST_COMMA = re.compile(r",\s*[}\]]")
# What is left of a value such as `false` when the file ends inside it.
_LAST_SCRAP = re.compile(r"[^}\]]{0,5}")


class BadInput(ValueError):
    """A file that cannot be used. The message names the file, the place and the cause."""


def explained(error: json.JSONDecodeError) -> json.JSONDecodeError:
    """With the usual slips in plain words, and at their true place."""
    text, cause = error.doc, error.msg.lower()
    # Before Python 3.13 the error points at the bracket after such a comma.
    at = len(text[: error.pos].rstrip()) - 1 if text.startswith(("}", "]"), error.pos) else error.pos
    if _LAST_COMMA.match(text, at):
        return json.JSONDecodeError("a comma has nothing after it", text, at)
    if not text.strip():
        cause = "the file is empty"
    elif text.lstrip().startswith(("```", "//", "/*")):
        cause = COMMENTED_JSON
    elif _LAST_SCRAP.fullmatch(text[error.pos :].rstrip()) or cause.startswith("unterminated"):
        cause = "it ends too soon, so it was probably cut short"
    return json.JSONDecodeError(cause, text, error.pos)
