from django.contrib import admin
from django.urls import path

from vtt.pages.accounts import views

admin.site.site_header = admin.site.site_title = "Hexfront"

urlpatterns = [
    path("sign-in/", views.SignIn.as_view(), name="sign_in"),
    path("sign-out/", views.sign_out, name="sign_out"),
    path("sign-up/", views.welcome, name="sign_up"),
    path("welcome/<slug:token>/", views.welcome, name="welcome"),
    path("account/", views.account, name="account"),
    path("account/invitations/", views.invite, name="invite_gm"),
    path("account/invitations/<int:invitation>/withdraw/", views.withdraw, name="withdraw_invitation"),
    path("account/sign-up/", views.open_sign_up, name="open_sign_up"),
    path("admin/", admin.site.urls),
]
