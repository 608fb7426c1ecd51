import pytest
from django.db.migrations.loader import MigrationLoader

from combat.engine.storage import upgrades
from vtt.drawings import models as drawings


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("model", "shapes"),
    [
        (("campaigns", "rosterentry"), upgrades),
        (("campaigns", "campaign"), upgrades),
        (("maps", "map"), upgrades),
        (("drawings", "drawing"), drawings),
    ],
)
def test_each_format_has_a_migration_by_which_an_older_version_refuses_the_database(model, shapes):
    migrated = MigrationLoader(None).project_state().models[model]
    assert migrated.fields["format"].default == shapes.FORMAT
