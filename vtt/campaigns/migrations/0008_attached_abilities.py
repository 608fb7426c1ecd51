from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0007_series")]

    operations = [
        migrations.AddField(
            model_name="libraryability",
            name="items",
            field=models.JSONField(blank=True, default=list, editable=False),
        ),
    ]
