"""The attack command: whether it is allowed, what it costs, its confirm card, and the step that resolves it."""

from collections.abc import Iterator
from textwrap import shorten

from msgspec.structs import asdict, replace

from combat.abilities.definition.inspecting import every_effect
from combat.abilities.definition.modifications import Modify
from combat.abilities.definition.wording.sentences import summary
from combat.abilities.queries.holding import held_by, is_heard
from combat.dice.notation import parse
from combat.engine.actions import Preview
from combat.engine.display import Choice, ChoiceInput, Input, TextInput, ToggleInput
from combat.engine.fight import Fight
from combat.engine.likely_damage import LikelyDamage, Reads
from combat.engine.limits import BOONS
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.steps import Step
from combat.rulesets.lancer.abilities.vocabulary import VOCABULARY
from combat.rulesets.lancer.actions.costs import require_able, require_action, spend_action
from combat.rulesets.lancer.actions.uses import require_ready
from combat.rulesets.lancer.attack.barrage import AttackCost, attack_cost, require_attack, spend_attack
from combat.rulesets.lancer.attack.declaration import Declaration, Granted
from combat.rulesets.lancer.attack.drones import centres
from combat.rulesets.lancer.attack.likely_damage import likely_damage
from combat.rulesets.lancer.attack.modes import INVADE, PLAIN_INVADE, AttackMode, invade_options
from combat.rulesets.lancer.attack.odds import added_damage, attack_odds
from combat.rulesets.lancer.attack.roll import roll_attack
from combat.rulesets.lancer.attack.scenery import scenery_notes
from combat.rulesets.lancer.attack.targeting import AimedAttack, aim, characters_in, require_not_engaged
from combat.rulesets.lancer.checks import extra_accuracy_input
from combat.rulesets.lancer.conditions import has_condition
from combat.rulesets.lancer.sheet.model import Combatant, Sheet

_MOST_OTHERS = 12


class ResolveAttack(Step[Sheet], frozen=True, tag="fire"):
    """An attack that has been paid for. `auxiliary` marks one that follows another weapon for free."""

    attack: Declaration | Granted
    auxiliary: bool = False

    def run(self, fight: Fight[Sheet]) -> None:
        attack, early = self.attack, list[str]()
        if is_heard(fight, "attacking") and (mode := attack.mode(fight)).approach:
            targets = aim(fight, fight.unit(self.unit), mode, attack.placement).targets
            early = attack.plan(fight, mode, targets).begin_early(fight, targets, "approach")
        if early and any(attack.switches.get(key) is not False for key in early):
            fight.then(
                replace(self, attack=replace(attack, switches=attack.switches | dict.fromkeys(early, False)))
            )
        else:
            roll_attack(fight, attack, self.auxiliary)


