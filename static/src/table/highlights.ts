import { highlightLive, highlightRuler, highlightTemplates } from "../annotations/highlights";
import { neighbour, within } from "../board/hexes";
import type { BoardOverlay, Highlights } from "../board/renderer";
import type { Hex, Odds, Overlay, Plan, Tone, UnitView } from "../net/generated";
import { shifted } from "../state/pointer";
import { chanceText, chanceTone, damageTag, highlightForecast } from "./forecast";
import type { SeatState } from "./seat-state";

/** The overlays that the server has sent for what this seat is doing. Their labels make the legend. */
export function overlaysOf({ selection, aiming, answering, toolbox }: SeatState): BoardOverlay[] {
  if (toolbox.onMap.value) return [];
  const answers = answering.hexes.value;
  if (answers.length) return [{ ...plain(answers, "accent", "fill"), label: "Can be chosen" }];
  const suggested = toolbox.suggestion.reply.value?.steps;
  if (suggested) return suggested.map((step) => plain(step.hexes, "danger", "fill"));
  const aimed = aiming.sending.value ? [] : (aiming.aim.reply.value?.overlays ?? []);
  // A move's overlay is marked on every hex. A weapon's is marked sparsely, so as not to hide its targets'
  // odds.
  const sparse = aiming.offer.value?.aim !== "path";
  return [
    ...aimed.map((overlay) => ({ ...overlay, sparse })),
    ...(selection.offers.reply.value?.overlays ?? []),
    ...(selection.inspection.reply.value?.overlays ?? []),
  ];
}

export function highlightsOf(state: SeatState): Highlights {
  const { table, selection, aiming, pointer, toolbox } = state;
  const target = aiming.offer.value?.aim === "unit" ? table.unit(aiming.pinned.value?.unit) : null;
  const highlights: Required<Highlights> = {
    selected: [...selection.units.value, selection.inspected.value].flatMap((unit) => unit?.id ?? []),
    overlays: overlaysOf(state),
    cursor:
      state.answering.pointed.value?.at ??
      target?.at ??
      aiming.pinned.value?.hex ??
      pointer.at.value?.hex ??
      null,
    path: null,
    previewToken: null,
    tags: [],
    lines: [],
    sightLines: [],
    damage: [],
    drawings: [],
    edges: [],
  };
  const sending = aiming.sending.value;
  const unit = sending ? table.unit(sending.unit) : selection.unit.value;
  if (unit) highlightAim(highlights, state, unit, sending?.plan ?? aiming.plan.reply.value);
  highlightDrag(highlights, state);
  highlightSuggestion(highlights, state);
  highlightAnnotations(highlights, state);

  const at = pointer.at.value;
  const { mode, radius } = toolbox.lampBrush.value;
  if (at && toolbox.tool.value === "light" && mode === "put")
    highlights.overlays.push(plain(within(at.hex, radius), "warn", "outline"));
  if (at && toolbox.tool.value === "walls")
    highlights.edges = toolbox.walling.value?.sides ?? [{ at: at.hex, direction: at.side }];
  const handling = at && pointer.handlingAt(at);
  if (handling?.beyond && at) highlights.edges = [{ at: at.hex, direction: at.side }];
  else if (handling) highlights.overlays.push(plain([at.hex], "accent", "outline"));
  const edited = toolbox.tool.value === "props" && (toolbox.props.prop.value ?? toolbox.props.pin.value)?.at;
  if (edited) highlights.overlays.push(plain([edited], "accent", "outline"));
  if (toolbox.isBrush.value && !state.annotations.tool.value) {
    const inHand = toolbox.tool.value === "zones" && toolbox.zones.present.value;
    if (inHand) highlights.overlays.push(plain(inHand.hexes, "accent", "outline"));
    highlights.overlays.push(plain([...toolbox.stroke.value], "accent", "fill"));
    if (at) highlights.overlays.push(plain(toolbox.under(at.hex), "accent", "outline"));
  }

  for (const { hexes, text, isChosen } of toolbox.marks.value) {
    highlights.overlays.push({ ...plain(hexes, isChosen ? "accent" : "neutral", "fill"), mark: text });
  }

  const draft = state.hand.draft.value;
  for (const id of draft && (draft.amount || draft.condition) ? draft.targets : []) {
    highlights.tags.push({ unit: id, text: "Affected", tone: "accent" });
  }

  const prompt = table.view.value?.prompt;
  const [asked, about] = [table.unit(prompt?.unit), table.unit(prompt?.about)];
  if (asked && about && asked !== about) {
    highlights.lines.push({ hexes: [asked.at, about.at], tone: "warn", dashed: true, arrow: true });
  }
  return highlights;
}

