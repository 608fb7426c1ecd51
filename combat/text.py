"""Turning the bytes of a file into text. Every reader of a user's file comes here."""

import codecs
from collections.abc import Sequence
from typing import NamedTuple

# The encodings from before Unicode that people still save files in, by Python's name for each, the commonest first.
CODE_PAGES = {
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp874": "Thai (Windows-874)",
    "cp932": "Japanese (Shift JIS)",
    "euc_jis_2004": "Japanese (EUC-JP)",
    "gb18030": "Simplified Chinese (GBK)",
    "big5hkscs": "Traditional Chinese (Big5)",
    "cp949": "Korean (Windows-949)",
}
# As candidates, these would be mistaken for too many short files in Windows-1252. A person can still choose one.
RARE_CODE_PAGES = {
    "cp1257": "Baltic (Windows-1257)",
    "cp1258": "Vietnamese (Windows-1258)",
    "mac-roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp866": "Cyrillic (DOS)",
}
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")


class Decoded(NamedTuple):
    """`code_page` is empty if the bytes were Unicode or plain ASCII."""

    text: str
    code_page: str


def decoded(content: bytes, code_pages: Sequence[str] = tuple(CODE_PAGES)) -> Decoded:
    """Reads Unicode, or the likeliest of `code_pages`. What is not text comes out as replacement characters."""
    # Most processes read no file, and this takes a tenth of a second.
    import chardet

    found = chardet.detect(
        content,
        max_bytes=len(content) or 1,
        include_encodings=(*_UNICODE, *code_pages),
        no_match_encoding=code_pages[0],
        compat_names=False,
    )
    encoding = codecs.lookup(found["encoding"] or "utf-8").name
    text = content.decode(encoding, errors="replace")
    if encoding not in code_pages or text.isascii():
        return Decoded(text, "")
    # Code pages overlap, so of those that give this very text, the commonest is named.
    return Decoded(text, next(each for each in code_pages if content.decode(each, errors="replace") == text))
