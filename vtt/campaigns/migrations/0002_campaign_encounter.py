"""Scene becomes CampaignEncounter. Its table keeps its name, so no row is touched."""

from functools import partial

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def _rename_permissions(old: str, new: str, apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Django renames a model's content type, but would add a second set of permissions beside the old one."""
    permissions = apps.get_model("auth", "Permission").objects.using(editor.connection.alias)
    for action in ("add", "change", "delete", "view"):
        named = permissions.filter(content_type__app_label="campaigns", codename=f"{action}_{old}")
        named.update(codename=f"{action}_{new}")


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("campaigns", "0001_initial"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]

    operations = [
        migrations.AlterModelTable(name="scene", table="campaigns_scene"),
        migrations.RenameModel(old_name="Scene", new_name="CampaignEncounter"),
        migrations.AlterField(
            model_name="campaignencounter",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="encounters",
                to="campaigns.campaign",
            ),
        ),
        migrations.AlterField(
            model_name="campaignencounter",
            name="encounter",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="campaign_encounter",
                to="combat.encounter",
            ),
        ),
        migrations.RunPython(
            partial(_rename_permissions, "scene", "campaignencounter"),
            partial(_rename_permissions, "campaignencounter", "scene"),
        ),
    ]
