"""A backup is one zip file: the database, the uploads and the secret key.

The database in it is always SQLite, whatever the server uses. So Django's migrations can bring an old backup
up to date, and a site can move between SQLite and PostgreSQL.
"""

import glob
import json
import os
import shutil
import sqlite3
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import islice
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.apps import apps
from django.conf import settings
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor

from combat.scenarios.errors import BadInput
from vtt.full_disk import is_full_disk
from vtt.site import folders
from vtt.site.database import backup_path, copy_sqlite, is_behind, migrate, refuse_newer

FORMAT = 1
_MANIFEST, _DATABASE, _UPLOADS = "hexfront-backup.json", "database.sqlite3", "uploads"
_COPY = "backup"


def back_up(target: Path) -> None:
    """This is safe while servers run. The file appears only once it is whole."""
    if not MigrationExecutor(connection).loader.applied_migrations:
        raise BadInput(f"There is nothing to back up in {settings.DATA_DIR}. Check --data-dir.")
    with _temporary_folder(target.parent) as temporary:
        if connection.vendor == "sqlite":
            copy_sqlite(Path(connection.settings_dict["NAME"]), temporary / _DATABASE)
        else:
            _export(temporary / _DATABASE)
        (whole := temporary / "backup.zip").touch(mode=0o600)
        with ZipFile(whole, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.writestr(_MANIFEST, json.dumps({"format": FORMAT}))
            archive.write(temporary / _DATABASE, _DATABASE)
            if (key := settings.DATA_DIR / folders.KEY_FILE).exists():
                archive.write(key, folders.KEY_FILE)
            # After the database, so that every upload which it names is there.
            for folder, _, names in os.walk(settings.MEDIA_ROOT):
                for upload in (Path(folder, name) for name in names):
                    # A running server may delete one meanwhile.
                    with suppress(FileNotFoundError):
                        archive.write(upload, Path(_UPLOADS, upload.relative_to(settings.MEDIA_ROOT)))
        whole.replace(target)


def restore(source: Path) -> Path | None:
    """Nothing is touched until the backup has proved sound. Returns where what it replaced is kept."""
    with folders.setting_up(settings.DATA_DIR), _temporary_folder(settings.DATA_DIR) as temporary:
        if folders.is_in_use(settings.DATA_DIR) or _has_other_servers():
            raise BadInput("A server is running on this data. Stop it, then restore.")
        _unpack(source, temporary)
        with _opened(temporary / _DATABASE):
            refuse_newer(MigrationExecutor(connections[_COPY]), str(source))
            migrate(_COPY)
            kept = _replace_sqlite(temporary) if connection.vendor == "sqlite" else _replace_postgresql()
        shutil.rmtree(settings.MEDIA_ROOT, ignore_errors=True)
        if (temporary / _UPLOADS).is_dir():
            # They are moved, since the disk may have no room for a second copy.
            shutil.copytree(
                temporary / _UPLOADS, settings.MEDIA_ROOT, copy_function=shutil.move, dirs_exist_ok=True
            )
        if (key := temporary / folders.KEY_FILE).is_file():
            key.chmod(0o600)
            key.replace(settings.DATA_DIR / folders.KEY_FILE)
    return kept


def _unpack(source: Path, into: Path) -> None:
    try:
        with ZipFile(source) as archive:
            # One that was unpacked and zipped again has gained a folder.
            names = archive.namelist()
            top = next((name.removesuffix(_MANIFEST) for name in names if Path(name).name == _MANIFEST), "")
            if not {top + _MANIFEST, top + _DATABASE} <= set(names):
                raise BadInput(f"{source} is not a Hexfront backup: it lacks {_MANIFEST} or {_DATABASE}.")
            if sum(member.file_size for member in archive.infolist()) > shutil.disk_usage(into).free:
                raise BadInput(f"{source} needs more room than {settings.DATA_DIR} has.")
            for member in archive.infolist():
                if member.filename.startswith(top) and member.filename != top:
                    member.filename = member.filename.removeprefix(top)
                    archive.extract(member, into)
        manifest = json.loads((into / _MANIFEST).read_bytes())
        with closing(sqlite3.connect(into / _DATABASE)) as database:
            (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
            database.execute("SELECT 1 FROM django_migrations, combat_commit LIMIT 1")
    except BadInput:
        raise
    except (BadZipFile, EOFError, RuntimeError, ValueError, sqlite3.Error, zlib.error) as error:
        if is_full_disk(error):
            raise
        raise BadInput(f"{source} is damaged, or is not a Hexfront backup: {error}.") from None
    if not isinstance(manifest, dict) or manifest.get("format") not in range(1, FORMAT + 1):
        raise BadInput(f"{source} was written by a newer Hexfront. Upgrade Hexfront to open it.")
    if verdict != "ok":
        raise BadInput(f"{source} holds a damaged database: {verdict}.")


def _replace_sqlite(temporary: Path) -> Path | None:
    path, kept = Path(connection.settings_dict["NAME"]), None
    try:
        kept = _back_up_current()
    except (DatabaseError, sqlite3.Error) as error:
        if is_full_disk(error):
            raise
        # A damaged database is the usual reason to restore. It cannot be read, so it is moved aside.
        connection.close()
        kept = backup_path("before-restore", "")
        kept.mkdir()
        for part in (*path.parent.glob(f"{glob.escape(path.name)}*"), settings.MEDIA_ROOT):
            if part.exists():
                shutil.move(part, kept)
    connection.close()
    copy_sqlite(temporary / _DATABASE, path)
    return kept


def _replace_postgresql() -> Path | None:
    refuse_newer(MigrationExecutor(connection), "This database")
    was_empty = not MigrationExecutor(connection).loader.applied_migrations
    migrate()
    kept = None if was_empty else _back_up_current()
    _copy_rows(_COPY, "default")
    return kept


def _back_up_current() -> Path | None:
    if not MigrationExecutor(connection).loader.applied_migrations:
        return None
    back_up(kept := backup_path("before-restore", ".zip"))
    return kept


def _export(path: Path) -> None:
    """Copy a consistent snapshot of PostgreSQL into a new SQLite file."""
    executor = MigrationExecutor(connection)
    refuse_newer(executor, "This database")
    if is_behind(executor):
        raise BadInput("This database is an older Hexfront's. Back it up with that version, or with pg_dump.")
    with _opened(path, alias := "export"), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        migrate(alias)
        _copy_rows("default", alias)


def _copy_rows(source: str, target: str) -> None:
    """Copies every row or none.

    It uses plain SQL, because saving through models would stamp new dates and send signals.
    """
    models = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
    database = connections[target]
    quoted = database.ops.quote_name
    with transaction.atomic(using=target), database.cursor() as cursor:
        for statement in database.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
            cursor.execute(statement)
        for model in models:
            fields = model._meta.local_concrete_fields
            columns = ", ".join(quoted(str(field.column)) for field in fields)
            marks = ", ".join(["%s"] * len(fields))
            insert = f"INSERT INTO {quoted(model._meta.db_table)} ({columns}) VALUES ({marks})"
            rows = (
                model._base_manager.using(source).values_list(*(field.attname for field in fields)).iterator()
            )
            prepared = (
                [field.get_db_prep_save(value, database) for field, value in zip(fields, row, strict=True)]
                for row in rows
            )
            while batch := list(islice(prepared, 500)):
                cursor.executemany(insert, batch)
        for statement in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _has_other_servers() -> bool:
    """Servers on other machines hold no lock in our data folder, but they do hold connections."""
    if connection.vendor != "postgresql":
        return False
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
            "AND application_name LIKE 'hexfront-%%' AND application_name <> current_setting(%s)",
            ["application_name"],
        )
        return cursor.fetchone() is not None


@contextmanager
def _opened(path: Path, alias: str = _COPY) -> Iterator[None]:
    sqlite = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path)}}
    connections.settings[alias] = connections.configure_settings(sqlite)["default"]
    try:
        yield
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]


@contextmanager
def _temporary_folder(beside: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=".hexfront-", dir=beside, ignore_cleanup_errors=True) as folder:
        yield Path(folder)
