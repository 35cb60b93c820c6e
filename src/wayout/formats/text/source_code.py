"""Arrays in source code of any language, found by their brackets and quotes alone."""

import contextlib
import json
import re
from collections.abc import Iterator
from itertools import accumulate, filterfalse, groupby, pairwise
from typing import NamedTuple

from wayout.core.maze import Maze
from wayout.errors import MazeError
from wayout.formats.read_options import ReadOptions
from wayout.formats.sources import line_at
from wayout.formats.symbols.cells import read_floors
from wayout.formats.symbols.header import Header, header_in
from wayout.formats.symbols.symbol_grid import number_in, symbol_of
from wayout.formats.text import read_page
from wayout.formats.text.surroundings import Page, has_words, is_blank
from wayout.formats.text.tables import read_values

_REACH = 1 << 16  # how far into a file its array begins, at the most
_DEEPEST = 100

_STRING = r"""(?:"(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+')"""
_COMMENT = r"//[^\n]*+|/\*(?:[^*]|\*(?!/)){0,1000}+\*/|(?<=[\s,\[])\#(?![,\]])[^\n]*+"
_TOKENS = rf"""(?x) (?=[\[\]{{}}()"']) (?:
      (?<=\w) (?:\[[\w ,]{{0,30}}+\])++  # a subscript or a type, which is skipped
    | (?P<values> [\[{{(] (?:[^\[\]{{}}()"']++|"[^"\n]?"|'[^'\n]?')*+ [\]}})] )
    | (?P<string> {_STRING} ) | (?P<open> [\[{{(] ) | (?P<close> [\]}})] ) )
"""
_COMMA = re.compile(r",\s*+")
_NO_VALUES = re.compile(r""".\s*+.|\(["'] ?["']\)""")  # `[]`, or the argument of `split("")`
_SIGNS = r"""(?m)[\[{(]\|?\s*+(?:[-\d"'./#]|[Tt]rue|[Ff]alse|[A-Z]\s*+,|inf)|^[ \t-]*+["']"""
_NEXT_FIELD = r"""[,;\t][ \t]*+[\w."']"""
_LONG_STRING = r"""= *+r?(\"\"\"|'''|`)\\?"""
_ESCAPED_LINES = r'"((?:[^"\\\n]++\\n){2,}+[^"\\\n]*+)"'


class _Piece(NamedTuple):
    """A string, or brackets around either values or other pieces."""

    opener: str
    begin: int
    end: int  # -1 if the brackets are never closed
    text: str
    parts: list["_Piece"]


class CodeArray(NamedTuple):
    page: Page
    separator: str | None  # None where the rows are strings of tiles
    floors: int  # 0 for a 2-D array
    span: range  # where its brackets stand; empty if it has none, or among comments


def find_array(text: str) -> CodeArray | None:
    """The largest array of cells in a text."""
    head = text[:_REACH]
    if not any(sign in head for sign in "[{(\"'") or not re.search(_SIGNS, head):
        return None
    code = _without_comments(text)
    tables = sorted(_tables(_pieces(code), code), key=lambda table: _length(table[0]))
    if not tables:
        return None
    rows, floors, holder = tables.pop()
    rival = tables[-1][0] if tables else []  # two rows are often steps, such as `dx` and `dy`
    if len(rival) >= min(len(rows), 3) and 2 * _length(rival) > _length(rows):
        first, second = sorted(line_at(code, found[0].begin) for found in (rows, rival))
        raise MazeError(
            f"there are arrays at line {first} and at line {second}; keep one maze in each file"
        )
    if holder and holder.end < 0:
        raise MazeError(
            f"line {line_at(code, rows[-1].end)}: the array breaks off, as if cut short; "
            "complete its rows and close its brackets"
        )
    begin, end = (holder.begin, holder.end) if holder else (rows[0].begin, rows[-1].end)
    breaks = (code.count("\n", *span) for span in pairwise([0, *(row.begin for row in rows)]))
    lines = list(accumulate(breaks, initial=1))[1:]
    # Code may name the ends, but its sizes are as likely those of a window.
    around = f"{code[:begin]}\n{code[end:]}"[:_REACH].split("\n")
    bare = [line for line in around if not re.search("[A-Za-z\"']", line) and not holder]
    statements = " ".join(filterfalse(set(bare).__contains__, around))
    header = header_in([*bare, " ".join(["code", *statements.split()])])
    span = range(begin, end) if holder and len(code) == len(text) else range(0)
    if rows[0].opener == '"':
        texts, separator = [row.text.removesuffix("\n") for row in rows], None
    else:
        texts = [row.text.strip("| \t\n,;") for row in rows]
        if ";" in texts[0] or any("\n" in text for text in texts):
            texts = [text.replace(";", ",").replace("\n", " ") for text in texts]
        separator = "," if "," in texts[0] else " "
    is_quoted = not separator and len({*map(len, texts)}) == 1 and not all(map(is_blank, texts))
    return CodeArray(Page(texts, lines, header, is_quoted), separator, floors, span)


