import { batch, computed, effect, signal } from "@preact/signals";
import { sameHex } from "../board/hexes";
import type { Annotation, AskPlan, Hex, Tone } from "../net/generated";
import type { Aiming } from "../state/aiming";
import type { Table } from "../state/table";
import { ReceivedAnnotations } from "./received";
import { Repeater } from "./repeater";
import { Ruler } from "./ruler";
import { crosses, isApart, MOST_POINTS, type Stroke, toWire } from "./strokes";
import { Templates } from "./templates";

export type AnnotationTool = "ping" | "ruler" | "template" | "pen" | "eraser";

// A stroke that the server has not sent back within this time was refused or lost.
const ECHO_MS = 4000;

/** This seat's pings, ruler, templates and pen, and the sharing of its aim. */
export class Annotations {
  readonly received: ReceivedAnnotations;
  readonly templates: Templates;
  readonly tool = signal<AnnotationTool | null>(null);
  readonly ruler = new Ruler();
  readonly tone = signal<Tone>("warn");
  /** The points of the stroke that is being drawn. */
  readonly line = signal<Hex[]>([]);
  /**
   * Whether a GM shows each kind to the players. The ruler is private again each time that it is selected.
   */
  readonly openly = { ping: signal(true), ruler: signal(false), pen: signal(true) };

  /** Whether the GM's next ping brings everyone's camera to it. */
  readonly gathers = signal(false);

  private readonly sent = signal<readonly Stroke[]>([]);
  /** The strokes that this seat has undone since it last drew. */
  private undone: Stroke[] = [];

  /** The stored drawings, and this seat's own that the server has not yet sent back. */
  readonly drawings = computed(() => {
    const stored = this.received.drawings.value;
    return [...stored, ...this.sent.value.filter(({ key }) => !stored.some((each) => each.key === key))];
  });
  readonly erasable = computed(() =>
    this.drawings.value.filter(({ seat }) => this.table.isGm || seat === this.table.boot.seat),
  );

  constructor(
    private readonly table: Table,
    aiming: Aiming,
  ) {
    this.received = new ReceivedAnnotations(table);
    this.templates = new Templates(table, this.received, (annotation) => this.sendOrWarn(annotation));
    this.openly.pen.value = !this.isPreparing;
    if (!this.canAnnotate) return;
    for (const openly of [true, false]) {
      const repeater = new Repeater<Hex[]>((hexes) =>
        this.send({ annotation: "measure", hexes: hexes ?? [], openly }),
      );
      effect(() => {
        const hexes = this.ruler.hexes.value;
        repeater.set(hexes.length > 1 && this.openly.ruler.value === openly ? hexes : null);
      });
    }
    const repeater = new Repeater<AskPlan>((plan) => this.send({ annotation: "aim", plan }));
    effect(() => {
      const question = aiming.plan.question.value;
      // Only another GM would be shown a GM's aim.
      const gms = table.people.value.filter(({ role, connected }) => connected && role === "gm");
      const matters = (!table.isGm || gms.length > 1) && aiming.plan.reply.value?.command;
      repeater.set(matters && question?.ask === "plan" ? question : null);
    });
  }

  get canAnnotate(): boolean {
    return this.table.boot.role !== "spectator" && !this.table.boot.viewpoint;
  }

  /** Players cannot see an encounter that is being prepared, so its drawings are visible only to the GM. */
  get isPreparing(): boolean {
    return this.table.boot.encounter?.status === "draft";
  }

  /** Selecting the tool that is already selected deselects it. */
  select(tool: AnnotationTool | null): void {
    if (!this.canAnnotate) return;
    batch(() => {
      this.finishLine();
      this.ruler.clear();
      this.openly.ruler.value = this.gathers.value = false;
      this.tool.value = tool === this.tool.value ? null : tool;
      this.templates.pick(null);
      this.templates.isInHand.value = this.tool.value === "template";
    });
  }

  ping(at: Hex, gathers = this.gathers.value): void {
    const openly = this.openly.ping.value || (gathers && this.table.isGm);
    if (this.canAnnotate) this.sendOrWarn({ annotation: "ping", at, openly, gathers });
  }

  /** Take up the ping that brings everyone to it, or put it down. */
  selectGathering(): void {
    const was = this.gathers.value;
    this.select(null);
    if (was || !this.table.isGm) return;
    this.select("ping");
    this.gathers.value = true;
  }

  /** Extend the line freehand. A long line is sent as several strokes. */
  trace(point: Hex): void {
    const last = this.line.value.at(-1);
    if (last && !isApart(last, point)) return;
    this.line.value = [...this.line.value, point];
    if (this.line.value.length < MOST_POINTS) return;
    this.finishLine();
    this.line.value = [point];
  }

  /** Extend the line straight to a hex, or finish it if that hex is already its last corner. */
  corner(hex: Hex): void {
    if (sameHex(this.line.value.at(-1), hex)) this.finishLine();
    else this.trace(hex);
  }

  finishLine(): void {
    const points = this.line.value;
    if (points.length) this.line.value = [];
    if (points.length > 1 && this.draw(points, this.tone.value, this.openly.pen.value)) this.undone = [];
  }

  get isDrawing(): boolean {
    return this.tool.value === "pen" || this.tool.value === "eraser" || this.tool.value === "template";
  }

  /** Take back the line that is being drawn, or else this seat's latest stroke or change to a template. */
  undo(): void {
    const stroke = this.drawings.value.findLast(({ seat }) => seat === this.table.boot.seat);
    if (this.tool.value === "template") this.templates.undo();
    else if (this.line.value.length) this.line.value = [];
    else if (
      stroke &&
      this.tool.value === "pen" &&
      this.sendOrWarn({ annotation: "erase", keys: [stroke.key] })
    ) {
      this.forget([stroke.key]);
      if (this.undone.at(-1)?.key !== stroke.key) this.undone.push(stroke);
    }
  }

  redo(): void {
    const stroke = this.undone.at(-1);
    if (this.tool.value === "template") this.templates.redo();
    else if (stroke && this.draw(stroke.points, stroke.tone, !stroke.secret)) this.undone.pop();
  }

  under(hex: Hex): Stroke[] {
    return this.erasable.value.filter(({ points }) => crosses(points, hex));
  }

  eraseAt(hex: Hex): void {
    const keys = this.under(hex)
      .map(({ key }) => key)
      .slice(0, 100);
    if (keys.length && this.sendOrWarn({ annotation: "erase", keys })) this.forget(keys);
  }

  eraseAll(): void {
    if (this.sendOrWarn({ annotation: "erase", keys: null })) this.sent.value = [];
  }

  private draw(points: Hex[], tone: Tone, openly: boolean): boolean {
    const id = Math.random().toString(36).slice(2) || "0";
    if (!this.sendOrWarn({ annotation: "draw", id, tone, points: toWire(points), openly })) return false;
    const { seat } = this.table.boot;
    const key = `${seat}:${id}`;
    this.sent.value = [...this.sent.value, { key, seat, tone, points, secret: this.table.isGm && !openly }];
    setTimeout(() => this.forget([key]), ECHO_MS);
    return true;
  }

  private forget(keys: string[]): void {
    this.sent.value = this.sent.value.filter(({ key }) => !keys.includes(key));
  }

  private send(annotation: Annotation): boolean {
    return this.table.connection.send({ type: "annotation", annotation });
  }

  private sendOrWarn(annotation: Annotation): boolean {
    const isSent = this.send(annotation);
    if (!isSent) this.table.refuse("The server is not answering, so nobody saw that.");
    return isSent;
  }
}
