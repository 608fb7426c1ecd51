from django.apps import AppConfig


class ImportsConfig(AppConfig):
    name = "vtt.imports"

    def ready(self) -> None:
        from vtt.imports.sweeping import sweep
        from vtt.jobs.foreman import sweeping

        sweeping.connect(sweep)
