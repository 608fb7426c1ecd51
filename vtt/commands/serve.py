"""`hexfront serve`."""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from threading import Thread, Timer

from combat.engine.refusals import Refusal
from combat.engine.registry import ruleset_named
from combat.scenarios.errors import BadInput
from combat.scenarios.scenario import Scenario, read_scenario
from vtt.formats.content import add_content_flag, content_in, sheet_filler
from vtt.formats.maps import read_map_file, read_scenario_with_art
from vtt.maps.pictures import PreparedPicture
from vtt.site import addresses, folders, startup, tunnels

DEFAULT_DEMO = "swn"


def configure(parser: ArgumentParser) -> None:
    fight = parser.add_mutually_exclusive_group()
    fight.add_argument(
        "--demo", metavar="RULESET", nargs="?", const=DEFAULT_DEMO, help="open a game's demo fight"
    )
    fight.add_argument("--scenario", metavar="FILE", type=Path, help="open the fight in a scenario file")
    add_content_flag(parser)
    parser.add_argument("--afresh", action="store_true", help="start that fight again, with the same links")
    parser.add_argument("--host", default="127.0.0.1", help="address to listen on; 0.0.0.0 lets the LAN in")
    parser.add_argument("--port", type=port_number, default=8000, help="default 8000; 0 takes any free one")
    startup.add_data_dir_flag(parser)
    front = parser.add_mutually_exclusive_group()
    front.add_argument("--public-url", metavar="URL", help="the address of a tunnel or proxy in front")
    front.add_argument("--share", action="store_true", help="let friends in by a tunnel; needs cloudflared")
    parser.add_argument("--no-migrate", action="store_true", help="do not create or upgrade the database")


def port_number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) <= 65535):
        raise ArgumentTypeError(f"a port is a number from 0 to 65535, not {text!r}")
    return int(text)


def run(options: Namespace, alongside: Callable[[], None] | None = None) -> None:
    fight, art = _chosen_fight(options)
    if options.afresh and not fight:
        raise BadInput("--afresh needs --demo or --scenario.")
    options.host, free_port = addresses.listenable(options.host, options.port)
    with ExitStack() as stack:
        if options.share:
            # The tunnel needs the port, and the settings need the tunnel's address, before anything listens.
            options.port = free_port
            tunnel = tunnels.quick_tunnel(addresses.local_url_of(options.host, options.port))
            options.public_url = stack.enter_context(tunnel)
        _serve(options, fight, art, alongside)
    # Only now, since the tunnel may take longer than this to stop.
    _exit_soon()


def _serve(
    options: Namespace,
    fight: tuple[str, Scenario] | None,
    art: PreparedPicture | None,
    alongside: Callable[[], None] | None,
) -> None:
    host = os.environ["HEXFRONT_HOST"] = options.host
    if options.public_url is not None:
        os.environ["HEXFRONT_PUBLIC_URL"] = options.public_url
    startup.load_django(options.data_dir)

    # These need Django's settings, and the flags above decide those.
    from django.conf import settings

    from vtt.accounts.models import set_up_link
    from vtt.asgi import application
    from vtt.imports.linking import link_earlier_rosters
    from vtt.jobs.supervisor import JobSupervisor, cleanup_due
    from vtt.live.hubs import hub_registry
    from vtt.play.demos import open_solo, open_table
    from vtt.site import database
    from vtt.site.daily_backups import DailyBackups
    from vtt.webserver.server import WebServer

    if not (folders.STATIC / "dist" / "table.js").exists():
        _note("The browser's bundle is not built, so tables will be blank. Run: python scripts/demo.py")
    with folders.in_use(settings.DATA_DIR):
        with database.prepared(may_migrate=not options.no_migrate):
            link_earlier_rosters()
            table = open_table(*fight, afresh=options.afresh, art=art) if fight else None
            set_up = None if fight else set_up_link()
            links = table.links if table else ({"Set-up": set_up} if set_up else {}) | {"Hexfront": "/"}
            if fight and options.demo:
                links = links | {"Solo": open_solo(*fight, afresh=options.afresh)}

        def announce(port: int) -> None:
            hub_registry.start()
            address = settings.PUBLIC_URL or addresses.url_of(host, port)
            if settings.PUBLIC_URL:
                _note(f"Listening on {addresses.url_of(host, port)} for your tunnel or proxy.")
            print("".join(f"{label}: {address}{path}\n" for label, path in links.items()), end="", flush=True)
            if options.share:
                _note("A new address may take a minute to answer. It lasts until you stop Hexfront.")
            if set_up:
                _note("Open the set-up link to make your account. It works once.")
            if table and table.resumed:
                _note("Resuming the saved fight. Add --afresh to start it again.")

        cleanup_due.connect(DailyBackups(), weak=False)
        if alongside:
            Thread(target=alongside, daemon=True).start()
        with JobSupervisor().running():
            WebServer(application, host, options.port, announce).run()


def _exit_soon() -> None:
    """Python waits for every thread before it exits, even one whose rules nobody is left to hear from."""
    timer = Timer(1, os._exit, [0])
    timer.daemon = True
    timer.start()


def _chosen_fight(options: Namespace) -> tuple[tuple[str, Scenario] | None, PreparedPicture | None]:
    """The scenario, and the name under which a later start finds its fight again. Then its map's art."""
    if options.scenario is not None:
        scenario, art = read_scenario_with_art(options.scenario, sheet_filler(content_in(options.content)))
        return (f"scenario:{options.scenario.resolve().as_uri()}", scenario), art
    if options.content:
        raise BadInput("--with needs --scenario. A campaign takes its content on its Import page.")
    if options.demo is None:
        return None, None
    try:
        game = ruleset_named(options.demo.lower())
    except Refusal as refusal:
        raise BadInput(f"--demo: {refusal.text}") from None
    return (f"demo:{game.id}", read_scenario(game.demo, read_map_file)), None


def _note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
