import pytest
from django.db.migrations.loader import MigrationLoader

from combat.engine import storage
from vtt.drawings import models as drawings
from vtt.maps import models as maps


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("model", "shapes"),
    [
        (("campaigns", "rosterentry"), storage),
        (("maps", "map"), maps),
        (("drawings", "drawing"), drawings),
    ],
)
def test_each_format_has_a_migration_by_which_an_older_version_refuses_the_database(model, shapes):
    migrated = MigrationLoader(None).project_state().models[model]
    assert migrated.fields["format"].default == shapes.FORMAT
