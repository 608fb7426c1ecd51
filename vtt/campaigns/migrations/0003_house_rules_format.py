from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0002_campaign_encounter")]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="format",
            field=models.PositiveSmallIntegerField(default=1, editable=False),
        ),
    ]
