// A carried light on its way. The server sends only where a walk ends, so the pools before that are estimated.
import type { Hex, Light, Region, UnitView } from "../../net/generated";
import type { BoardIndex } from "../board-index";
import { distance, hexKey, regionOf, rounded, within } from "../hexes";
import { regionHexes } from "../outlines";
import type { BoardContents } from "../renderer";
import { LightLevels } from "./levels";

const EVERYWHERE = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

export class WalkingLights {
  private last: { contents: BoardContents; places: string; shown: BoardContents } | null = null;

  /** The contents with each walker's light at the hex that it has reached. They keep their identity between hexes. */
  shown(contents: BoardContents, boardIndex: BoardIndex, walkers: ReadonlyMap<string, Hex>): BoardContents {
    const carried = contents.light?.carried ?? [];
    const now = carried.map((light) => onTheWay(light, contents.units, walkers));
    if (now.every((light, index) => light === carried[index])) return contents;
    const places = JSON.stringify(now);
    if (this.last?.contents !== contents || this.last.places !== places)
      this.last = { contents, places, shown: withCarried(contents, boardIndex, now) };
    return this.last.shown;
  }
}

function onTheWay(light: Light, units: readonly UnitView[], walkers: ReadonlyMap<string, Hex>): Light {
  const bearer = units.find(({ id, at }) => walkers.has(id) && distance(at, light.at) === 0);
  const at = rounded(...((bearer && walkers.get(bearer.id)) ?? light.at));
  return distance(at, light.at) ? { ...light, at } : light;
}

function withCarried(contents: BoardContents, boardIndex: BoardIndex, carried: Light[]): BoardContents {
  const { board, light, visible } = contents;
  if (!light?.lit) return contents;
  const lamps = light.lamps.filter(({ on }) => on);
  const lightOf = (sources: Light[]) => new LightLevels(boardIndex, sources, null, null).within(EVERYWHERE);
  const poolOf = (sources: Light[]) => {
    const lightAt = lightOf(sources);
    return sources.flatMap(({ at, radius }) => within(at, radius)).filter((hex) => lightAt(hex)?.brightness);
  };
  const lightAt = lightOf([...lamps, ...carried]);
  const ahead = poolOf(light.carried.filter((each) => !carried.includes(each)));
  const notYet = new Set(ahead.filter((hex) => !lightAt(hex)?.brightness).map(hexKey));
  const reached = poolOf(carried.filter((each) => !light.carried.includes(each)));
  const known = reached.filter((hex) => lightAt(hex)?.explored);
  const moved = (region: Region) =>
    regionOf([...regionHexes(region).filter((hex) => !notYet.has(hexKey(hex))), ...known]);
  return {
    ...contents,
    light: { ...light, carried, lit: moved(light.lit) },
    visible: visible && board.lighting === "dark" ? moved(visible) : visible,
  };
}
