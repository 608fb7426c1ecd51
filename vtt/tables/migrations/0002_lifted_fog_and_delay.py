from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="spectatorlink", name="lifts_fog", field=models.BooleanField(default=False)
        ),
        migrations.AddField(
            model_name="spectatorlink", name="delay", field=models.PositiveSmallIntegerField(default=0)
        ),
    ]
