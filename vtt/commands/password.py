"""`hexfront password`."""

import secrets
from argparse import ArgumentParser, Namespace

from combat.scenarios.errors import BadInput
from vtt.site import database, startup


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the name that the GM signs in with")
    startup.add_data_dir_flag(parser)


def run(options: Namespace) -> None:
    startup.load_django(options.data_dir)

    # These need Django's settings.
    from axes.utils import reset
    from django.contrib.auth.models import User

    with database.prepared(may_migrate=False):
        users = {user.username.lower(): user for user in User.objects.order_by("pk")}
        if not users:
            raise BadInput(
                "There are no accounts yet. `hexfront serve` prints the link that makes the first."
            )
        if (user := users.get(options.name.lower())) is None:
            raise BadInput(f"There is no account called {options.name!r}. Choose from: {', '.join(users)}.")
        password = "-".join(secrets.token_hex(3) for _ in range(3))
        user.set_password(password)
        user.save()
        reset(username=user.username.lower())
    print(password)