def read_code_array(array: CodeArray, options: ReadOptions, header: Header | None = None) -> Maze:
    """The maze in an array. A header takes the place of the one in the code around it."""
    page, separator = array.page._replace(header=header or array.page.header), array.separator

    def read(given: ReadOptions) -> Maze:
        return read_values(page, separator, given) if separator else read_page(page, given)

    return read_floors(read, array.floors, page.header, options) if array.floors else read(options)


def unquoted(text: str) -> str:
    """The text, with the maze in a long string moved out of the line that opens the string."""
    if opening := re.search(_LONG_STRING, text[:_REACH]):
        content = text[opening.end() :].partition(opening[1])[0]
        return "\n" * (line_at(text, opening.end()) - 1) + content if "\n" in content else text
    if "\\n" in text[:_REACH] and (string := re.search(_ESCAPED_LINES, text)):
        content = string[1].replace("\\n", "\n")
        return text if has_words(content) else content
    return text


def _without_comments(text: str) -> str:
    if "#" not in text and "/" not in text:
        return text
    pattern = rf"""((?:[^#/"']++|{_STRING})++)|{_COMMENT}"""
    return re.sub(pattern, lambda found: found[1] or "\n" * found[0].count("\n"), text)


def _tokens(code: str) -> Iterator[tuple[str | None, int, int]]:
    """The kind and the span of each bracket, string and row of values."""
    search, end = re.compile(_TOKENS).search, 0
    while token := search(code, end):
        begin, end = token.span()
        yield token.lastgroup, begin, end
        # Rows are mostly of one length. Checking that is many times quicker than the pattern.
        while token.lastgroup == "values" and (gap := _COMMA.match(code, end)):
            row = code[gap.end() : gap.end() + token.end() - token.start()]
            is_closed = row[:1] + row[-1:] == code[begin] + code[token.end() - 1]
            if not is_closed or any(map(row[1:-1].__contains__, "[]{}()\"'")):
                break
            end = gap.end() + len(row)
            yield "values", gap.end(), end


def _pieces(code: str) -> _Piece:
    """The tree of a text's brackets, without the empty ones and those that only wrap a piece."""
    stack = [_Piece("", 0, len(code), "", [])]

    def close(end: int) -> None:
        group = stack.pop()._replace(end=end)
        is_wrapper = len(group.parts) == 1 and (group.opener == "(" or group.parts[0].opener == '"')
        if group.parts:
            stack[-1].parts.append(group.parts[0] if is_wrapper else group)

    for kind, begin, end in _tokens(code):
        text = code[begin + 1 : end - 1]
        if kind == "open" and len(stack) < _DEEPEST:
            stack.append(_Piece(code[begin], begin, -1, "", []))
        elif kind == "close" and len(stack) > 1:
            close(end)
        elif kind == "values" and not _NO_VALUES.fullmatch(code, begin, end):
            stack[-1].parts.append(_Piece(code[begin], begin, end, text, []))
        elif kind == "string" and len(text) > 1:
            with contextlib.suppress(ValueError):
                text = json.loads(f'"{text}"') if "\\" in text else text
            stack[-1].parts.append(_Piece('"', begin, end, text, []))
    while len(stack) > 1:
        close(-1)
    return stack[0]


