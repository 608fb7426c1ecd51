"""Using a talent, trait, system or core power: its cost, its uses, and the simple effects that it carries."""

from textwrap import shorten

from msgspec.structs import asdict

from combat.engine.actions import Action, Preview
from combat.engine.checks import Odds
from combat.engine.fight import Fight
from combat.engine.log import Detail
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.steps import Step
from combat.hexes.coords import Direction, Hex
from combat.kit.areas import Area, Placement, Spread, place
from combat.rulesets.lancer.actions.boons import (
    ONGOING,
    boon_from,
    bursts_covering,
    grant_boon,
    is_valid_target,
    units_affected,
)
from combat.rulesets.lancer.actions.costs import PaidAction, require_able
from combat.rulesets.lancer.actions.deployment import add_to_fight, new_unit, require_placeable
from combat.rulesets.lancer.actions.uses import expend_feature, require_feature
from combat.rulesets.lancer.attack.targeting import require_within, target_named
from combat.rulesets.lancer.checks import roll_check, skill_d20
from combat.rulesets.lancer.conditions import BADGES, add_and_log_conditions, end_hidden, set_for_duration
from combat.rulesets.lancer.damage.calculation import Amounts, damage_text, halved
from combat.rulesets.lancer.damage.taking import MAX_AMOUNT, TakeSelfHeat, deal_damage
from combat.rulesets.lancer.house_rules import HouseRules
from combat.rulesets.lancer.movement.knockback import knockback_steps
from combat.rulesets.lancer.sheet.features import Deployable, Effect, Feature
from combat.rulesets.lancer.sheet.fields import Cost
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


def effect_spread(scene: Scene[Sheet], effect: Effect) -> Spread | None:
    if effect.pattern is None or effect.deploys:
        return None
    reach = None if effect.ongoing else effect.range
    return Spread(
        effect.pattern, reach, symmetric_cones=scene.rules(HouseRules).symmetric_cones, hits_centre=True
    )


def effect_reach(unit: Combatant, effect: Effect) -> int:
    return effect.range if effect.range is not None else 1 if effect.deploys else unit.sheet.sensors


def effect_summary(effect: Effect) -> str:
    parts = (
        f"{'Ongoing ' * effect.ongoing}{effect.pattern}" if effect.pattern else "",
        "" if effect.range is None else f"Range {effect.range}",
        "tech attack" * effect.tech_attack,
        damage_text(effect.damage) + " AP" * (effect.ap and bool(effect.damage)),
        *(BADGES[status].label for status in effect.conditions),
        f"Knockback {effect.knockback}" if effect.knockback else "",
        f"{effect.save.title()} save" if effect.save else "",
        f"{effect.accuracy:+} Accuracy on {effect.applies_to}" if effect.accuracy else "",
        f"+{effect.bonus_damage} bonus damage" if effect.bonus_damage else "",
        f"Overshield {effect.overshield}" if effect.overshield else "",
        f"restores {effect.repair} HP" if effect.repair else "",
        f"deploys {effect.deploys.name}" if effect.deploys else "",
    )
    return " · ".join(filter(None, parts))


