"""Inserting many rows with the write lock held briefly. On SQLite, every live table waits for that lock."""

from collections.abc import Iterable

from django.db import DEFAULT_DB_ALIAS, connections, models


class Batch:
    """New rows, made ready outside the transaction that inserts them.

    `bulk_create` does that work inside it, where it takes far longer than the database does.
    The rows are given no ids, and a time stamp that they already have is kept.
    """

    def __init__(self, model: type[models.Model], rows: Iterable[models.Model]) -> None:
        self._connection = connection = connections[DEFAULT_DB_ALIAS]
        quoted = connection.ops.quote_name
        fields = [field for field in model._meta.concrete_fields if not field.primary_key]
        columns = ", ".join(quoted(str(field.column)) for field in fields)
        places = ", ".join(["%s"] * len(fields))
        self._statement = f"INSERT INTO {quoted(model._meta.db_table)} ({columns}) VALUES ({places})"
        self._values = [
            [
                field.get_db_prep_save(getattr(row, field.attname) or field.pre_save(row, True), connection)
                for field in fields
            ]
            for row in rows
        ]

    def insert(self) -> None:
        """Call it in a transaction."""
        with self._connection.cursor() as cursor:
            cursor.executemany(self._statement, self._values)
