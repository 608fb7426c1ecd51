import { computed, effect, untracked } from "@preact/signals";
import type { Box } from "../board/board-index";
import { hexesOf } from "../board/cue-hexes";
import { distance, within } from "../board/hexes";
import type { Insets, Renderer, Shot } from "../board/renderer";
import type { Cue, Hex, UnitView } from "../net/generated";
import type { SeatState } from "./seat-state";

// The least and the greatest distance between hex centres, in pixels, at which the table opens.
const DESKTOP_SIZES = [56, 74] as const;
const PHONE_SIZES = [40, 52] as const;
/** A zoom that the user chose is kept when they give the camera back, unless hexes are smaller than this. */
const SMALLEST_KEPT = 36;
/** So many of the nearest units count as the action round a unit. */
const NEIGHBOURS = 14;

/** Opens on the action and follows it, until the user takes the camera. What they aim at or are asked is always shown. */
export class SeatCamera {
  private width = 0;
  private chosenSize: number | null = null;
  /** The hexes of the latest result or of the GM's call, which a sheet or the ticker must not cover. */
  private result: Hex[] = [];
  private readonly queued: (() => void)[] = [];
  private pending = 0;
  /** Whether the first view has been framed. */
  hasFramed = false;

  constructor(
    private readonly state: SeatState,
    private readonly renderer: Renderer,
    private readonly canvas: HTMLCanvasElement,
  ) {}

  /** Returns a function that stops following. */
  start(): () => void {
    const { table, selection, aiming, layout, annotations } = this.state;
    const active = computed(() => table.active.value?.id);
    const inspected = computed(() => selection.inspected.value?.id);
    const asked = computed(() => {
      const prompt = table.view.value?.prompt;
      return prompt && `${prompt.token} ${prompt.text}`;
    });
    const targeting = computed(() =>
      aiming.aim.reply.value?.targets.length ? aiming.offer.value?.id : null,
    );
    this.renderer.onTaken = () => {
      layout.following.value = false;
    };
    const stops = [
      watch(active, () => this.soon(() => this.followTurn())),
      watch(selection.id, () => this.soon(() => this.followSelection())),
      watch(inspected, () => (this.result = [])),
      watch(asked, () => this.soon(() => this.framePrompt())),
      watch(targeting, () => this.frameTargets()),
      watch(aiming.plan.reply, () => this.frameSuggestion()),
      watch(layout.following, () => this.resume()),
      watch(annotations.received.ping, (ping) => ping.gathers && this.gather(ping.at)),
    ];
    return () => {
      for (const stop of stops) stop();
      cancelAnimationFrame(this.pending);
    };
  }

  resize(width: number, insets: Insets): void {
    const { aiming, selection, layout, table } = this.state;
    const [isFirst, isTurned] = [!this.hasFramed, width !== this.width];
    this.renderer.setInsets(insets);
    [this.hasFramed, this.width] = [true, width];
    if (isFirst && table.boot.encounter?.status === "draft") layout.following.value = false;
    else if (isFirst || (isTurned && layout.following.value)) this.frameAction({ atOnce: true });
    // A bottom sheet may just have opened over what it is about.
    else if (aiming.pinned.value) this.keepInSight(this.pinnedHexes());
    else if (table.view.value?.prompt) this.framePrompt();
    else if (layout.phone.value && layout.following.value) {
      const shown = selection.shown.value?.hexes ?? [];
      if (this.result.length) this.keepInSight(this.result);
      else if (this.renderer.isUntouched) this.frameAction({ atOnce: true });
      else this.keepInSight(shown);
    }
    this.frameSuggestion();
  }

  /** Keep what happens in view. */
  follow(all: Cue[]): void {
    const { aiming, layout, table, selection } = this.state;
    // In free play everyone moves at once, and other people's walks must not pull the map away.
    const own = table.view.value?.turn.free ? selection.id.value : null;
    const cues = all.filter((cue) => own === null || cue.cue !== "walk" || cue.unit === own);
    if (!cues.length || !layout.following.value) return;
    const blows = cues.filter(({ cue }) => cue !== "walk");
    this.result = (blows.length ? blows.flatMap(hexesOf) : cues.flatMap(hexesOf).slice(-1)).reverse();
    this.soon(() => aiming.isChosen.value || aiming.pinned.value || this.keepInSight(this.result));
  }

  /** Wait until the panels have been drawn for the new state. */
  private soon(move: () => void): void {
    if (this.queued.push(move) > 1) return;
    this.pending = requestAnimationFrame(() => {
      for (const each of this.queued.splice(0)) each();
      this.framePrompt();
    });
  }

  private followTurn(): void {
    const { table, layout } = this.state;
    const unit = table.active.value;
    if (!unit || !layout.following.value || this.isBusy) return;
    const isSmall = this.renderer.hexSize < (this.chosenSize ?? this.sizes[0]) - 1;
    if (isSmall || !this.renderer.shows(unit.hexes, this.covered(), 2.5)) this.frameAction();
  }

  private followSelection(): void {
    const { table, selection, layout } = this.state;
    const unit = selection.unit.value;
    if (!unit || table.active.value || !layout.following.value || this.isBusy) return;
    if (!this.renderer.shows([unit.at], this.covered(), 0)) this.frameAction();
  }

