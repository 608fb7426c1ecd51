"""The baseline: a plain Channels consumer that stores one row and calls `group_send`, with no rules.

Its database is set up as durably as ours. It passes each command on as it came, which is far shorter than a frame.
"""

import json
from typing import Any

import django
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import connection, models

from vtt.site import environment, folders

# By default Django opens a connection for each command, which is half the cost of a small table.
_LIFETIME = {"CONN_MAX_AGE": None if environment.text("RELAY_KEEPS_CONNECTION") else 0}

settings.configure(
    DATABASES={"default": environment.database(folders.data_folder()) | _LIFETIME},
    CHANNEL_LAYERS={"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}},
)
django.setup()


class Message(models.Model):
    id = models.BigAutoField(primary_key=True)
    text = models.TextField()

    class Meta:
        app_label = "relay"

    def __str__(self) -> str:
        return self.text


class Relay(AsyncWebsocketConsumer):
    latest = 0

    async def connect(self) -> None:
        await self.channel_layer.group_add("table", self.channel_name)
        await self.accept()
        await self.send(json.dumps({"type": "frame", "number": Relay.latest}))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        message = json.loads(text_data or "")
        if message["type"] == "command":
            row = await database_sync_to_async(Message.objects.create)(text=text_data)
            Relay.latest = row.pk
            frame = json.dumps({"type": "frame", "number": row.pk, "command": message["command"]})
            await self.channel_layer.group_send("table", {"type": "frame", "text": frame})

    async def frame(self, event: dict[str, Any]) -> None:
        await self.send(event["text"])


with connection.schema_editor() as editor:
    editor.create_model(Message)
connection.close()

application = Relay.as_asgi()
