import { distance, within } from "../board/hexes";
import type { Insets, Surface } from "../board/renderer";
import type { Cue, Hex, View } from "../net/generated";

/** Hexes of ground kept round whatever a shot is about. */
const MARGIN = 1;
/** A foe further off than this would make the hexes too small to follow. */
const NEAR = 8;

function hexesOf(cue: Cue): Hex[] {
  switch (cue.cue) {
    case "walk":
      return cue.path;
    case "shot":
      return cue.origin ? [cue.origin, cue.target] : [cue.target];
    case "area":
      return cue.hexes;
    case "float":
      return [cue.at];
  }
}

/** Whoever acts and their nearest foe, or else everyone. */
function subjectOf(view: View): Hex[] {
  const units = Object.values(view.units);
  const active = units.find((unit) => unit.id === view.turn.active);
  if (!active) return units.flatMap((unit) => unit.hexes);
  const away = (at: Hex) => distance(at, active.at);
  const foes = units.filter((unit) => unit.side !== active.side && !unit.defeated && away(unit.at) <= NEAR);
  return [...active.hexes, ...(foes.sort((a, b) => away(a.at) - away(b.at))[0]?.hexes ?? [])];
}

/** Points the camera for someone who only watches. With `closeUps` each turn gets a shot of its own. */
export class Director {
  private open = { left: 0, top: 0, right: 0, bottom: 0 };
  private view: View | null = null;
  private action: Hex[] = [];
  opened = false;

  constructor(
    private readonly surface: Surface,
    private readonly closeUps: boolean,
  ) {}

  resize(width: number, height: number, insets: Insets): void {
    this.open = { ...insets, right: width - insets.right, bottom: height - insets.bottom };
    this.surface.setInsets(insets);
    if (this.opened || !this.view) return;
    this.opened = true;
    const everyone = Object.values(this.view.units).flatMap((unit) => unit.hexes);
    this.surface.fit(padded(this.closeUps ? subjectOf(this.view) : everyone));
  }

  /** Call it before `show`, with the cues that lead to that view. */
  notice(cues: Cue[]): void {
    this.action = cues.flatMap(hexesOf);
  }

  show(view: View): void {
    const [before, action] = [this.view, this.action];
    [this.view, this.action] = [view, []];
    if (!before || !this.opened) return;
    const isNewTurn = view.turn.active !== before.turn.active || view.turn.phase !== before.turn.phase;
    const subject = isNewTurn || view.turn.active ? subjectOf(view) : [];
    const active = view.turn.active ? subject.slice(0, 1) : [];
    const isOutOfShot = ![...action, ...(isNewTurn ? active : [])].every((at) => this.isOpen(at));
    if (isOutOfShot || (isNewTurn && this.closeUps)) this.surface.fly(padded([...action, ...subject]));
  }

  private isOpen(at: Hex): boolean {
    const [{ x, y }, { left, top, right, bottom }] = [this.surface.pointOf(at), this.open];
    return x > left + 16 && x < right - 16 && y > top + 16 && y < bottom - 16;
  }
}

function padded(hexes: Hex[]): Hex[] {
  return hexes.flatMap((at) => within(at, MARGIN));
}
