"""The `hexfront` command. What is not one of its own commands goes to Django."""

import argparse
import atexit
import gc
import io
import os
import sys
from importlib import import_module, metadata

from combat.scenarios.errors import BadInput

# Each is a module of vtt.commands, imported only when it is run, so that none pays for another's start.
COMMANDS = {
    "serve": "Run the server.",
    "referee": "Play the scripts of scenario files, and print what happened.",
    "inspect": "Say what an import would make of a file. Nothing is stored.",
    "simulate": "Play a scenario many times with the autopilot, and print who tends to win.",
    "password": "Give a GM a new password, and print it.",
    "backup": "Save everything to one file. The server may be running.",
    "restore": "Put a backup back. The server must be stopped.",
    "runserver": "For contributors: build the bundle, serve, and restart when the code changes.",
}


def main() -> int:
    # At Python's usual pace, and again on the way out, garbage collection takes a fifth of a short command's time.
    gc.set_threshold(20_000, 10, 50)
    atexit.register(gc.freeze)
    os.environ["DJANGO_SETTINGS_MODULE"] = "vtt.settings"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        _run(sys.argv[1:])
    except BadInput as error:
        print(f"hexfront: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Python flushes once more on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return 0


def _run(arguments: list[str]) -> None:
    name = arguments[0] if arguments else "--help"
    if name in ("-h", "--help") or arguments == ["help"]:
        print(_overview())
    elif name == "--version":
        print(f"hexfront {metadata.version('hexfront')}")
    elif name in COMMANDS:
        command = import_module(f"vtt.commands.{name}")
        parser = argparse.ArgumentParser(prog=f"hexfront {name}", description=COMMANDS[name])
        command.configure(parser)
        command.run(parser.parse_args(arguments[1:]))
    else:
        _run_django(arguments)


def _run_django(arguments: list[str]) -> None:
    from django.core.management import execute_from_command_line, get_commands

    from vtt.site import startup

    parser = argparse.ArgumentParser(prog="hexfront", add_help=False, allow_abbrev=False)
    startup.add_data_dir_flag(parser)
    options, rest = parser.parse_known_args(arguments)
    startup.load_django(options.data_dir)
    if not rest or rest[0] not in {*get_commands(), "help"}:
        raise BadInput(f"There is no command {(rest or arguments)[0]!r}.\n\n{_overview()}")
    execute_from_command_line(["hexfront", *rest])


def _overview() -> str:
    commands = "\n".join(f"  {name:<11}{summary}" for name, summary in COMMANDS.items())
    return (
        f"usage: hexfront COMMAND [--help]\n\n{commands}\n\n"
        "Django's commands work too: see `hexfront help --commands`.\n"
        "To try it out: hexfront serve --demo"
    )