  private resume(): void {
    if (!this.hasFramed) return;
    const size = this.renderer.hexSize;
    this.chosenSize = size >= SMALLEST_KEPT ? size : null;
    this.result = [];
    this.frameAction();
  }

  /** The GM has called everyone here. Whoever was following goes on following from the next thing that happens. */
  private gather(at: Hex): void {
    this.result = [at];
    if (!this.state.pointer.dragging.value)
      this.frame({ needed: [at], wanted: within(at, 2), sizes: this.sizes });
  }

  /** The unit that acts, with as many of those round it as fit. */
  private frameAction({ atOnce = false } = {}): void {
    const { table, selection } = this.state;
    const standing = table.units.value.filter((unit) => !unit.defeated && !unit.secrets?.hidden);
    const unit = table.active.value ?? selection.unit.value ?? standing[0];
    const size = this.chosenSize;
    const sizes = size ? ([size, size] as const) : this.sizes;
    if (!unit) return;
    const wanted = [...this.result.slice(0, 2), ...actionRound(unit, standing)];
    this.frame({ needed: unit.hexes, wanted, sizes, atOnce });
  }

  private framePrompt(): void {
    const { table, layout } = this.state;
    const prompt = table.view.value?.prompt;
    if (!prompt || !(layout.following.value || table.awaited.value === "prompt")) return;
    const ids = [prompt.unit, prompt.about, table.active.value?.id, ...prompt.choices.map(({ id }) => id)];
    const places = prompt.choices.flatMap(({ at }) => (at ? [at] : []));
    this.keepInSight([...ids.flatMap((id) => table.unit(id)?.hexes ?? []), ...places]);
  }

  private frameTargets(): void {
    const targets = this.state.aiming.aim.reply.value?.targets ?? [];
    this.frameWith(targets.filter((target) => target.refused === null).map((target) => target.unit));
  }

  private frameSuggestion(): void {
    const { suggestion, plan } = this.state.aiming;
    if (suggestion.value) this.frameWith(plan.reply.value?.attacks.map((odds) => odds.target) ?? []);
  }

  /** Show these units together with the selected one. */
  private frameWith(ids: string[]): void {
    const { table, selection } = this.state;
    const own = selection.unit.value?.at;
    const places = ids.flatMap((id) => table.unit(id) ?? []).map((unit) => unit.at);
    this.result = [];
    if (own && places.length) this.keepInSight([own, ...nearestTo(own, places, (at) => at)]);
  }

  private pinnedHexes(): Hex[] {
    const { aiming, selection, layout } = this.state;
    const [hex, own] = [aiming.pinned.value?.hex, selection.unit.value?.at];
    if (!hex || !own || !layout.phone.value) return hex ? [hex] : [];
    return [hex, aiming.after.value?.move.pick.hex ?? own];
  }

  /** Moves only if one of the hexes is out of sight, and zooms out only if it must. */
  private keepInSight(hexes: Hex[]): void {
    const needed = hexes.slice(0, 3 * NEIGHBOURS);
    const margin = this.state.layout.phone.value ? 0.9 : 0.5;
    if (!needed.length || this.isBusy || this.renderer.shows(needed, this.covered(), margin)) return;
    const size = this.renderer.hexSize;
    this.frame({ needed, wanted: [], sizes: [size, size] });
  }

  private frame(shot: Shot): void {
    if (this.hasFramed) this.renderer.frame(shot, this.covered());
  }

  private get sizes(): readonly [number, number] {
    return this.state.layout.phone.value ? PHONE_SIZES : DESKTOP_SIZES;
  }

  private get isBusy(): boolean {
    const { pointer, toolbox } = this.state;
    return Boolean(pointer.dragging.value) || toolbox.onMap.value;
  }

  /** Where the panels are. While aiming, that includes the place where the confirm card will appear. */
  private covered(): Box[] {
    const panels = ".top, .panel:not(.popover), .banner, .legend, .phone-bar, .recent-lines p";
    const selector = this.state.aiming.isChosen.value ? `${panels}, .left` : panels;
    const { x, y } = this.canvas.getBoundingClientRect();
    return [...(this.canvas.closest(".table")?.querySelectorAll(selector) ?? [])]
      .map((panel) => panel.getBoundingClientRect())
      .filter(({ width, height }) => width && height)
      .map((box) => ({ left: box.left - x, top: box.top - y, right: box.right - x, bottom: box.bottom - y }));
  }
}

function nearestTo<T>(at: Hex, all: T[], placeOf: (each: T) => Hex): T[] {
  return [...all].sort((a, b) => distance(placeOf(a), at) - distance(placeOf(b), at)).slice(0, NEIGHBOURS);
}

/** The nearest foe, the hexes next to the unit, and then the other units from the nearest outwards. */
function actionRound(unit: UnitView, standing: UnitView[]): Hex[] {
  const awake = standing.filter((other) => other !== unit && !other.secrets?.dormant);
  const foes = awake.filter((other) => other.side !== unit.side);
  const places = (units: UnitView[]) => nearestTo(unit.at, units, ({ at }) => at).map(({ at }) => at);
  return [...places(foes).slice(0, 1), ...within(unit.at, 1), ...places(awake)];
}

function watch<T>(source: { readonly value: T }, react: (value: NonNullable<T>) => void): () => void {
  return effect(() => {
    const { value } = source;
    if (value) untracked(() => react(value));
  });
}
