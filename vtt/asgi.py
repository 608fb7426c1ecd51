import os

import django
from channels.routing import ProtocolTypeRouter

from vtt.site.downloads import PageHandler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "vtt.settings")
django.setup(set_prefix=False)

from vtt.live.consumer import TableConsumer  # noqa: E402 - it imports models, which need the set-up above.

application = ProtocolTypeRouter({"http": PageHandler(), "websocket": TableConsumer.as_asgi()})
