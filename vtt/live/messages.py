"""The messages on a table's socket, and what the page is told before it connects."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from combat.engine.commands import Role
from combat.engine.storage.patches import Patch
from combat.projection.questions import Question, Reply
from combat.projection.views import LogLine, View
from vtt.live.annotations import Annotation, AnnotationView

MessageId = Annotated[str, Meta(min_length=1, max_length=200)]


class EncounterInfo(Struct, frozen=True):
    """What a GM's table knows of its campaign. `page` is this encounter's there, and `csrf` lets it post to it.

    A `draft` is being prepared, a `current` fight is the one that the players see, and an `off_table` one is not.
    """

    status: Literal["draft", "current", "off_table", "lobby"]
    page: str
    csrf: str


class PlayAgain(Struct, frozen=True):
    """Where a Solo player, who has no GM, posts to play a finished fight again."""

    path: str
    csrf: str


class Boot(Struct, frozen=True):
    """Embedded in the table page as JSON, in the element with the id `boot`.

    `socket` is a path on this server. `home` leads back to the campaign, for those who have one.
    `link` is the path under which the party and the handouts are. `viewpoint` is set while a GM looks as others.
    `replay` leads to this fight's replay, or to the list. A spectator's link may have a `delay`, in seconds.
    A page that `is_signed_in` rests on an account, and not on a link.
    """

    socket: str
    role: Role
    seat: str
    side: str | None
    name: str
    about: str
    link: str
    home: str | None = None
    encounter: EncounterInfo | None = None
    viewpoint: str | None = None
    replay: str | None = None
    delay: int = 0
    is_lobby: bool = False
    is_signed_in: bool = False
    again: PlayAgain | None = None


class _Message(Struct, frozen=True, tag_field="type"):
    pass


class CommandMessage(_Message, frozen=True, tag="command"):
    id: MessageId
    command: dict[str, Any]


class AckMessage(_Message, frozen=True, tag="ack"):
    number: int


class QuestionMessage(_Message, frozen=True, tag="question"):
    """It replaces the socket's unanswered question of the same kind and `topic`, which is then refused."""

    id: MessageId
    question: Question
    topic: Annotated[str, Meta(max_length=200)] = ""


class OlderMessage(_Message, frozen=True, tag="older"):
    """Ask for the log lines before the one with this id."""

    before: MessageId


class HeartbeatMessage(_Message, frozen=True, tag="beat"):
    """Echoed at once, so that a browser can tell a quiet table from a dead connection."""


class AnnotationMessage(_Message, frozen=True, tag="annotation"):
    """It has no receipt unless it is refused."""

    annotation: Annotation


FromBrowser = (
    CommandMessage | AckMessage | QuestionMessage | OlderMessage | HeartbeatMessage | AnnotationMessage
)


class ReceiptMessage(_Message, frozen=True, tag="receipt"):
    """`id` is null when the message was too broken to have one."""

    id: str | None
    refused: str | None


class FrameMessage(_Message, frozen=True, tag="frame"):
    """A connection's first frame has the whole `view` and the recent log. Later ones have a `patch`."""

    number: int
    view: View | None
    patch: Patch | None
    log: tuple[LogLine, ...]


class PrivateLogMessage(_Message, frozen=True, tag="private_log"):
    """New log lines for this seat alone: whispers and secret rolls."""

    log: tuple[LogLine, ...]


class ReplyMessage(_Message, frozen=True, tag="reply"):
    id: str
    reply: Reply


class HistoryMessage(_Message, frozen=True, tag="history"):
    """Older log lines, oldest first. It is empty at the start of the log."""

    log: tuple[LogLine, ...]


class Person(Struct, frozen=True):
    seat: str
    name: str
    role: Role
    side: str | None
    connected: bool


class PresenceMessage(_Message, frozen=True, tag="presence"):
    """Every seat of the campaign. Only the GM is told how many are `watching`.

    `notices` changes when the party or the handouts do, which a page then fetches again.
    """

    people: tuple[Person, ...]
    watching: int | None
    notices: int


class AnnotationViewMessage(_Message, frozen=True, tag="shown"):
    shown: AnnotationView


ToBrowser = (
    ReceiptMessage
    | FrameMessage
    | PrivateLogMessage
    | ReplyMessage
    | HistoryMessage
    | PresenceMessage
    | HeartbeatMessage
    | AnnotationViewMessage
)

# Close codes. A browser gives up after the first, loads the page again after the second, and else reconnects.
CLOSED_NO_ACCESS = 4403
CLOSED_TABLE_MOVED = 4301
CLOSED_TOO_SLOW = 4408
CLOSED_FULL = 4429
CLOSED_RESTARTING = 4503
