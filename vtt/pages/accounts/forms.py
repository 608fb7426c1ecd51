"""Names are kept in lower case, since a phone capitalises them unasked."""

from typing import Any
from unicodedata import normalize

from django import forms
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, UsernameField
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.core.exceptions import ValidationError
from django.http import HttpRequest

NAME_TAKEN = "Someone has that name already."
_PASSWORD_HELP = "At least 10 characters. A few unrelated words make a good one."


def name_tried(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """The account that django-axes counts a wrong password against, however its name was spelt."""
    name = (credentials or {}).get("username") or request.POST.get("username", "")
    return normalize("NFKC", name[:150]).replace("\0", "").strip().lower()[:150]


class NameField(UsernameField):
    def to_python(self, value: Any) -> str:
        name = (super().to_python(value) or "").lower()
        # `hexfront createsuperuser` and the admin keep capitals.
        known = User.objects.filter(username__iexact=name.replace("\0", "")).first()
        return known.username if known else name


class SignUpForm(forms.Form):
    username = NameField(
        max_length=40,
        validators=[UnicodeUsernameValidator(message="Use letters, digits and . _ - + @, with no spaces.")],
        widget=forms.TextInput({"autofocus": True}),
    )
    password = forms.CharField(
        max_length=200,
        strip=False,
        help_text=_PASSWORD_HELP,
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if User.objects.filter(username=name).exists():
            raise ValidationError(NAME_TAKEN)
        return name

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        validate_password(password, User(username=self.cleaned_data.get("username", "")))
        return password


class SignInForm(AuthenticationForm):
    username = NameField(widget=forms.TextInput({"autofocus": True}))

    def get_invalid_login_error(self) -> ValidationError:
        return ValidationError("That name and password do not match.", code="invalid_login")


class NewPasswordForm(PasswordChangeForm):
    replace_own_links = forms.BooleanField(
        required=False,
        label="Replace my own GM links",
        help_text="A link needs no password, so it works until it is replaced.",
    )
    replace_all_links = forms.BooleanField(
        required=False,
        label="Replace every link to my campaigns",
        help_text="Do this if a stranger has used your account. Players, co-GMs and spectators will need new links.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["old_password"].widget.attrs["autofocus"]
        self.fields["new_password1"].help_text = _PASSWORD_HELP
        self.fields["new_password2"].label = "New password again"
        self.fields["new_password2"].help_text = ""
