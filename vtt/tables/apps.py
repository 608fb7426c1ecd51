from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "vtt.tables"

    def ready(self) -> None:
        from vtt.live.signals import connect

        connect()
