from django.urls import URLPattern, URLResolver, include, path, re_path

from vtt.access.links import LINK_PATTERN
from vtt.pages.campaigns.views import bin as bin_views
from vtt.pages.campaigns.views import (
    drafts,
    encounters,
    handouts,
    history,
    home,
    overview,
    party,
    players,
    reading,
    rests,
    results,
    roster,
    spectators,
    storage,
)

_encounter = [
    path("", encounters.detail, name="encounter"),
    path("thumbnail/", encounters.thumbnail, name="encounter_thumbnail"),
    path("open/", encounters.open_encounter, name="open_encounter"),
    path("table/", encounters.put_on_table, name="put_on_table"),
    path("again/", encounters.play_again, name="play_again"),
    path("duplicate/", encounters.duplicate, name="duplicate_encounter"),
    path("carry/", results.carry_back, name="carry_back"),
    path("leave/", results.leave, name="leave_results"),
    path("reverse/", results.reverse, name="reverse_results"),
]

_campaign: list[URLPattern | URLResolver] = [
    path("", overview.overview, name="campaign"),
    path("settings/", overview.settings, name="settings"),
    path("settings/storage/", storage.storage, name="storage"),
    path("discard/", overview.discard_campaign, name="discard_campaign"),
    path("restore/", home.restore_campaign, name="restore_campaign"),
    path("destroy/", home.destroy_campaign, name="destroy_campaign"),
    path("lobby/", encounters.clear_table, name="clear_table"),
    path("encounters/", encounters.listing, name="encounters"),
    path("encounters/new/", encounters.new, name="new_encounter"),
    path("encounters/sample/", encounters.sample, name="sample_encounter"),
    path("encounters/<int:encounter>/", include(_encounter)),
    path("roster/", roster.listing, name="roster"),
    path("roster/new/<slug:part>/", roster.new, name="new_sheet"),
    path("roster/sample/", roster.sample, name="sample_roster"),
    path("roster/<int:entry>/", reading.page, name="read_sheet"),
    path("roster/<int:entry>/edit/", roster.sheet, name="sheet"),
    path("roster/rest/", rests.from_roster, name="rest_party"),
    path("roster/<int:entry>/rest/", rests.from_roster, name="rest"),
    path("roster/<int:entry>/history/", history.for_gm, name="sheet_history"),
    path("roster/<int:entry>/duplicate/", roster.duplicate, name="duplicate_sheet"),
    path("players/", players.listing, name="players"),
    path("players/assign/", players.assign, name="assign"),
    path("players/invite/", players.replace_invite, name="replace_invite"),
    path("players/<int:seat>/", players.seat_page, name="seat"),
    path("players/<int:seat>/role/", players.change_role, name="change_role"),
    path("players/<int:seat>/link/", players.replace_link, name="replace_link"),
    path("players/<int:seat>/remove/", players.remove, name="remove_seat"),
    path("spectators/", spectators.listing, name="spectators"),
    path("spectators/<int:link>/", spectators.edit, name="spectator_link"),
    path("spectators/<int:link>/replace/", spectators.replace, name="replace_spectator_link"),
    path("spectators/<int:link>/revoke/", spectators.revoke, name="revoke_spectator_link"),
    path("handouts/", handouts.listing, name="handouts"),
    path("handouts/new/", handouts.edit, name="new_handout"),
    path("handouts/<int:handout>/", handouts.edit, name="handout"),
    path("handouts/<int:handout>/show/", handouts.switch, name="switch_handout"),
    path("bin/", bin_views.contents, name="bin"),
    path("bin/empty/", bin_views.empty, name="empty_bin"),
    path("bin/<slug:kind>/<int:pk>/", bin_views.discard, name="discard"),
    path("bin/<slug:kind>/<int:pk>/restore/", bin_views.restore, name="restore"),
]

_seat = [
    path("recruits/", party.roster_units, name="roster_units"),
    path("sheets/draft/", drafts.draft, name="sheet_draft"),
    path("sheets/spelling/", drafts.spelling, name="sheet_spelling"),
    path("rest/", rests.from_lobby, name="own_party_rest"),
    path("sheets/new/", party.sheet, name="own_new_sheet"),
    path("sheets/<int:entry>/", party.sheet, name="own_sheet"),
    path("sheets/<int:entry>/change/", reading.change, name="change_sheet"),
    path("sheets/<int:entry>/history/", history.for_player, name="own_history"),
    path("sheets/<int:entry>/rest/", rests.from_lobby, name="own_rest"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("campaigns/<int:campaign>/", include(_campaign)),
    path("join/<slug:token>/", players.join, name="join"),
    path("play/<slug:token>/", include(_seat)),
    re_path(rf"^{LINK_PATTERN}/party/$", party.party, name="party"),
]
