"""The checks that every action passes: whose unit it is, whether it may act now, and what its side knows."""

from collections.abc import Iterator
from typing import Generic

from msgspec.structs import replace

from combat.dice.rolling import RandomDice
from combat.engine import turns
from combat.engine.actions import Action, Preview
from combat.engine.carried_light import light_offers
from combat.engine.commands import AUTOPILOT, Actor
from combat.engine.fight import Fight
from combat.engine.fog.knowledge import known_state, seen_units, visible, with_secret_abilities
from combat.engine.groups import require_awake
from combat.engine.handling.offers import handling_offers, search_offers
from combat.engine.missions import actions as mission_actions
from combat.engine.offers import Direct, Offer
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene, no_such_unit, require_on_map, require_piloted
from combat.engine.scenery.breaking import bring_in_target
from combat.engine.scenery.stand_ins import with_stand_in
from combat.engine.state import PARTY, S, Unit
from combat.hexes.scenery import piece_called


def commands(actor: Actor, unit: Unit[S]) -> bool:
    if actor.role == "player":
        return not unit.hidden and unit.side == actor.side and unit.controller in (None, actor.seat)
    return actor.is_gm


def commanded(scene: Scene[S], actor: Actor, unit_id: str) -> Unit[S]:
    """The unit, if the actor commands it. A secret one is refused as if it did not exist."""
    unit = scene.unit(unit_id)
    if commands(actor, unit):
        return unit
    if not seen_units(scene, actor.side or PARTY, [unit]):
        raise no_such_unit()
    raise Refusal("not_yours", f"You do not command {unit.name}.")


def players_have_hand_tools(scene: Scene[S]) -> bool:
    """A game gives them to players by having the house rule."""
    return getattr(scene.state.house_rules, "hand_tools", False) is True


def has_hand_tools(scene: Scene[S], actor: Actor) -> bool:
    return actor.is_gm or (actor.role == "player" and players_have_hand_tools(scene))


def require_hand_tools(scene: Scene[S], actor: Actor) -> None:
    if not has_hand_tools(scene, actor):
        raise Refusal("gm_only", "The hand tools are switched off at this table. Ask the GM.")


def require_no_prompt(scene: Scene[S]) -> None:
    if scene.state.prompt is not None:
        raise Refusal("prompt_open", "The table is waiting for an answer.")


def require_no_pause(scene: Scene[S], actor: Actor) -> None:
    if scene.state.paused and not actor.is_gm:
        raise Refusal("paused", "The GM has paused the game.")


class Delay(Action[S], frozen=True, tag="delay"):
    """Wait until the end of the round, or until `activate` asks to go next."""

    def preview(self, scene: Scene[S]) -> Preview:
        unit = scene.unit(self.unit)
        if scene.state.turn.active != unit.id or scene.state.turn.acted:
            raise Refusal("cannot_delay", "A turn can be delayed once, before anything is done in it.")
        return Preview(notes=("Choose it in the turn order to go next; otherwise it acts last.",))

    def perform(self, fight: Fight[S]) -> None:
        unit, turn = fight.unit(self.unit), fight.state.turn
        fight.change_turn(
            suspended=(*turn.suspended, unit.id), delayed=(*turn.delayed, unit.id), last_side=unit.side
        )
        fight.tell(unit, " delays.")
        fight.then(turns.NextTurn(unit=""))


