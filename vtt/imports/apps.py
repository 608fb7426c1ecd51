from django.apps import AppConfig


class ImportsConfig(AppConfig):
    name = "vtt.imports"

    def ready(self) -> None:
        from vtt.imports.cleanup import sweep
        from vtt.jobs.supervisor import sweeping

        sweeping.connect(sweep)
