from django.apps import AppConfig


class ImportsConfig(AppConfig):
    name = "vtt.imports"

    def ready(self) -> None:
        from vtt.imports.cleanup import clean_up_imports
        from vtt.jobs.supervisor import cleanup_due

        cleanup_due.connect(clean_up_imports)