def _tables(group: _Piece, code: str) -> Iterator[tuple[list[_Piece], int, _Piece | None]]:
    """The rows of each table within some brackets, its floors, and the brackets that hold it."""
    parts = group.parts
    if group.opener and _is_table(parts):
        yield parts, 0, group
    elif group.opener and _are_floors(parts):
        yield [row for part in parts for row in part.parts], len(parts), group
    else:
        end = 0
        for is_row, found in groupby(parts, lambda part: _is_row(part) and part.opener):
            run = list(found)
            begin, end = end, end + len(run)
            if is_row and run[1:] and _is_stacked(run, code) and _is_table(run, is_bare=True):
                _check_neighbours(run, parts[max(begin - 1, 0) : end + 1], code)
                yield run, 0, None
                continue
            for part in run:
                yield from _tables(part, code) if part.parts else _lines_of(part)


def _is_stacked(rows: list[_Piece], code: str) -> bool:
    """Whether each piece has a line to itself, rather than being a field of a table."""
    # A value after any of them, or before the first, is another field.
    has_after = any(re.match(_NEXT_FIELD, code[row.end : row.end + 20]) for row in rows)
    has_before = re.search(r'[\w."][,;\t] *\Z', code[max(rows[0].begin - 20, 0) : rows[0].begin])
    gaps = (code[one.end : other.begin] for one, other in pairwise(rows))
    return not (has_after or has_before) and all("\n" in gap for gap in gaps)


def _are_floors(parts: list[_Piece]) -> bool:
    heights = {len(part.parts) for part in parts}
    return len(parts) > 1 and len(heights) == 1 and all(_is_table(part.parts) for part in parts)


def _lines_of(piece: _Piece) -> Iterator[tuple[list[_Piece], int, _Piece | None]]:
    """One pair of brackets around all values, with a line or a semicolon for each row."""
    if piece.opener in "[{" and re.fullmatch(r"[-\d\s.,;]++", piece.text):
        lines = re.finditer(r"[-\d.][^;\n]*+", piece.text)
        rows = [_Piece("[", piece.begin + row.start(), piece.end, row[0], []) for row in lines]
        if rows[1:] and len(_values(rows[0])) > 1 and _is_table(rows):
            yield rows, 0, piece


def _check_neighbours(run: list[_Piece], parts: list[_Piece], code: str) -> None:
    """Stop if an item of the same list is no row, since it would be lost."""
    for one, other in pairwise(parts):
        is_edge = (other is run[0] or one is run[-1]) and one.opener == other.opener
        if is_edge and code[one.end : other.begin].strip() == ",":
            line = line_at(code, (one if other is run[0] else other).begin)
            raise MazeError(f"line {line} is no row of cells; write its values out")


def _values(piece: _Piece) -> list[str]:
    return [symbol_of(value) for value in re.findall(r"""'.'|"."|[^\s,;|]+""", piece.text[:200])]


def _is_row(piece: _Piece) -> bool:
    """Whether a piece holds cells, rather than words or other pieces."""
    if piece.opener == '"':
        return not has_words(piece.text)
    values = _values(piece)
    cells = [value for value in values if len(value) == 1 or number_in(value) is not None]
    return 2 * len(cells) > len(values)


def _is_table(rows: list[_Piece], is_bare: bool = False) -> bool:
    """Whether pieces of one kind are rows of cells, rather than positions or arguments."""
    if not rows or any(row.parts or row.opener != rows[0].opener for row in rows):
        return False
    if 2 * sum(map(_is_row, rows[:20])) < len(rows[:20]):
        return False
    if rows[0].opener == '"':
        return len(rows) > 1
    is_narrow = len(_values(rows[0])) <= 2
    are_positions = is_narrow and any(re.search(r"[2-9]|\d\d|-\d", row.text) for row in rows)
    are_arguments = rows[0].opener == "(" and ((is_bare and is_narrow) or len(rows) == 1)
    return not (are_positions or are_arguments)


def _length(rows: list[_Piece]) -> int:
    return sum(len(row.text) for row in rows)