function highlightAim(
  highlights: Required<Highlights>,
  state: SeatState,
  unit: UnitView,
  plan: Plan | null,
): void {
  const { table, aiming, pointer } = state;
  const tags = new Map<string, { text: string; tone: Tone }>();
  for (const { unit: id, chance, refused } of aiming.aim.reply.value?.targets ?? []) {
    if (refused !== null) continue;
    const isHelp = chance === null && table.unit(id)?.side === unit.side;
    tags.set(
      id,
      isHelp ? { text: "✓", tone: "info" } : { text: chanceText(chance), tone: chanceTone(chance) },
    );
  }
  const facingAt = aiming.offer.value?.aim === "direction" && aiming.aimPoint.value?.hex;
  if (facingAt) {
    highlights.previewToken = {
      unit: unit.id,
      hexes: unit.hexes,
      facing: pointer.facingTowards(unit, facingAt),
    };
  }
  if (aiming.via.value.length)
    highlights.overlays.push({ ...plain(aiming.via.value, "accent", "outline"), mark: "•" });

  // The move that an attack is aimed from stays on the board, whatever becomes of the attack.
  const walk = aiming.after.value?.plan;
  if (walk) {
    highlights.path = {
      hexes: walk.path,
      label: String(walk.cost ?? ""),
      provokes: walk.provokes,
      legal: true,
    };
    highlights.previewToken = { unit: unit.id, hexes: walk.footprint, facing: null };
  }

  if (plan) {
    const legal = plan.command !== null;
    if (plan.path.length > 1 && (legal || !walk)) {
      highlights.path = { hexes: plan.path, label: String(plan.cost ?? ""), provokes: plan.provokes, legal };
    }
    if (plan.footprint.length && legal) {
      highlights.previewToken = {
        unit: unit.id,
        hexes: plan.footprint,
        facing: highlights.previewToken?.facing ?? null,
      };
    }
    if (plan.hexes.length) {
      tags.clear();
      highlights.overlays.push(plain(plan.hexes, legal ? "danger" : "neutral", legal ? "fill" : "hatch"));
    }
    const piece = aiming.aimPoint.value?.piece;
    if (piece) {
      const { at, direction } = piece;
      const tone = legal ? "danger" : "neutral";
      if (direction === null) highlights.overlays.push(plain([at], tone, "outline"));
      else highlights.edges = [{ at, direction }];
      // Hexes may be fractions, so the arrow can end on the wall itself.
      const [q, r] = direction === null ? at : neighbour(at, direction);
      const end: Hex = [(at[0] + q) / 2, (at[1] + r) / 2];
      if (legal)
        highlights.lines.push({ hexes: [plan.path.at(-1) ?? unit.at, end], tone, dashed: true, arrow: true });
    }
    for (const [id, odds] of firstByTarget(plan.attacks)) {
      const target = table.unit(id);
      if (!target) continue;
      const ally = target.side === unit.side;
      const text = chanceText(odds.chance);
      tags.set(id, ally ? { text: `Ally ${text}`, tone: "warn" } : { text, tone: chanceTone(odds.chance) });
      if (ally) highlights.overlays.push(plain(target.hexes, "warn", "hatch"));
      if (plan.hexes.length) continue;
      const origin = odds.origin ?? plan.path.at(-1) ?? unit.at;
      highlights.lines.push({ hexes: [origin, target.at], tone: "danger", dashed: true, arrow: true });
    }
  }
  highlights.tags = [...tags].map(([id, tag]) => ({ unit: id, ...tag }));
  for (const damage of plan?.damage ?? []) {
    const { target, share, down } = damage;
    highlights.damage.push({
      unit: target,
      share,
      text: damageTag(damage),
      tone: down ? "danger" : "neutral",
    });
  }
  const forecast = aiming.forecast.reply.value;
  if (forecast) highlightForecast(highlights, table, forecast);
}

