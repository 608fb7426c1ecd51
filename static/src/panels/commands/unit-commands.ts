// What a seat can do to or with units.
import {
  Bot,
  Copy,
  CopyPlus,
  Eye,
  EyeOff,
  Flag,
  Focus,
  HeartPulse,
  IdCard,
  ListMinus,
  ListPlus,
  Moon,
  MousePointer2,
  Pencil,
  Play,
  Radio,
  ScrollText,
  Sun,
  Tags,
  Trash,
  Users,
} from "lucide";
import type { OfferView, UnitView } from "../../net/generated";
import { editUnits, groupsAt, hideUnits, removeUnits } from "../../state/groups";
import type { HandSection } from "../../state/hand-tools";
import { canReadSheet, openSheet } from "../../state/open-sheet";
import { chanceTone } from "../../table/forecast";
import type { SeatState } from "../../table/seat-state";
import { percent } from "../../ui/format";
import { type Aims, takesTarget } from "./aims";
import { type ListedCommand, present } from "./command";

export function attacksFirst(offers: readonly OfferView[]): OfferView[] {
  return [...offers].sort((a, b) => Number(b.group === "attack") - Number(a.group === "attack"));
}

/** An offer of the selected unit, as its button on the action bar would choose it. */
export function offerCommand({ aiming, selection }: SeatState, offer: OfferView): ListedCommand {
  return {
    label: offer.label,
    icon: offer.icon,
    group: selection.unit.value?.name ?? "",
    note: aiming.moveBefore(offer) ? "After the move" : offer.cost === offer.label ? "" : offer.cost,
    refused: offer.refused,
    also: offer.group,
    run: () => aiming.chooseListed(offer),
  };
}

/** The selected unit's attacks on a target, with their chances, and its other offers that could be aimed there. */
export function aimedCommands(state: SeatState, target: UnitView, aims: Aims): ListedCommand[] {
  const { aiming, selection } = state;
  const user = selection.unit.value;
  if (!user || user.id === target.id) return [];
  const isFoe = user.side !== target.side && !target.defeated;
  return attacksFirst(aiming.offers.value.filter(takesTarget)).flatMap((offer) => {
    const found = aims.get(offer.id)?.find(({ unit }) => unit === target.id);
    const isAttack = offer.group === "attack";
    if (isAttack ? !isFoe : found?.refused !== null) return [];
    const refused = offer.refused ?? found?.refused ?? null;
    const chance = refused ? null : (found?.chance ?? null);
    return {
      ...offerCommand(state, offer),
      refused,
      ...(chance !== null && { chance: { text: percent(chance), tone: chanceTone(chance) } }),
      run: () => aiming.chooseListed(offer, { hex: target.at, unit: target.id }),
    };
  });
}

/** Select units, or look at one that this seat does not command, with the card showing. */
export function showUnits({ table, selection, aiming, toolbox, layout }: SeatState, units: UnitView[]): void {
  const [first] = units;
  aiming.reset();
  if (toolbox.tool.value !== "place") toolbox.select("play");
  if (units.every((unit) => table.commands(unit))) selection.set(units.map(({ id }) => id));
  else if (first && selection.inspected.value?.id !== first.id) selection.choose(first);
  if (!layout.phone.value) layout.open("unit");
}

