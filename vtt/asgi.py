import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "vtt.settings")
_pages = get_asgi_application()

from vtt.live.consumer import TableConsumer  # noqa: E402 - it imports models, which need the set-up above.

application = ProtocolTypeRouter({"http": _pages, "websocket": TableConsumer.as_asgi()})