class ActingUnit(Generic[S]):
    """One unit about to act for one actor. Offers, previews and refusals all come from its `scene`."""

    def __init__(self, truth: Scene[S], actor: Actor, unit_id: str, override: bool, activate: bool) -> None:
        unit = commanded(truth, actor, unit_id)
        if override and not actor.is_gm:
            raise Refusal("gm_only", "Only the GM can override the rules.")
        self.actor = actor
        self.override = override
        self.activates = activate and not override and turns.is_choosable(truth, unit)
        if self.activates:
            dry_run = Fight(truth.ruleset, truth.state, RandomDice(0))
            turns.begin_turn(dry_run, unit)
            dry_run.run()
            # A turn that opens with a roll cannot be previewed, so it has to be taken first.
            self.activates = not dry_run.irreversible
            truth = dry_run if self.activates else truth
        self._truth = truth
        self.unit = unit = truth.unit(unit_id)
        self.uses_readied = unit.readied is not None and not truth.is_active(unit) and not override

        if override or unit.hidden:
            units = {
                key: each
                for key, each in truth.state.units.items()
                if not each.hidden or each is unit or each.aboard == unit.id
            }
            known = replace(truth.state, units=units)
        else:
            known = known_state(truth, unit.side)
            known = with_secret_abilities(known) if actor.is_gm and actor != AUTOPILOT else known
        self.scene = Scene(truth.ruleset, known, unit.id if override or self.uses_readied else None)

    def offers(self) -> Iterator[Offer[S]]:
        offers = self.scene.ruleset.offers(self.scene, self.unit)
        if self.unit.aboard is not None:
            yield from (each for each in offers if each.group == "roll" and each.ability is None)
            return
        # What a mission asks for goes first while it can be done, so that a long bar does not fold it away.
        yield from mission_actions.offers(self.scene, self.unit, in_place=True)
        yield from _with_handling(self.scene, self.unit, list(offers))
        yield from light_offers(self.scene, self.unit)
        yield from mission_actions.offers(self.scene, self.unit, in_place=False)
        if not self.scene.free_play:
            delay: Delay[S] = Delay(unit=self.unit.id)
            yield Offer(
                "delay", "Delay", "wait", "free", Direct(delay), hint="Take this turn later in the round."
            )

    def preview(self, action: Action[S]) -> Preview:
        if action.needs_gm() and not self.actor.is_gm:
            raise Refusal("gm_only", "Only the GM can override the rules.")
        if action._is_bent():
            require_hand_tools(self.scene, self.actor)
        if not action.any_time:
            require_on_map(self.scene, self.unit)
        any_time = action._is_any_time(self.scene)
        self.require_may_act(any_time)
        if self.uses_readied and not (action.can_be_readied or any_time):
            raise Refusal("not_readied", "That cannot be done as a readied action.")
        return action.preview(self.scene_for(action))

    def scene_for(self, action: Action[S]) -> Scene[S]:
        """With a stand-in for the scenery that it is aimed at, if it is."""
        target = action._scenery_target(self.scene)
        if target not in self.scene.state.units and (piece := piece_called(target)):
            # What is only remembered may be gone, and to say so would show that.
            region = None if self.override else visible(self._truth, self.unit.side)
            if region is not None and not any(at in region for at in piece.hexes):
                raise Refusal("no_sight", f"{self.unit.name} cannot see that.")
        return with_stand_in(self.scene, self.unit, target)

    def require_may_act(self, any_time: bool = False) -> None:
        """Refuse unless the unit may act now."""
        state, unit = self.scene.state, self.unit
        require_no_prompt(self.scene)
        require_no_pause(self.scene, self.actor)
        if any_time:
            return
        require_on_map(self.scene, unit)
        if self.scene.defeated(unit):
            raise Refusal("defeated", f"{unit.name} is out of the fight.")
        if unit.hidden and not self.override:
            raise Refusal("hidden", f"{unit.name} is hidden and out of play. Reveal it first.")
        require_awake(self.scene, unit)
        require_piloted(self.scene, unit)
        if state.phase == "setup" and not self.override:
            raise Refusal("not_started", "The fight has not started yet.")
        if self.scene.rationed(unit) and not self.scene.is_active(unit):
            if turns.is_choosable(self.scene, unit):
                raise Refusal("not_active", f"Activate {unit.name} first.")
            raise Refusal(
                "not_your_turn", self.scene.ruleset.why_skipped(unit) or f"It is not {unit.name}'s turn."
            )


def _with_handling(scene: Scene[S], unit: Unit[S], offers: list[Offer[S]]) -> list[Offer[S]]:
    """What is at hand comes straight after the attacks, so that a long bar does not fold it away."""
    split = max(
        (index + 1 for index, each in enumerate(offers) if each.group == "attack"), default=len(offers)
    )
    return [*offers[:split], *handling_offers(scene, unit), *offers[split:], *search_offers(scene, unit)]


def act(fight: Fight[S], actor: Actor, action: Action[S]) -> None:
    acting = ActingUnit(fight, actor, action.unit, action.override, action.activate)
    acting.preview(action)
    if acting.activates:
        turns.begin_turn(fight, acting.unit)
        fight.run()
    carry_out(fight, acting, action)


def carry_out(fight: Fight[S], acting: ActingUnit[S], action: Action[S]) -> None:
    """For an action whose preview has passed, once the unit has the turn that it needs."""
    unit, any_time = acting.unit, action._is_any_time(acting.scene)
    if action.override:
        fight.tell("The GM has ", unit, " act outside the turn rules.", kind="gm")
    elif acting.uses_readied and not any_time:
        fight.tell(fight.update(unit, readied=None), " takes a readied action.", tone="info")
    elif fight.is_active(unit) and not any_time:
        fight.change_turn(acted=True)
    fight.unrationed = acting.scene.unrationed
    bring_in_target(fight, unit, action._scenery_target(acting.scene))
    action.perform(fight)
