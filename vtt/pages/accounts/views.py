"""Making an account, signing in and out, and the owner's control of who else may sign up."""

from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from vtt.access.cookies import forget_links
from vtt.access.replacing import replace_links
from vtt.access.sign_ins import recheck_sockets
from vtt.accounts.models import INVITATION_DAYS, Invitation, Policy, has_owner, signing_up_is_open
from vtt.pages.accounts.forms import NAME_TAKEN, NewPasswordForm, SignInForm, SignUpForm


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {
            "is_set_up": has_owner(),
            "is_open": signing_up_is_open(),
        }


def locked_out(request: HttpRequest, *_: object) -> HttpResponse:
    """What django-axes answers after too many wrong passwords."""
    form = SignInForm(initial={"username": request.POST.get("username", "")})
    minutes = settings.AXES_COOLOFF_TIME.seconds // 60
    context = {
        "form": form,
        "is_set_up": True,
        "lock": f"Too many wrong passwords. Try again in {minutes} minutes.",
    }
    return render(request, SignIn.template_name, context, status=429)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    """A co-GM's link opens the campaign's pages too, so the browser forgets its links as well."""
    user = request.user
    auth.logout(request)
    recheck_sockets(user)
    if user.is_authenticated:
        messages.success(request, "You are signed out on this device.")
    else:
        messages.success(
            request,
            "This browser has forgotten its links. Yours still works for whoever opens it, even from the "
            "browser's history, until a GM replaces it on the Players tab.",
        )
    return forget_links(redirect("home"))


@never_cache
@sensitive_post_parameters("password")
def welcome(request: HttpRequest, token: str | None = None) -> HttpResponse:
    """Makes an account by invitation, or without one while sign-up is open."""
    invitation = Invitation.objects.filter(token=token).first() if token else None
    if token is None and not signing_up_is_open():
        raise Http404
    if token and not (invitation and invitation.is_good):
        return render(request, "accounts/used_invitation.html", status=404)
    for_owner = bool(invitation and invitation.for_owner)
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        user = User(username=form.cleaned_data["username"], is_superuser=for_owner, is_staff=for_owner)
        user.set_password(form.cleaned_data["password"])
        try:
            with transaction.atomic():
                # Of two people who send the form at once, only one deletes the row.
                if invitation and not invitation.delete()[0]:
                    return render(request, "accounts/used_invitation.html", status=404)
                user.save()
        except IntegrityError:
            form.add_error("username", NAME_TAKEN)
        else:
            auth.login(request, user, "django.contrib.auth.backends.ModelBackend")
            return redirect("home")
    return render(request, "accounts/welcome.html", {"form": form, "for_owner": for_owner})


@never_cache
@sensitive_post_parameters()
@login_required
def account(request: HttpRequest) -> HttpResponse:
    form = NewPasswordForm(request.user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        links = _change_password(request, form)
        messages.success(request, f"Your password is changed, and other devices are signed out. {links}")
        return redirect("account")
    context: dict[str, Any] = {"form": form}
    if request.user.is_superuser:
        context |= {
            "gms": User.objects.order_by("pk"),
            "invitations": [each for each in Invitation.objects.filter(for_owner=False) if each.is_good],
            "days": INVITATION_DAYS,
            "is_open": signing_up_is_open(),
        }
    return render(request, "accounts/account.html", context)


@transaction.atomic
def _change_password(request: HttpRequest, form: NewPasswordForm) -> str:
    """Returns what became of the account's links."""
    auth.update_session_auth_hash(request, user := form.save())
    recheck_sockets(user)
    if form.cleaned_data["replace_all_links"]:
        replace_links(user, everyones=True)
        return "Every link is new, so send the others theirs from the Players and Spectators tabs."
    if form.cleaned_data["replace_own_links"]:
        replace_links(user)
        return "Your own GM links are new, and everyone else's still work."
    return "Links that were handed out still work."


def _require_owner(request: HttpRequest) -> None:
    if not request.user.is_superuser:
        raise Http404


@require_POST
def invite(request: HttpRequest) -> HttpResponse:
    _require_owner(request)
    Invitation.objects.create()
    return redirect("account")


@require_POST
def withdraw(request: HttpRequest, invitation: int) -> HttpResponse:
    _require_owner(request)
    Invitation.objects.filter(pk=invitation).delete()
    return redirect("account")


@require_POST
def open_sign_up(request: HttpRequest) -> HttpResponse:
    _require_owner(request)
    Policy.objects.update_or_create(pk=1, defaults={"open_sign_up": request.POST.get("open") == "yes"})
    return redirect("account")
