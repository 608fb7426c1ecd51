from django.urls import include, path

from vtt.campaigns.views import bin as bin_views
from vtt.campaigns.views import overview

_campaign = [
    path("", overview.overview, name="campaign"),
    path("bin/", bin_views.contents, name="bin"),
    path("bin/empty/", bin_views.empty, name="empty_bin"),
    path("bin/<slug:kind>/<int:pk>/", bin_views.discard, name="discard"),
    path("bin/<slug:kind>/<int:pk>/restore/", bin_views.restore, name="restore"),
]

urlpatterns = [path("campaigns/<int:campaign>/", include(_campaign))]
