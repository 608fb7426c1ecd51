from django.urls import path

from vtt.pages.simulations import views

_TRIAL = "campaigns/<int:campaign>/encounters/tests/<slug:trial>/"

urlpatterns = [
    path("campaigns/<int:campaign>/encounters/<int:encounter>/test/", views.new, name="new_trial"),
    path(_TRIAL, views.results, name="trial"),
    path(f"{_TRIAL}progress/", views.progress, name="trial_progress"),
    path(f"{_TRIAL}cancel/", views.cancel, name="cancel_trial"),
    path(f"{_TRIAL}runs/<int:run>/", views.replay, name="trial_replay"),
    path(f"{_TRIAL}runs/<int:run>/reel/", views.reel, name="trial_reel"),
    path(f"{_TRIAL}runs/<int:run>/log/", views.log, name="trial_log"),
]
