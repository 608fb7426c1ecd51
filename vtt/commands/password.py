"""`hexfront password`."""

import secrets
import sys
from argparse import ArgumentParser, Namespace

from combat.scenarios.errors import BadInput
from vtt.site import database, startup


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the name that the GM signs in with")
    parser.add_argument("--replace-own-links", action="store_true", help="replace the GM's own links too")
    parser.add_argument(
        "--replace-all-links", action="store_true", help="replace every link to the GM's campaigns too"
    )
    startup.add_data_dir_flag(parser)


def run(options: Namespace) -> None:
    startup.load_django(options.data_dir)

    # These need Django's settings.
    from axes.utils import reset
    from django.contrib.auth.models import User
    from django.db import transaction

    from vtt.access.replacing import replace_links
    from vtt.access.sign_ins import recheck_sockets

    with database.prepared(may_migrate=False), transaction.atomic():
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
        if replaces := options.replace_own_links or options.replace_all_links:
            replace_links(user, everyones=options.replace_all_links)
        recheck_sockets(user)
    print(password)
    links = (
        "The new links are on each campaign's Players and Spectators tabs."
        if replaces
        else "Links that were handed out still work: --replace-own-links or --replace-all-links ends them."
    )
    print(f"{user.username} is signed out on every device. {links}", file=sys.stderr)
