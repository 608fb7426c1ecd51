from django.urls import include, path

from vtt.pages.imports.rosters import views

_roster = [
    path("", views.guide, name="roster_guide"),
    path("template.csv", views.template, name="roster_template"),
    path("roster.csv", views.export, name="export_roster"),
]

urlpatterns = [path("campaigns/<int:campaign>/imports/rosters/", include(_roster))]
