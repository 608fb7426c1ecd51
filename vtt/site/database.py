"""Getting the database ready to serve from."""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection, connections
from django.db.migrations.executor import MigrationExecutor

from combat.scenarios.errors import BadInput
from vtt.full_disk import is_full_disk
from vtt.site import folders

_MIGRATION_LOCK = int.from_bytes(b"hexfront")


@contextmanager
def reachable() -> Iterator[None]:
    """Report a database that cannot be used as bad input."""
    try:
        if connection.vendor == "postgresql":
            # The pool would only say that it timed out, and not why.
            with connection.wrap_database_errors:
                _connect_outside_pool().close()
        yield
    except (DatabaseError, sqlite3.Error) as error:
        place = connection.settings_dict["NAME"] if connection.vendor == "sqlite" else "DATABASE_URL"
        cause = "the disk is full." if is_full_disk(error) else str(error).strip()
        raise BadInput(f"{place}: the database cannot be used: {cause}") from None
    finally:
        connections.close_all()


@contextmanager
def prepared(*, may_migrate: bool) -> Iterator[None]:
    """Brings the database up to date, and keeps other servers from starting until the block ends."""
    with folders.setting_up(settings.DATA_DIR), reachable(), _migration_lock():
        executor = MigrationExecutor(connection)
        refuse_newer(executor, "This database")
        if is_behind(executor):
            if not may_migrate:
                raise BadInput(
                    "The database needs migrating. Leave out --no-migrate, or run: hexfront migrate"
                )
            if connection.vendor == "sqlite" and executor.loader.applied_migrations:
                copy = backup_path("before-upgrade", ".sqlite3")
                copy_sqlite(Path(connection.settings_dict["NAME"]), copy)
                print(f"Upgrading the database. The old one is kept as {copy}", file=sys.stderr)
            migrate()
        yield


def migrate(alias: str = "default") -> None:
    call_command("migrate", database=alias, interactive=False, verbosity=0, skip_checks=True)


def is_behind(executor: MigrationExecutor) -> bool:
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def refuse_newer(executor: MigrationExecutor, what: str) -> None:
    loader = executor.loader
    known = {
        *loader.disk_migrations,
        *(old for new in loader.disk_migrations.values() for old in new.replaces),
    }
    if any(key[0] in loader.migrated_apps and key not in known for key in loader.applied_migrations):
        raise BadInput(f"{what} was written by a newer Hexfront. Upgrade Hexfront to open it.")


def backup_folder() -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(exist_ok=True)
    return folder


def backup_path(purpose: str, suffix: str) -> Path:
    return backup_folder() / f"{purpose}-{datetime.now():%Y%m%d-%H%M%S-%f}{suffix}"


def copy_sqlite(source: Path, target: Path) -> None:
    """The copy is consistent, even while others write."""
    with closing(sqlite3.connect(source, timeout=20)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


@contextmanager
def _migration_lock() -> Iterator[None]:
    """Servers that share PostgreSQL need not share a data folder, so its lock is not enough."""
    if connection.vendor != "postgresql":
        yield
        return
    with _connect_outside_pool() as holder:
        holder.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        yield


def _connect_outside_pool() -> Any:
    # Where it has no binary wheel, psycopg cannot even be imported without PostgreSQL's own library.
    import psycopg

    return psycopg.connect(**connection.get_connection_params(), autocommit=True)
