// The interface between a page and the board. The renderer draws and reports gestures, and knows no rules.

import type {
  Board,
  Cue,
  Ghost,
  Hex,
  Icon,
  ItemView,
  LightView,
  Overlay,
  Region,
  Tone,
  UnitView,
  Zone,
  ZoneStatus,
} from "../net/generated";
import type { Box } from "./board-index";
import type { Point } from "./hexes";
import type { PlayingCue } from "./timeline";

/** What is on the board. Unchanged parts keep their identity, so the renderer can tell what to redraw. */
export interface BoardContents {
  board: Board;
  /** Hexes outside it are dimmed. Null when all is in sight. */
  visible: Region | null;
  /** For a dim or dark map. Without `lit`, the board estimates where the light falls. */
  light?: (Omit<LightView, "lit"> & { lit: Region | null }) | null;
  /** Whether the viewer sees past `visible` and into the dark, as the GM does. */
  seesAll?: boolean;
  units: UnitView[];
  ghosts: Ghost[];
  items: ItemView[];
  zones: Zone[];
  mission?: MissionMarks | null;
  /** What abilities have left on the ground. */
  areas?: Overlay[];
  /** The unit whose turn it is. */
  active: string | null;
}

/** What a mission adds to the board, by id. */
export interface MissionMarks {
  zones: ReadonlyMap<string, ZoneStatus>;
  units: ReadonlyMap<string, Icon>;
  props: ReadonlyMap<string, Icon>;
}

/** A `sparse` overlay has its mark on only a few of its hexes. A `bold` one is filled strongly at any size. */
export type BoardOverlay = Overlay & { sparse?: boolean; bold?: boolean };

/** What is drawn over the board for this viewer: the selection, previews and annotations. */
export interface Highlights {
  selected?: string[];
  overlays?: BoardOverlay[];
  /** The keyboard's or the pointer's hex. */
  cursor?: Hex | null;
  /** A planned move: `hexes` starts at the unit. */
  path?: { hexes: Hex[]; label: string; provokes: Hex[]; legal: boolean } | null;
  /** A see-through copy of a unit, where it would stand or how it would face. */
  previewToken?: { unit: string; hexes: Hex[]; facing: number | null } | null;
  /** Labels shown on units, such as a chance to hit. */
  tags?: { unit: string; text: string; tone: Tone }[];
  /** Lines of fire and rulers, through the centres of their hexes. */
  lines?: { hexes: Hex[]; tone: Tone; dashed?: boolean; arrow?: boolean; label?: string }[];
  /** From each enemy that would see a hex, with the level of `cover` against it. */
  sightLines?: { from: Hex; to: Hex; tone: Tone; cover: number; isSure: boolean }[];
  /** The share of a target's health bar that a hit would probably take, where that is known, and a label. */
  damage?: { unit: string; share: number | null; text: string; tone: Tone }[];
  /** Freehand strokes. Their points are fractional hex coordinates. */
  drawings?: { points: Hex[]; tone: Tone; dashed: boolean; faint: boolean }[];
  /** Sides of hexes, for placing walls and doors. */
  edges?: { at: Hex; direction: number }[];
}

/** Where the pointer is. `side` is the nearest side of the hex; `unit` is the token under it. */
export interface PointerTarget {
  hex: Hex;
  side: number;
  /** Set when it is right on that side, or where the hex would have a pin. */
  part?: "side" | "pin";
  /** Its place on the plane. The keyboard's cursor has none. */
  point?: Point;
  unit: string | null;
  /** Whether it is on the facing notch of a selected unit. */
  notch: boolean;
  touch: boolean;
  shift: boolean;
  ctrl: boolean;
  alt?: boolean;
}

export interface Gestures {
  /** Called when the hex, side or unit changes, and with null when the pointer leaves. */
  hover?(at: PointerTarget | null): void;
  tap?(at: PointerTarget): void;
  /** A right click. */
  cancel?(at: PointerTarget): void;
  /** A long press of a finger or a pen. */
  hold?(at: PointerTarget): void;
  /** While true, a finger may rest before it drags, and that is no long press. */
  readonly isDrawing?: boolean;
  /** Return true to take the drag; otherwise it pans. The middle button and two fingers always pan. */
  dragStart?(at: PointerTarget): boolean;
  drag?(at: PointerTarget): void;
  /** Called with every point that a drag passes, in fractional hex coordinates. */
  trace?(point: Hex): void;
  /** The argument is null when the drag was abandoned. */
  dragEnd?(at: PointerTarget | null): void;
  /** Return true to take the wheel; otherwise it zooms. */
  wheel?(steps: number): boolean;
}

/** Pixels at the canvas's edges that panels cover. */
export interface Insets {
  top: number;
  right: number;
  bottom: number;
  left: number;
}

/** What the camera should show. */
export interface Shot {
  /** These are shown even if the hexes must be smaller than `sizes`. The first matters most. */
  needed: Hex[];
  /** As many of these are shown as fit, the earlier first. */
  wanted: Hex[];
  /** The least and the greatest distance between hex centres, in pixels. */
  sizes: readonly [number, number];
  atOnce?: boolean;
}

export interface Renderer {
  /** The distance between hex centres, in pixels. */
  readonly hexSize: number;
  /** Whether the viewer has yet to point at the map. */
  readonly isUntouched: boolean;
  /** Called when the viewer pans or zooms, and by `fit` and `zoomBy`. */
  onTaken?(): void;
  /** Move to where the shot is clear of the `covered` parts of the canvas, with the least space beyond the map. */
  frame(shot: Shot, covered: Box[]): void;
  /** Whether these hexes, and `margin` hex radii round each centre, are on the canvas and not covered. */
  shows(hexes: Hex[], covered: Box[], margin: number): boolean;
  show(contents: BoardContents): void;
  highlight(highlights: Highlights): void;
  /**
   * Queue animations, sped up by `pace`. Call it before `show`, so that a walk starts from the old position.
   */
  play(cues: Cue[], pace?: number): void;
  skipAnimations(): void;
  /** When off, cues still pass in time, for their sounds, but nothing of them is drawn. */
  setAnimated(isOn: boolean): void;
  /** Called as each cue begins. */
  onCueStart?: (playing: PlayingCue) => void;
  ping(at: Hex, tone: Tone, label: string): void;
  /** If the camera is fitted to something, it is fitted again, unless the viewer has pointed at the map. */
  setInsets(insets: Insets): void;
  /** Fit the camera to these hexes, or to the whole map. */
  fit(hexes?: Hex[]): void;
  /** Like `fit`, but animated. During the animation, `pointOf` gives a hex's final position. */
  fly(hexes: Hex[]): void;
  /** Pan just enough to bring a hex into the part of the canvas that no panel covers. */
  reveal(at: Hex): void;
  zoomBy(factor: number): void;
  /** A hex's centre, in CSS pixels from the canvas's top left. */
  pointOf(at: Hex): { x: number; y: number };
  /** Read the page's colours again, after a change of theme. */
  restyle(): void;
  destroy(): void;
}
