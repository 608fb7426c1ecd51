import { computed, effect, untracked } from "@preact/signals";
import { within } from "../board/hexes";
import type { Insets, Surface } from "../board/surface";
import type { Cue, Hex } from "../net/generated";
import type { Controls } from "./controls";

// From one hex's centre to the next, in pixels. Below these a hex is hard to hit.
const SMALLEST_FOR_MOUSE = 24;
const SMALLEST_FOR_FINGER = 32;

/** Moves the camera when, and only when, what matters now is out of sight. */
export class Framing {
  private open = { left: 0, top: 0, right: 0, bottom: 0 };
  /** Whether the first view has been framed. */
  opened = false;

  constructor(
    private readonly controls: Controls,
    private readonly surface: Surface,
  ) {}

  /** Returns what stops it. */
  start(): () => void {
    const { table, selection, aiming } = this.controls;
    const acting = computed(() => table.active.value?.id ?? selection.id.value);
    const asked = computed(() => table.view.value?.prompt?.unit);
    const targeting = computed(() =>
      aiming.aim.reply.value?.targets.length ? aiming.offer.value?.id : null,
    );
    const stops = [
      watch(acting, (id) => this.bringIn(table.unit(id)?.at)),
      watch(asked, (id) => this.bringIn(table.unit(id)?.at)),
      watch(targeting, () => this.frameTargets()),
      watch(aiming.suggestion, (suggestion) => this.bringIn(suggestion?.pick.hex)),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }

  resize(width: number, height: number, insets: Insets): void {
    this.open = { ...insets, right: width - insets.right, bottom: height - insets.bottom };
    this.surface.setInsets(insets);
    if (!this.opened) this.frameOpening();
    this.opened = true;
    // A sheet may just have risen over what was tapped.
    this.bringIn(this.controls.aiming.pinned.value?.hex);
  }

  /** Keep up with what others do. */
  follow(cues: Cue[]): void {
    const { table, aiming } = this.controls;
    const cue = cues.findLast((each) => each.cue !== "float");
    if (!cue || aiming.sending.value || aiming.isChosen.value || table.awaited.value === "turn") return;
    this.bringIn(cue.cue === "shot" ? cue.target : (cue.cue === "walk" ? cue.path : cue.hexes).at(-1));
  }

  /** Open on the whole map if its hexes are then large enough to play on, and otherwise on one's own unit. */
  private frameOpening(): void {
    const { table, selection, layout } = this.controls;
    const smallest = layout.phone.value ? SMALLEST_FOR_FINGER : SMALLEST_FOR_MOUSE;
    const unit = selection.unit.value ?? table.active.value ?? table.units.value[0];
    if (!unit || this.hexSize() >= smallest) return;
    this.surface.fit(table.units.value.flatMap((each) => within(each.at, 2)));
    if (this.hexSize() >= smallest) return;
    this.surface.fit([unit.at]);
    this.surface.zoomBy((smallest * 1.2) / this.hexSize());
  }

  private frameTargets(): void {
    const { table, selection, aiming } = this.controls;
    const legal = (aiming.aim.reply.value?.targets ?? []).filter((target) => target.refused === null);
    const hexes = legal.flatMap((target) => table.unit(target.unit) ?? []).map((unit) => unit.at);
    const own = selection.unit.value?.at;
    if (!own || hexes.every((hex) => this.isOpen(hex))) return;
    const before = this.hexSize();
    this.surface.fit([own, ...hexes].flatMap((hex) => within(hex, 1)));
    if (this.hexSize() > before) this.surface.zoomBy(before / this.hexSize());
  }

  private bringIn(hex: Hex | null | undefined): void {
    const { pointer, toolbox } = this.controls;
    if (!hex || !this.opened || pointer.dragging.value || toolbox.onMap.value) return;
    if (!this.isOpen(hex)) this.surface.reveal(hex);
  }

  private isOpen(hex: Hex): boolean {
    const [{ x, y }, { left, top, right, bottom }] = [this.surface.pointOf(hex), this.open];
    return x > left && x < right && y > top && y < bottom;
  }

  private hexSize(): number {
    const [a, b] = [this.surface.pointOf([0, 0]), this.surface.pointOf([1, 0])];
    return Math.hypot(a.x - b.x, a.y - b.y);
  }
}

function watch<T>(source: { readonly value: T }, react: (value: T) => void): () => void {
  return effect(() => {
    const { value } = source;
    if (value) untracked(() => react(value));
  });
}