/** For one unit: looking at it, pointing at it, and its turn. */
export function singleCommands(state: SeatState, unit: UnitView): ListedCommand[] {
  const { table, selection, annotations, ending, layout } = state;
  const [turn, group] = [table.view.value?.turn, "Unit"];
  const isEligible = unit.id !== turn?.active && table.eligible.value.includes(unit);
  const selected = selection.units.value;
  const isSelected = selected.includes(unit);
  const members = groupsAt(table).get(unit.secrets?.group ?? "") ?? [];
  return present([
    table.commands(unit) &&
      selection.unit.value !== unit && {
        label: "Select",
        icon: MousePointer2,
        group,
        run: () => showUnits(state, [unit]),
      },
    (!table.commands(unit) || !layout.isOpen("unit")) && {
      label: "Inspect",
      icon: IdCard,
      group,
      also: "card",
      run: () => {
        showUnits(state, [unit]);
        layout.open("unit");
      },
    },
    table.isGm &&
      selected.length > Number(isSelected) && {
        label: isSelected ? "Deselect" : "Select as well",
        icon: isSelected ? ListMinus : ListPlus,
        group,
        run: () => selection.toggle(unit),
      },
    members.length > 1 && {
      label: "Select its group",
      icon: Users,
      group,
      run: () => showUnits(state, members),
    },
    isEligible && {
      label: "Take the turn",
      icon: Play,
      group,
      run: () => void table.send({ do: "activate", unit: unit.id }),
    },
    table.isGm &&
      !isEligible &&
      unit.id !== turn?.active &&
      !unit.defeated &&
      turn?.slots.some((slot) => slot.unit === unit.id) && {
        label: "Give the turn",
        icon: Play,
        group,
        run: () => void table.send({ do: "give_turn", unit: unit.id }),
      },
    unit.id === turn?.active &&
      ending.token.value !== null && { label: "End turn", icon: Flag, group, run: () => void ending.end() },
    canReadSheet(table.boot, unit) && {
      label: "Open the sheet",
      icon: ScrollText,
      group,
      run: () => (openSheet.value = unit.id),
    },
    annotations.canAnnotate &&
      !unit.aboard && { label: "Ping", icon: Radio, group, run: () => annotations.ping(unit.at) },
    table.isGm &&
      !annotations.isPreparing &&
      !unit.aboard &&
      !unit.secrets?.hidden && {
        label: "Bring everyone",
        icon: Focus,
        group,
        also: "camera view gather",
        run: () => annotations.ping(unit.at, true),
      },
  ]);
}

/** For one unit or several: the hand tools, and the GM's. */
export function handCommands(state: SeatState, units: UnitView[]): ListedCommand[] {
  const { table, hand, layout, toolbox, clipboard } = state;
  const [view, group] = [table.view.value, units.length > 1 ? `${units.length} selected units` : "By hand"];
  const open = (section: HandSection) => () => {
    showUnits(state, units);
    layout.open("unit");
    hand.section.value = section;
  };
  const byHand = view?.hand_tools
    ? [
        { label: "Damage or heal…", icon: HeartPulse, group, also: "health hp", run: open("Health") },
        { label: "Conditions…", icon: Tags, group, also: "status effect", run: open("Status") },
      ]
    : [];
  if (!view?.gm) return byHand;
  const chosen = view.gm.piloting.units;
  const isHidden = units.every((unit) => unit.secrets?.hidden);
  const isAutopiloted = units.every(({ id }) => chosen.includes(id));
  const isStanding = units.some((unit) => !unit.defeated && !unit.aboard);
  const sleepers = (units.length === 1 && groupsAt(table).get(units[0]?.secrets?.group ?? "")) || units;
  const isDormant = sleepers.some((unit) => unit.secrets?.dormant);
  const edit = () => {
    showUnits(state, units);
    layout.open("unit");
    toolbox.edit(units);
  };
  return present([
    ...byHand,
    { label: "Edit…", icon: Pencil, group, also: "rename", run: edit },
    {
      label: isHidden ? "Reveal" : "Hide",
      icon: isHidden ? Eye : EyeOff,
      group,
      run: () => hideUnits(table, units, !isHidden),
    },
    isStanding &&
      (isDormant || units.some(({ side }) => side !== "players")) && {
        label: isDormant ? "Wake" : "Sleep",
        icon: isDormant ? Sun : Moon,
        group,
        also: "dormant",
        run: () => editUnits(table, sleepers, { dormant: !isDormant }),
      },
    isStanding && {
      label: isAutopiloted ? "Autopilot off" : "Autopilot on",
      icon: Bot,
      group,
      run: () => editUnits(table, units, { autopilot: !isAutopiloted }),
    },
    { label: "Copy", icon: Copy, group, run: () => clipboard.copy(units) },
    { label: "Duplicate", icon: CopyPlus, group, also: "clone", run: () => void clipboard.duplicate(units) },
    { label: "Remove", icon: Trash, group, also: "delete", run: () => removeUnits(table, units) },
  ]);
}
