"""Plain text in columns."""

from collections.abc import Iterable, Sequence

from rich.table import Table
from rich.text import Text


def columns(rows: Iterable[Sequence[str]], first: str = "") -> Table:
    table = Table.grid(padding=(0, 2))
    for row in rows:
        while len(table.columns) < len(row):
            table.add_column(overflow="fold")
        table.add_row(Text(row[0], first), *map(Text, row[1:]))
    return table


def headed(rows: Sequence[Sequence[str]]) -> Table:
    """The first row is a header."""
    table = columns(rows)
    table.rows[0].style = "bold"
    return table
