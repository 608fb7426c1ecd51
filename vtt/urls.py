from django.urls import include, path
from django.views.generic import RedirectView

from vtt.site import views

urlpatterns = [
    path("about/", views.about, name="about"),
    path("healthz", views.health, name="health"),
    path("favicon.ico", RedirectView.as_view(url="/static/public/favicon.svg")),
    path("", include("vtt.accounts.urls")),
    path("", include("vtt.campaigns.urls")),
    path("", include("vtt.imports.urls")),
    path("", include("vtt.imports.lancer.urls")),
    path("", include("vtt.imports.rosters.urls")),
    path("", include("vtt.maps.urls")),
    path("", include("vtt.replays.urls")),
    path("", include("vtt.tables.urls")),
    path("", include("vtt.trials.urls")),
]
