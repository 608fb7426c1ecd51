"""What one socket may ask of the server. docs/protocol.md states these."""

from time import monotonic

MESSAGE_BYTES = 512 * 2**10
# Only a GM paints thousands of hexes in one command.
GUEST_MESSAGE_BYTES = 64 * 2**10
# Past this a message is not even read, so it cannot be refused in words and the socket closes.
FATAL_MESSAGE_BYTES = 4 * 2**20
NESTING = 32

# Browsers ask for a plan on every hex that the pointer crosses.
QUESTION_RATE = 120
OPEN_QUESTIONS = 16
# The processor time for one answer, and for showing others one aim.
QUESTION_SECONDS = 3
AIM_SECONDS = 0.5
# Beyond this, messages of any kind are read more slowly.
MESSAGE_RATE = 500
# With this many waiting for their turn, a socket is not read any further.
UNSERVED_MESSAGES = 64

# How many annotations a seat may send in a second. A browser sends a moving ruler or aim up to eight times a second.
ANNOTATION_RATE = 20
PING_RATE = 2
DRAWING_RATE = 5
RULER_POINTS = 14
DRAWINGS_PER_SEAT = 100
TEMPLATES_PER_SEAT = 20

UNACKNOWLEDGED_FRAMES = 200
UNSENT_BYTES = 8 * 2**20

SOCKETS_PER_SEAT = 100
# The rest is kept for seats, so that an audience cannot lock its players out.
SPECTATORS_SHARE = 0.9


class RateLimit:
    """A steady `rate` a second, of which two seconds' worth may be spent at once."""

    def __init__(self, rate: float) -> None:
        self._rate = rate
        self._left = self._most = max(1, 2 * rate)
        self._then = monotonic()

    def spend(self) -> bool:
        now = monotonic()
        self._left = min(self._most, self._left + (now - self._then) * self._rate)
        self._then = now
        if self._left < 1:
            return False
        self._left -= 1
        return True
