from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from vtt.campaigns.access import gm_page
from vtt.campaigns.models import Campaign


@gm_page
def overview(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return render(request, "campaigns/page.html", {"campaign": campaign})
