from django.apps import AppConfig


class LiveConfig(AppConfig):
    name = "vtt.live"

    def ready(self) -> None:
        from vtt.live.receivers import connect

        connect()
