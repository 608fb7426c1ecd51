from django.apps import AppConfig
from django.db.models.signals import post_save


class ImportsConfig(AppConfig):
    name = "vtt.imports"

    def ready(self) -> None:
        from vtt.campaigns.models import Campaign
        from vtt.imports.cleanup import clean_up_imports
        from vtt.imports.packs import start_with_library
        from vtt.jobs.supervisor import cleanup_due

        cleanup_due.connect(clean_up_imports)
        post_save.connect(start_with_library, Campaign)
