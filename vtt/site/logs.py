"""Logs that can be pasted into a bug report: no link's token is in them."""

import logging
import re

from vtt.full_disk import is_full_disk

# Shorter than a token, so that a link which lost its end in a chat program is hidden too.
_TOKEN = re.compile(r"(?:(?<=[/=])|(?<=%2F))[\w-]{20,}+(?!\.py\b)")


class RedactingFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {name} [{process}] {message}", style="{")

    def format(self, record: logging.LogRecord) -> str:
        if record.name.startswith("django.security.") or (
            record.exc_info and is_full_disk(record.exc_info[1])
        ):
            # The fault is the request's or the disk's, so where Django noticed it is of no interest.
            record.exc_info = None
        return _TOKEN.sub("[token]", super().format(record))
