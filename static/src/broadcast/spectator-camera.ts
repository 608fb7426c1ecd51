import { hexesOf } from "../board/cue-hexes";
import { distance, within } from "../board/hexes";
import type { Insets, Renderer } from "../board/renderer";
import type { Cue, Hex, View } from "../net/generated";

/** The camera keeps this many hexes in view round whatever it shows. */
const MARGIN = 1;
/** A foe further off than this would make the hexes too small to follow. */
const NEAR = 8;
/** It shows this many hexes round a place to which the GM brings everyone. */
const GATHERED = 3;

/** The hexes of the active unit and its nearest foe, or of every unit when none is active. */
function focusOf(view: View): Hex[] {
  const units = Object.values(view.units);
  const active = units.find((unit) => unit.id === view.turn.active);
  if (!active) return units.flatMap((unit) => unit.hexes);
  const away = (at: Hex) => distance(at, active.at);
  const foes = units.filter((unit) => unit.side !== active.side && !unit.defeated && away(unit.at) <= NEAR);
  return [...active.hexes, ...(foes.sort((a, b) => away(a.at) - away(b.at))[0]?.hexes ?? [])];
}

/** Moves the camera for someone who only watches. With `closeUps`, it zooms in on each new turn. */
export class SpectatorCamera {
  private uncovered = { left: 0, top: 0, right: 0, bottom: 0 };
  private view: View | null = null;
  private action: Hex[] = [];
  hasFramed = false;

  constructor(
    private readonly renderer: Renderer,
    private readonly closeUps: boolean,
  ) {}

  resize(width: number, height: number, insets: Insets): void {
    this.uncovered = { ...insets, right: width - insets.right, bottom: height - insets.bottom };
    this.renderer.setInsets(insets);
    if (this.hasFramed || !this.view) return;
    this.hasFramed = true;
    const everyone = Object.values(this.view.units).flatMap((unit) => unit.hexes);
    this.renderer.fit(padded(this.closeUps ? focusOf(this.view) : everyone));
  }

  /** Call it before `show`, with the cues that lead to that view. */
  noteCues(cues: Cue[]): void {
    this.action = cues.flatMap(hexesOf);
  }

  show(view: View): void {
    const [before, action] = [this.view, this.action];
    [this.view, this.action] = [view, []];
    if (!before || !this.hasFramed) return;
    const isNewTurn = view.turn.active !== before.turn.active || view.turn.phase !== before.turn.phase;
    const focus = isNewTurn || view.turn.active ? focusOf(view) : [];
    const active = view.turn.active ? focus.slice(0, 1) : [];
    const isOffScreen = ![...action, ...(isNewTurn ? active : [])].every((at) => this.isVisible(at));
    if (isOffScreen || (isNewTurn && this.closeUps)) this.renderer.fly(padded([...action, ...focus]));
  }

  gather(at: Hex): void {
    this.renderer.fly(within(at, GATHERED));
  }

  private isVisible(at: Hex): boolean {
    const [{ x, y }, { left, top, right, bottom }] = [this.renderer.pointOf(at), this.uncovered];
    return x > left + 16 && x < right - 16 && y > top + 16 && y < bottom - 16;
  }
}

function padded(hexes: Hex[]): Hex[] {
  return hexes.flatMap((at) => within(at, MARGIN));
}
