from django.urls import include, path
from django.views.generic import RedirectView

from vtt.pages import about, errors

handler500 = errors.server_error

urlpatterns = [
    path("about/", about.about, name="about"),
    path("healthz", about.health, name="health"),
    path("favicon.ico", RedirectView.as_view(url="/static/public/favicon.svg")),
    path("", include("vtt.pages.abilities.urls")),
    path("", include("vtt.pages.accounts.urls")),
    path("", include("vtt.pages.campaigns.urls")),
    path("", include("vtt.pages.imports.urls")),
    path("", include("vtt.pages.imports.lancer.urls")),
    path("", include("vtt.pages.imports.rosters.urls")),
    path("", include("vtt.pages.maps.urls")),
    path("", include("vtt.pages.replays.urls")),
    path("", include("vtt.pages.tables.urls")),
    path("", include("vtt.pages.simulations.urls")),
]
