import { effect, signal } from "@preact/signals";
import type { AnnotationView, DrawingView, Measuring, Pinged, TakingAim, Template } from "../net/generated";
import type { Table } from "../state/table";
import { EXPIRY_MS } from "./repeater";
import { fromWire, type Stroke } from "./strokes";

export type LaidTemplate = Omit<DrawingView, "points" | "template"> & { template: Template };

/** The pings, rulers, aims, drawings and templates that the server has sent to this seat. */
export class ReceivedAnnotations {
  /** The most recent ping. */
  readonly ping = signal<Pinged | null>(null);
  /** The rulers and aims that others are showing now, keyed by kind and sender. */
  readonly live = signal<ReadonlyMap<string, Measuring | TakingAim>>(new Map());
  readonly drawings = signal<readonly Stroke[]>([]);
  readonly templates = signal<readonly LaidTemplate[]>([]);

  private readonly expiries = new Map<string, ReturnType<typeof setTimeout>>();

  constructor(table: Table) {
    table.onShown = (shown) => this.receive(shown);
    effect(() => {
      if (table.connection.status.value !== "open") return;
      this.drawings.value = [];
      this.templates.value = [];
    });
  }

  private receive(shown: AnnotationView): void {
    if (shown.shown === "ping") this.ping.value = shown;
    else if (shown.shown === "drawings") {
      const isKept = ({ key }: { key: string }) => !shown.erased.includes(key);
      const strokes = shown.added.filter(({ template }) => !template).map(fromWire);
      const templates = shown.added.flatMap(({ template, ...rest }) =>
        template ? { ...rest, template } : [],
      );
      this.drawings.value = [...this.drawings.value.filter(isKept), ...strokes];
      this.templates.value = [...this.templates.value.filter(isKept), ...templates];
    } else {
      const isLive = shown.shown === "aim" ? shown.aim !== null : shown.hexes.length > 0;
      this.keep(`${shown.shown} ${shown.sender}`, isLive ? shown : null);
    }
  }

  private keep(key: string, annotation: Measuring | TakingAim | null): void {
    clearTimeout(this.expiries.get(key));
    this.expiries.delete(key);
    const expire = () => this.keep(key, null);
    if (annotation) this.expiries.set(key, setTimeout(expire, EXPIRY_MS));
    // An unchanged repeat must not make the board redraw.
    if (JSON.stringify(annotation) === JSON.stringify(this.live.value.get(key) ?? null)) return;
    const live = new Map(this.live.value);
    if (annotation) live.set(key, annotation);
    else live.delete(key);
    this.live.value = live;
  }
}
