from typing import Any

from django.db import migrations
from django.db.models import F

from vtt.campaigns.models import new_token


def give_each_a_series(apps: Any, schema_editor: Any) -> None:
    """A new column's default is the same in every row. The fight on a table has its results still to come."""
    encounters = apps.get_model("campaigns", "CampaignEncounter").objects.using(
        schema_editor.connection.alias
    )
    for pk in list(encounters.values_list("pk", flat=True)):
        encounters.filter(pk=pk).update(series=new_token())
    encounters.filter(campaign__current=F("encounter"), carried=False).update(settled=False)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0006_sheet_history")]

    operations = [migrations.RunPython(give_each_a_series, migrations.RunPython.noop)]
