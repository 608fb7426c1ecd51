from django.urls import path

from vtt.pages.simulations import views

_SIMULATION = "campaigns/<int:campaign>/encounters/tests/<slug:job_token>/"

urlpatterns = [
    path("campaigns/<int:campaign>/encounters/<int:encounter>/test/", views.new, name="new_simulation"),
    path(_SIMULATION, views.results, name="simulation"),
    path(f"{_SIMULATION}progress/", views.progress, name="simulation_progress"),
    path(f"{_SIMULATION}cancel/", views.cancel, name="cancel_simulation"),
    path(f"{_SIMULATION}runs/<int:run>/", views.replay, name="simulation_replay"),
    path(f"{_SIMULATION}runs/<int:run>/reel/", views.data, name="simulation_data"),
    path(f"{_SIMULATION}runs/<int:run>/log/", views.log, name="simulation_log"),
]
