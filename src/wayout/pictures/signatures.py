"""Tell a picture from text by its first bytes, without loading Pillow."""

import re

# Patterns stay uncompiled until a file is read, to keep the import quick.
_SIGNATURES = {
    "raster": (
        rb"(?s)\x89PNG|\xff\xd8\xff|GIF8[79]a|BM.{4}\0\0\0\0|RIFF.{4}WEBP|II[*+]\0|MM\0[*+]"
        rb"|.{4}ftyp(.{4}){0,8}?avi[fs]|P[1-6](\s+(#[^\r\n]*+)?)++\d+\s+\d+\s"
    ),
    "PDF": rb"%PDF-",
    "SVG": rb"(?s)(\xef\xbb\xbf)?\s*(<[?!].*)?<(\w+:)?svg[\s>]",
    "HEIC": rb"(?s).{4}ftyp(hei[cxms]|hev[cx]|m[is]f1)",
}
_HEAD = 4096


def is_picture(data: bytes) -> bool:
    """Whether a file is a picture, even one of a kind that must be converted first."""
    return kind_of(data) is not None


def kind_of(data: bytes) -> str | None:
    """ "raster" for what Pillow reads; else "PDF", "SVG", "HEIC", or None for no picture."""
    head = data[:_HEAD]
    return next((kind for kind, start in _SIGNATURES.items() if re.match(start, head)), None)
