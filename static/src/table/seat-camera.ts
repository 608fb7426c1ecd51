import { computed, effect, untracked } from "@preact/signals";
import { distance, within } from "../board/hexes";
import type { Insets, Renderer } from "../board/renderer";
import type { Cue, Hex } from "../net/generated";
import type { SeatState } from "./seat-state";

// The least distance between hex centres, in pixels, at which a hex is still easy to hit.
const SMALLEST_FOR_MOUSE = 24;
const SMALLEST_FOR_FINGER = 32;

/** Moves a seat's camera only when the active unit, its targets or the latest action is out of sight. */
export class SeatCamera {
  private uncovered = { left: 0, top: 0, right: 0, bottom: 0 };
  private width = 0;
  /** Whether the first view has been framed. */
  hasFramed = false;

  constructor(
    private readonly state: SeatState,
    private readonly renderer: Renderer,
  ) {}

  /** Returns a function that stops following. */
  start(): () => void {
    const { table, selection, aiming } = this.state;
    const acting = computed(() => table.active.value?.id ?? selection.id.value);
    const asked = computed(() => table.view.value?.prompt?.unit);
    const targeting = computed(() =>
      aiming.aim.reply.value?.targets.length ? aiming.offer.value?.id : null,
    );
    const stops = [
      watch(acting, (id) => this.reveal(table.unit(id)?.at)),
      watch(asked, (id) => this.reveal(table.unit(id)?.at)),
      watch(targeting, () => this.frameTargets()),
      watch(aiming.plan.reply, () => this.frameSuggestion()),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }

  resize(width: number, height: number, insets: Insets): void {
    this.uncovered = { ...insets, right: width - insets.right, bottom: height - insets.bottom };
    this.renderer.setInsets(insets);
    if (!this.hasFramed) this.frameOpening();
    // A phone or tablet has been turned.
    else if (width !== this.width) this.reveal(this.state.selection.shown.value?.at);
    this.hasFramed = true;
    this.width = width;
    // A bottom sheet may just have opened over what was tapped.
    this.reveal(this.state.aiming.pinned.value?.hex);
    this.frameSuggestion();
  }

  /** Keep other people's actions in view. */
  follow(cues: Cue[]): void {
    const { table, aiming } = this.state;
    const cue = cues.findLast((each) => each.cue !== "float");
    if (!cue || aiming.sending.value || aiming.isChosen.value || table.awaited.value === "turn") return;
    this.reveal(cue.cue === "shot" ? cue.target : (cue.cue === "walk" ? cue.path : cue.hexes).at(-1));
  }

  /** Open on the whole map if its hexes are then large enough to play on, and otherwise on the nearest fight. */
  private frameOpening(): void {
    const { table, selection, layout } = this.state;
    const aims = layout.phone.value && table.boot.role !== "spectator";
    const smallest = aims ? SMALLEST_FOR_FINGER : SMALLEST_FOR_MOUSE;
    const units = table.units.value;
    const unit = selection.unit.value ?? table.active.value ?? units[0];
    if (!unit || this.hexSize() >= smallest || table.boot.encounter?.status === "draft") return;
    const foes = units.filter((other) => other.side !== unit.side && !other.defeated);
    const nearest = foes.sort((a, b) => distance(a.at, unit.at) - distance(b.at, unit.at))[0] ?? unit;
    for (const group of [units, [unit, nearest], [unit]]) {
      this.renderer.fit(group.flatMap((each) => within(each.at, 1)));
      if (this.hexSize() >= smallest) break;
    }
    this.zoomOutTo(smallest * 1.25);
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
    const hexes = ids.flatMap((id) => table.unit(id) ?? []).flatMap((unit) => unit.hexes);
    const own = selection.unit.value?.at;
    if (!own || !hexes.length || [own, ...hexes].every((hex) => this.isVisible(hex))) return;
    const before = this.hexSize();
    this.renderer.fit([own, ...hexes].flatMap((hex) => within(hex, 1)));
    this.zoomOutTo(before);
  }

  private zoomOutTo(size: number): void {
    if (this.hexSize() > size) this.renderer.zoomBy(size / this.hexSize());
  }

  private reveal(hex: Hex | null | undefined): void {
    const { pointer, toolbox } = this.state;
    if (!hex || !this.hasFramed || pointer.dragging.value || toolbox.onMap.value) return;
    if (!this.isVisible(hex)) this.renderer.reveal(hex);
  }

  private isVisible(hex: Hex): boolean {
    const [{ x, y }, { left, top, right, bottom }] = [this.renderer.pointOf(hex), this.uncovered];
    return x > left && x < right && y > top && y < bottom;
  }

  private hexSize(): number {
    const [a, b] = [this.renderer.pointOf([0, 0]), this.renderer.pointOf([1, 0])];
    return Math.hypot(a.x - b.x, a.y - b.y);
  }
}

function watch<T>(source: { readonly value: T }, react: (value: T) => void): () => void {
  return effect(() => {
    const { value } = source;
    if (value) untracked(() => react(value));
  });
}
