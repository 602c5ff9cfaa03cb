"""The `redraw` column that a table has if its rows have cards: 0 up to date, 1 out of date, 2 being drawn.

Whatever changes a row sets 1 in the same transaction.
"""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from itertools import compress

from bot.core.database import Database, Session

_BEGIN_DRAWING = "UPDATE {table} SET redraw = 2 WHERE id = ? AND redraw <> 0"


async def tables_with_marks(database: Database, tables: Sequence[str]) -> set[str]:
    each = ", ".join(f"EXISTS (SELECT 1 FROM {table} WHERE redraw <> 0)" for table in tables)
    return set(compress(tables, await database.watch(f"SELECT {each}")))


async def begin_drawing(db: Session, table: str, row_id: int) -> bool:
    """Whether the row's card needs it. The mark stays up, so that a crash now loses no redraw."""
    return bool(await db.run(_BEGIN_DRAWING.format(table=table), [row_id]))


def will_draw(db: Session, table: str, row_id: int) -> None:
    """The same, for a caller who draws it in any case."""
    db.queue(_BEGIN_DRAWING.format(table=table), [row_id])


def end_drawing(db: Session, table: str, row_id: int) -> None:
    """A change made meanwhile has set the mark back to 1, and that stands."""
    db.queue(f"UPDATE {table} SET redraw = 0 WHERE id = ? AND redraw = 2", [row_id])


@asynccontextmanager
async def drawing(database: Database, table: str, row_id: int) -> AsyncIterator[bool]:
    """Says whether the row's card needs a redraw. It counts as drawn only if the block ends well."""
    async with database.transaction() as db:
        needs_redraw = await begin_drawing(db, table, row_id)
    yield needs_redraw
    if needs_redraw:
        async with database.transaction() as db:
            end_drawing(db, table, row_id)
