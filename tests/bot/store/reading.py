from bot.store.packing import decompressed


def everything(play):
    """Every row of every table, uncompressed and as lower-case text."""
    db = play.terminal.table.store.db
    cells = (
        cell for table in db.table_names() for row in db.execute(f"SELECT * FROM {table}") for cell in row
    )
    return "\n".join(map(_text, cells)).lower()


def _text(cell):
    if not isinstance(cell, bytes) or cell.startswith((b"RIFF", b"\x89PNG", b"\xff\xd8")):
        return str(cell)
    return (cell if cell.startswith(b"[") else decompressed(cell)).decode()