function highlightSuggestion(highlights: Required<Highlights>, { table, toolbox }: SeatState): void {
  let from = table.active.value?.at;
  for (const [index, { path, targets }] of (toolbox.suggestion.reply.value?.steps ?? []).entries()) {
    const label = String(index + 1);
    if (path.length > 1) highlights.lines.push({ hexes: path, tone: "info", arrow: true, label });
    from = path.at(-1) ?? from;
    for (const target of targets.flatMap((id) => table.unit(id) ?? [])) {
      if (from)
        highlights.lines.push({ hexes: [from, target.at], tone: "danger", dashed: true, arrow: true, label });
      else highlights.tags.push({ unit: target.id, text: label, tone: "danger" });
    }
  }
}

function highlightDrag(highlights: Required<Highlights>, { pointer, selection }: SeatState): void {
  const drag = pointer.dragging.value;
  if (drag?.kind === "box") {
    highlights.selected = pointer.boxed(drag.from, drag.to);
    highlights.lines.push({ hexes: [drag.from, drag.to], tone: "accent", dashed: true });
  } else if (drag?.kind === "rotate") {
    const { id, hexes } = drag.unit;
    highlights.previewToken = { unit: id, hexes, facing: pointer.facingTowards(drag.unit, drag.to) };
  } else if (drag?.kind === "reposition") {
    const landing = (unit: UnitView) => unit.hexes.map((hex) => shifted(hex, drag.from, drag.to));
    highlights.previewToken = { unit: drag.unit.id, hexes: landing(drag.unit), facing: drag.unit.facing };
    highlights.overlays = [plain(selection.units.value.flatMap(landing), "accent", "outline")];
  }
}

function firstByTarget(attacks: Odds[]): Map<string, Odds> {
  return new Map([...attacks].reverse().map((odds) => [odds.target, odds]));
}

function plain(hexes: Hex[], tone: Tone, style: Overlay["style"]): Overlay {
  return { hexes, tone, style, label: "", mark: "" };
}

function highlightAnnotations(
  highlights: Required<Highlights>,
  { table, annotations, pointer }: SeatState,
): void {
  const [tool, at, line] = [annotations.tool.value, pointer.at.value?.hex, annotations.line.value];
  const toErase = tool === "eraser" && at ? annotations.under(at) : [];
  highlights.drawings = annotations.drawings.value.map((stroke) => ({
    points: stroke.points,
    tone: stroke.tone,
    dashed: stroke.secret,
    faint: toErase.includes(stroke),
  }));
  const [last, tone] = [line.at(-1), annotations.tone.value];
  if (last) {
    highlights.drawings.push({
      points: line,
      tone,
      dashed: table.isGm && !annotations.openly.pen.value,
      faint: false,
    });
    // Between clicks, the next leg follows the pointer.
    if (last.every(Number.isInteger))
      highlights.lines.push({ hexes: [last, at ?? last], tone, dashed: true });
  }

  const { all, picked, preview, present } = annotations.templates;
  highlightTemplates(highlights, table, all.value, picked.value);
  if (preview.value.length) highlights.overlays.push(plain(preview.value, present.value.tone, "outline"));
  highlightLive(highlights, table, annotations.received);
  highlightRuler(highlights, table, annotations.ruler.hexes.value, "accent", "");
}