class Use(PaidAction, frozen=True, tag="use"):
    """A pattern is placed as for an attack. A drone or deployable goes at `aim`."""

    feature: str
    target: str | None = None
    aim: Hex | None = None
    origin: Hex | None = None
    direction: Direction | None = None

    def chosen(self, scene: Scene[Sheet]) -> Feature:
        unit = scene.unit(self.unit)
        for spelling in (str, str.casefold):
            for feature in unit.sheet.features:
                if spelling(feature.name) == spelling(self.feature):
                    return feature
        raise Refusal("no_feature", f'{unit.name} has no feature called "{self.feature[:80]}".')

    def cost_and_name(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        feature = self.chosen(scene)
        if feature.action == "passive":
            raise Refusal("passive", f"{feature.name} is always on.")
        return feature.action, feature.name

    def require_available(self, scene: Scene[Sheet]) -> None:
        feature = self.chosen(scene)
        if self.any_time != (feature.action == "reaction"):
            raise Refusal("malformed", 'A reaction is taken with "react", and any other feature with "use".')
        if feature.effect and feature.effect.tech_attack:
            raise Refusal(
                "malformed", f'{feature.name} is a tech attack: name it as the weapon of an "attack".'
            )
        require_feature(scene, feature)
        super().require_available(scene)

    def preview_effect(self, scene: Scene[Sheet], unit: Combatant) -> Preview:
        feature = self.chosen(scene)
        effect = feature.effect or Effect()
        notes = [
            shorten(feature.text, 600, placeholder="…"),
            effect_summary(effect),
            f"It costs {feature.heat} heat." if feature.heat else "",
        ]
        if effect.deploys:
            deployed = self._deployed(unit, effect.deploys)
            require_placeable(scene, unit, deployed, effect_reach(unit, effect))
            return Preview(hexes=scene.hexes(deployed), notes=tuple(filter(None, notes)))
        area, targets = self.area_and_targets(scene, unit, effect)
        odds = tuple(_odds(scene, unit, feature, effect, target) for target in targets if effect.is_hostile)
        if (area or effect.target != "self") and not odds:
            notes.append(f"Affects {', '.join(each.name for each in targets) or 'nobody that you can see'}.")
        return Preview(attacks=odds, hexes=area.hexes if area else (), notes=tuple(filter(None, notes)))

    def area_and_targets(
        self, scene: Scene[Sheet], unit: Combatant, effect: Effect
    ) -> tuple[Area | None, list[Combatant]]:
        if spread := effect_spread(scene, effect):
            area = place(scene, unit, spread, Placement(self.target, self.aim, self.origin, self.direction))
            return area, units_affected(scene, unit, effect, area)
        if effect.target == "self" or effect.deploys or (self.target == unit.id and effect.target != "enemy"):
            return None, [unit]
        target = target_named(scene, unit, self.target)
        if not is_valid_target(unit, effect, target):
            raise Refusal("no_target", f"{target.name} is not an {effect.target}.")
        require_within(
            scene, unit, target, effect_reach(unit, effect), "Sensors" if effect.range is None else "Range"
        )
        return None, [target]

    def perform_effect(self, fight: Fight[Sheet], unit: Combatant) -> None:
        feature = self.chosen(fight)
        expend_feature(fight, unit, feature)
        if feature.effect and feature.effect.deploys:
            fight.tell(
                unit, " deploys ", add_to_fight(fight, self._deployed(unit, feature.effect.deploys)), "."
            )
        else:
            fight.then(TakeEffect(unit=unit.id, use=Use(**asdict(self))))
        if feature.heat:
            fight.then(TakeSelfHeat(unit=unit.id, amount=feature.heat, cause=feature.name))

    def _deployed(self, unit: Combatant, thing: Deployable) -> Combatant:
        if self.aim is None:
            raise Refusal("no_aim", f"Choose a hex for the {thing.name}.")
        sheet = {name: value for name, value in asdict(thing).items() if name not in ("name", "text")}
        sheet |= {
            "notes": thing.text,
            "grit": unit.sheet.grit,
            "activations": int(bool(thing.weapons or thing.speed)),
        }
        sheet |= {"npc": {"tier": unit.sheet.npc.tier}} if unit.sheet.npc else {}
        return new_unit(unit, thing.kind, thing.name, self.aim, sheet)


class React(Use, frozen=True, tag="react"):
    """A feature that is a reaction. The table judges its trigger."""

    any_time = True


class SwitchOff(Action[Sheet], frozen=True, tag="switch_off"):
    """End an ongoing burst early. It is free, and the use that began it stays spent."""

    feature: str

    def preview(self, scene: Scene[Sheet]) -> Preview:
        require_able(scene.unit(self.unit))
        if not (feature := self._chosen(scene)).running:
            why = "is always on" if feature.action == "passive" else "is not running"
            raise Refusal("not_running", f"{feature.name} {why}.")
        return Preview()

    def perform(self, fight: Fight[Sheet]) -> None:
        name = self._chosen(fight).name
        fight.tell(fight.clear(fight.unit(self.unit), ONGOING + name), f" switches off {name}.")

    def _chosen(self, scene: Scene[Sheet]) -> Feature:
        return Use(unit=self.unit, feature=self.feature).chosen(scene)


class TakeEffect(Step[Sheet], frozen=True, tag="take_effect"):
    use: Use

    def run(self, fight: Fight[Sheet]) -> None:
        unit, feature = fight.unit(self.unit), self.use.chosen(fight)
        effect = feature.effect or Effect()
        area, targets = self.use.area_and_targets(fight, unit, effect)
        dealt = _roll_damage(fight, effect)
        on: tuple[str | Combatant, ...] = () if area or targets[0].id == unit.id else (" on ", targets[0])
        details = [
            Detail(label, text)
            for label, text in (
                ("Effect", effect_summary(effect)),
                ("Text", shorten(feature.text, 600, placeholder="…")),
            )
            if text
        ]
        fight.tell(
            unit,
            f" uses {feature.name}",
            *on,
            ".",
            tone="info",
            area=area.hexes if area else (),
            details=details,
        )
        if effect.ongoing:
            set_for_duration(fight, unit, ONGOING + feature.name, effect.lasts, unit)
        if effect.is_hostile:
            end_hidden(fight, unit)
        _apply(fight, unit, feature, effect, dealt, targets, area.origin.hexes if area else fight.hexes(unit))


class ApplyOngoingBursts(Step[Sheet], frozen=True, tag="inside_bursts"):
    """As a unit starts its turn, each ongoing burst that covers it takes effect."""

    def run(self, fight: Fight[Sheet]) -> None:
        for owner, feature, effect in bursts_covering(fight, fight.unit(self.unit)):
            unit = fight.unit(self.unit)
            acts = (
                effect.damage or effect.conditions or effect.knockback or effect.overshield or effect.repair
            )
            if acts and not unit.sheet.destroyed:
                dealt = _roll_damage(fight, effect)
                fight.tell(unit, " starts its turn inside ", owner, f"'s {feature.name}.")
                _apply(fight, owner, feature, effect, dealt, [unit], fight.hexes(owner))


def _odds(scene: Scene[Sheet], user: Combatant, feature: Feature, effect: Effect, target: Combatant) -> Odds:
    """The chance that the feature takes full effect on one target."""
    needed = user.sheet.save_target
    chance = 1 - skill_d20(scene, target, effect.save).chance(needed) if effect.save else 1
    roll = f"It must fail its {effect.save.title()} save against {needed}" if effect.save else "No roll"
    return Odds(user.id, target.id, feature.name, (), chance, roll=roll, damage=damage_text(effect.damage))


def _roll_damage(fight: Fight[Sheet], effect: Effect) -> Amounts:
    return {kind: max(0, fight.roll(dice, "damage").total) for kind, dice in effect.damage.items()}


def _apply(
    fight: Fight[Sheet],
    user: Combatant,
    feature: Feature,
    effect: Effect,
    dealt: Amounts,
    targets: list[Combatant],
    origin: tuple[Hex, ...],
) -> None:
    failed = []
    for target in targets:
        saved = effect.save and roll_check(
            fight, target, effect.save, f"against {feature.name}", save=user.sheet.save_target
        )
        if dealt:
            share = {kind: halved(amount) if saved else amount for kind, amount in dealt.items()}
            deal_damage(fight, target, share, ap=effect.ap, cause=feature.name)
        if saved or fight.unit(target.id).sheet.destroyed:
            continue
        failed.append(target)
        # What an ongoing burst inflicts is renewed each turn, so it must not outlast the stay inside.
        lasts = (
            ("this_turn" if fight.is_active(target) else "targets_next_turn")
            if effect.ongoing
            else effect.lasts
        )
        add_and_log_conditions(fight, target, effect.conditions, lasts, user)
        if effect.has_boon and not effect.ongoing:
            grant_boon(fight, target, boon_from(feature.name, effect), effect.lasts, user)
        _apply_healing(fight, fight.unit(target.id), effect)
    fight.then(*knockback_steps(fight, user, origin, failed, effect.knockback))


def _apply_healing(fight: Fight[Sheet], unit: Combatant, effect: Effect) -> None:
    sheet = unit.sheet
    if effect.overshield:
        amount = min(MAX_AMOUNT, max(0, fight.roll(effect.overshield, "effect").total))
        fight.write(unit, overshield=max(sheet.overshield, amount))
        fight.tell(unit, f" gains Overshield {amount}.", tone="good")
    if effect.repair:
        amount = max(0, fight.roll(effect.repair, "effect").total)
        fight.write(unit, hp=min(sheet.max_hp, sheet.hp + amount))
        fight.tell(unit, f" is repaired for {amount} HP.", tone="good")
