"""Tell a picture from text by its first bytes, without loading Pillow."""

import re

# Patterns stay uncompiled until a file is read, to keep the import quick.
_READABLE = (
    rb"(?s)\x89PNG|\xff\xd8\xff|GIF8[79]a|BM.{4}\0\0\0\0|RIFF.{4}WEBP|II[*+]\0|MM\0[*+]"
    rb"|.{4}ftypavi[fs]"
)
_UNREADABLE = {
    "PDF": rb"%PDF-",
    "HEIC": rb"(?s).{4}ftyp(hei[cxms]|hev[cx]|m[is]f1)",
    "SVG": rb"(?s)(\xef\xbb\xbf)?\s*(<[?!].*)?<svg[\s>]",
}
_HEAD = 2048


def is_picture(data: bytes) -> bool:
    """Whether a file is a picture, even one of a kind that must be converted first."""
    return bool(re.match(_READABLE, data[:_HEAD]) or unreadable_kind(data))


def unreadable_kind(data: bytes) -> str | None:
    """The name of the file's format, if it is a kind of picture that Pillow cannot read."""
    return next((kind for kind, head in _UNREADABLE.items() if re.match(head, data[:_HEAD])), None)