class Attack(Declaration, frozen=True, tag="attack"):
    """A Skirmish, unless it is a `barrage`. `weapon` may also name Ram, Grapple, Invade or Improvised attack."""

    def weapon_cost(self, scene: Scene[Sheet]) -> AttackCost | None:
        return attack_cost(scene, scene.unit(self.unit), self.mode(scene), self.barrage)

    def require_available(self, scene: Scene[Sheet]) -> None:
        mode = self.mode(scene)
        if self.any_time != (mode.cost == "reaction"):
            raise Refusal(
                "malformed", 'A reaction is taken with "counter", and any other attack with "attack".'
            )
        require_ready(scene, scene.unit(self.unit), mode)
        if self.bend.free:
            require_able(scene.unit(self.unit))
        elif weapon_cost := self.weapon_cost(scene):
            require_attack(scene, self, weapon_cost, mode.profile)
        elif mode.cost:
            require_action(scene, self, mode.cost, mode.name)

    def preview(self, scene: Scene[Sheet]) -> Preview:
        self.require_available(scene)
        aimed = aim(scene, scene.unit(self.unit), self.mode(scene), self.placement)
        plan = self.plan(scene, aimed.mode, aimed.targets)
        plan.check()
        BOONS.require(len({each.label for each, _ in plan.standing(None).amounts("attack", "damage")}))
        if aimed.mode.profile.tags.ordnance:
            require_not_engaged(scene, aimed)
        if str(self.bonus_damage).strip():
            parse(self.bonus_damage)
        step = self._step(scene)
        odds = tuple(attack_odds(scene, self, aimed, target, step.auxiliary).odds for target in aimed.targets)
        return Preview(attacks=odds, hexes=aimed.hexes, notes=self._notes(aimed, step, scene))

    def _likely_damage(self, scene: Scene[Sheet], preview: Preview, reads: Reads) -> Iterator[LikelyDamage]:
        aimed = aim(scene, scene.unit(self.unit), self.mode(scene), self.placement)
        auxiliary = self._step(scene).auxiliary
        return filter(
            None, (likely_damage(scene, self, aimed, odds, auxiliary, reads) for odds in preview.attacks)
        )

    def perform(self, fight: Fight[Sheet]) -> None:
        mode, step = self.mode(fight), self._step(fight)
        if self.bend.free:
            pass
        elif mode.weapon and (weapon_cost := self.weapon_cost(fight)):
            spend_attack(fight, self, weapon_cost, mode.weapon)
        elif mode.cost:
            spend_action(fight, self, mode.cost, mode.name)
        fight.then(step)

    def inputs(self, scene: Scene[Sheet]) -> tuple[Input, ...]:
        unit, mode, weapon_cost = scene.unit(self.unit), self.mode(scene), self.weapon_cost(scene)
        inputs: list[Input] = [
            *self._invade_options(unit, mode),
            *self.plan(scene, mode).inputs(self._targets(scene)),
            *self._other_targets(scene, mode),
            extra_accuracy_input(self.modifier),
        ]
        if mode.attack_type != "tech" and mode.profile.damage and weapon_cost is not AttackCost.AUXILIARY:
            inputs.append(
                TextInput("bonus_damage", "Bonus damage", str(self.bonus_damage), "Such as 1d6 or 2.")
            )
        opens = (
            weapon_cost in (AttackCost.SKIRMISH, AttackCost.BARRAGE)
            and scene.rationed(unit)
            and unit.sheet.turn.spent <= 0
        )
        if opens and len(unit.sheet.weapons) > 1 and mode.weapon and mode.weapon.size != "superheavy":
            inputs.append(
                ToggleInput("barrage", "Barrage", self.barrage, "A full action: a second weapon follows.")
            )
        if any(
            has_condition(enemy, "lock_on")
            for enemy in scene.enemies_of(unit)
            if self.target in (None, enemy.id)
        ):
            inputs.append(ToggleInput("consume_lock", "Consume Lock On", self.consume_lock))
        if drones := centres(scene, unit, mode):
            places = (Choice("", unit.name), *(Choice(each.id, each.name) for each in drones))
            inputs.append(ChoiceInput("target", "Centred on", self.target or "", places))
        if distance := mode.profile.tags.knockback:
            inputs.append(ToggleInput("knock_back", f"Knock back {distance}", self.knock_back))
        elif any(
            isinstance(effect, Modify) and effect.stat == "knockback"
            for held in held_by(scene, unit, "about_to_hit")
            for effect in every_effect(held.ability.do)
        ):
            inputs.append(ToggleInput("knock_back", "Knock back, if the hit does", self.knock_back))
        return tuple(inputs)

    def _other_targets(self, scene: Scene[Sheet], mode: AttackMode) -> Iterator[Input]:
        """A switch for each enemy that could be a further target, or the centre of a further pattern."""
        unit, alone = scene.unit(self.unit), replace(self, targets=(), also={})
        enemies = scene.enemies_of(unit) if mode.aiming.most_targets > 1 else ()
        for each in sorted(enemies, key=lambda each: unit.at.distance(each.at))[:_MOST_OTHERS]:
            if each.id != self.target and replace(alone, targets=(each.id,))._targets(scene):
                label = f"Another {mode.profile.pattern} on" if mode.profile.pattern else "Also attack"
                yield ToggleInput(f"also.{each.id}", f"{label} {each.name}", self.also.get(each.id, False))

    def _invade_options(self, unit: Combatant, mode: AttackMode) -> list[Input]:
        names = [each.profile.name for each in invade_options(unit)] if mode.name == INVADE.name else []
        choices = (
            Choice("", f"{PLAIN_INVADE}: Impaired and Slowed"),
            *(Choice(each, each) for each in names),
        )
        return (
            [ChoiceInput("option", "Option", mode.profile.name if mode.ability else "", choices)]
            if names
            else []
        )

    def _targets(self, scene: Scene[Sheet]) -> list[Combatant]:
        try:
            return aim(scene, scene.unit(self.unit), self.mode(scene), self.placement).targets
        except Refusal:
            return []

    def _kinds(self, scene: Scene[Sheet], mode: AttackMode) -> tuple[str, ...]:
        unit = scene.unit(self.unit)
        cost = attack_cost(scene, unit, mode, self.barrage) if unit.sheet.turn.salvo.fired else None
        follows = cost in (AttackCost.UPGRADED, AttackCost.SECOND, AttackCost.AUXILIARY)
        return (
            *super()._kinds(scene, mode),
            *["follows"] * follows,
            *["no bonus"] * (cost is AttackCost.AUXILIARY),
        )

    def _step(self, scene: Scene[Sheet]) -> ResolveAttack:
        kinds = self._kinds(scene, self.mode(scene))
        return ResolveAttack(
            unit=self.unit,
            attack=Granted(**asdict(self), kinds=kinds) if kinds else Declaration(**asdict(self)),
            auxiliary=self.weapon_cost(scene) is AttackCost.AUXILIARY,
        )

    def _notes(self, aimed: AimedAttack, step: ResolveAttack, scene: Scene[Sheet]) -> tuple[str, ...]:
        profile, standing = aimed.mode.profile, self.plan(scene, aimed.mode).standing(None)
        allies = [target.name for target in aimed.targets if target.side == aimed.attacker.side]
        notes = (
            "It catches nobody that you can see." if not aimed.targets else "",
            f"It also attacks your own side: {', '.join(allies)}."
            if allies and (aimed.hexes or len(aimed.targets) > 1)
            else "",
            "Bonus damage is halved: there are several targets."
            if any(each.is_bonus for each in added_damage(self, aimed, step.auxiliary, standing))
            and characters_in(aimed.targets) > 1
            else "",
            f"It passes through {', '.join(scene.unit(key).name for key in aimed.bored)}."
            * bool(aimed.bored),
            *scenery_notes(scene, aimed),
            "An Auxiliary that follows deals no bonus damage." if step.auxiliary else "",
            "Thrown: it lands beside the target, and must be picked up." if aimed.thrown else "",
            "To aim it freely, Shift-click or long-press its first hex, then point."
            if profile.pattern and profile.pattern.shape in ("line", "cone") and profile.range is not None
            else "",
            f"It costs {profile.tags.heat} heat." if profile.tags.heat not in ("", "0") else "",
            aimed.mode.ability.text or summary(VOCABULARY, aimed.mode.ability)
            if aimed.mode.ability and aimed.mode.name == INVADE.name
            else shorten(profile.text, 400, placeholder="…"),
        )
        return tuple(filter(None, notes))


class Counter(Attack, frozen=True, tag="counter"):
    """A tech attack from an ability that is a reaction."""

    any_time = True
