import { signal } from "@preact/signals";
import type { ChangeScenery, Hex } from "../net/generated";
import type { Table } from "./table";

export type SceneryChange = ChangeScenery["change"];

/** The part of the Walls and Terrain tools that changes what is already on the map. */
export class SceneryTool {
  /** Null while the tool draws. */
  readonly change = signal<SceneryChange | null>(null);
  /** For walls and doors. The terrain's brush has its own. */
  readonly material = signal("");

  constructor(private readonly table: Table) {}

  /** With `direction` null, on what stands in the hex. */
  apply(at: Hex, direction: number | null, material: string): void {
    const change = this.change.value;
    if (change) void this.table.send({ do: "change_scenery", at, direction, change, material });
  }
}
