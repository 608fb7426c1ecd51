"""What a game tells missions. The defaults suit a game that says nothing."""

from typing import TYPE_CHECKING, Any

from combat.engine.state import Unit

if TYPE_CHECKING:
    from combat.engine.actions import Action
    from combat.engine.fight import Fight
    from combat.engine.scene import Scene


class MissionRules:
    # What testing a zone costs, in the game's words.
    full_action = "The rest of the turn"

    def weight(self, unit: Unit[Any]) -> float:
        """How many it counts as in outnumbering. Four of those below 1 can arrive in place of a round's reserves."""
        return 1

    def is_present(self, unit: Unit[Any]) -> bool:
        """Whether a unit that is in play can hold a zone, contest one, or lead or halt an escorted unit."""
        return True

    def objective_sheet(self) -> dict[str, Any]:
        """The thing that Escort and Extraction are about."""
        return {}

    def require_full_action(self, scene: "Scene[Any]", action: "Action[Any]", name: str) -> None:
        return

    def spend_full_action(self, fight: "Fight[Any]", action: "Action[Any]", name: str) -> bool:
        """Whether it is paid for. If not, the turn ends instead."""
        return False
