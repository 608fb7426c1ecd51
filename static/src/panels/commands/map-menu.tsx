import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Hex, UnitView } from "../../net/generated";
import { arranged, commonRefusal } from "../../state/offers";
import { type SeatState, useSeatState } from "../../table/seat-state";
import { Portrait } from "../../ui/readouts";
import { Popover } from "../popover";
import { type Aims, useAims } from "./aims";
import type { ListedCommand } from "./command";
import { CommandRow, runListed } from "./row";
import { mapCommands } from "./table-commands";
import { aimedCommands, handCommands, offerCommand, singleCommands } from "./unit-commands";

// The menu waits this long for its chances, so that its lines do not move under the pointer.
const PATIENCE_MS = 500;
const MARGIN = 8;
const MOST_OWN_OFFERS = 5;

/** The GM's tools apply to the whole selection, if the unit is one of several. */
function commandsOn(state: SeatState, unit: UnitView, aims: Aims): ListedCommand[] {
  const { selection, aiming, favourites } = state;
  const selected = selection.units.value;
  const own = selection.unit.value === unit ? arranged(aiming.offers.value, favourites.ids.value).bar : [];
  const usable = own.filter(({ refused }) => refused === null).slice(0, MOST_OWN_OFFERS);
  const aimed = aimedCommands(state, unit, aims);
  const shared =
    aimed.length > 1 && commonRefusal(aimed.map(({ refused }) => ({ refused: refused ?? null })));
  return [
    ...usable.map((offer) => ({ ...offerCommand(state, offer), group: "Actions" })),
    ...(shared ? aimed.slice(0, 1).map((each) => ({ ...each, label: "Attack" })) : aimed)
      .map((each) => ({ ...each, group: `With ${each.group}` }))
      .sort((a, b) => Number(!!a.refused) - Number(!!b.refused)),
    ...singleCommands(state, unit),
    ...handCommands(state, selected.includes(unit) ? selected : [unit]),
  ];
}

/** The menu of a token, or of a hex with none. */
export function MapMenu({ hex, unit: id }: { hex: Hex; unit: string | null }) {
  const state = useSeatState();
  const unit = state.table.unit(id);
  const aims = useAims(state, unit);
  const [isLate, setLate] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLate(true), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, []);
  const isGone = id !== null && !unit;
  useEffect(() => {
    if (isGone) state.layout.popup.value = null;
  }, [isGone, state]);
  if (isGone || (unit && !aims && !isLate)) return null;
  const commands = unit ? commandsOn(state, unit, aims ?? new Map()) : mapCommands(state, hex);
  return <Menu hex={hex} unit={unit} commands={commands} />;
}

function Menu({ hex, unit, commands }: { hex: Hex; unit: UnitView | null; commands: ListedCommand[] }) {
  const state = useSeatState();
  const holder = useRef<HTMLDivElement>(null);
  const items = () => [...(holder.current?.querySelectorAll<HTMLElement>("[role=menuitem]") ?? [])];
  useEffect(() => items()[0]?.focus(), []);
  useLayoutEffect(() => {
    if (holder.current) placeBeside(state, hex, holder.current);
  }, [state, hex, commands.length]);

  // The finger that opened the menu may be lifted over a line of it, which a browser reports as a click.
  const wasPressed = useRef(false);
  const click = (event: MouseEvent, command: ListedCommand) => {
    if (wasPressed.current || event.detail === 0) runListed(state, command);
  };
  const press = (event: KeyboardEvent) => {
    if (event.key === "Escape" || event.ctrlKey || event.metaKey) return;
    // The table's own keys must not act behind the menu.
    event.stopPropagation();
    if (event.key === "Enter" || event.key === " ") return;
    event.preventDefault();
    const all = items();
    const index = all.indexOf(document.activeElement as HTMLElement);
    const moves: Record<string, number> = {
      ArrowDown: index + 1,
      ArrowUp: index - 1,
      Tab: index + (event.shiftKey ? -1 : 1),
      Home: 0,
      End: -1,
    };
    const move = moves[event.key];
    const begins = (item: HTMLElement) => item.textContent?.toLowerCase().startsWith(event.key.toLowerCase());
    (move === undefined
      ? [...all.slice(index + 1), ...all].find(begins)
      : all.at(move % all.length)
    )?.focus();
  };

  const groups = [...new Set(commands.map(({ group }) => group))];
  const name = unit?.name ?? "This hex";
  return (
    <div class="map-menu" ref={holder}>
      <Popover classes="commands" label={`Menu of ${name}`}>
        {unit && (
          <p class="menu-head">
            <Portrait unit={unit} />
            <b class="clipped">{unit.name}</b>
          </p>
        )}
        <div
          role="menu"
          aria-label={name}
          onKeyDown={press}
          onContextMenu={(event) => event.preventDefault()}
        >
          {groups.map((group) => {
            const members = commands.filter((each) => each.group === group);
            const isTitled = group.startsWith("With ") || /^\d/.test(group);
            return (
              // biome-ignore lint/a11y/useSemanticElements: a menu may hold groups, but no fieldsets.
              <div
                key={group}
                role="group"
                aria-label={group}
                class={
                  members.every((each) => !each.note && !each.refused && !each.chance) && unit ? "paired" : ""
                }
              >
                {isTitled && (
                  <p class="note clipped" aria-hidden="true">
                    {group}
                  </p>
                )}
                {members.map((command, index) => (
                  <button
                    key={`${command.label} ${index}`}
                    type="button"
                    role="menuitem"
                    class="quiet command"
                    aria-disabled={!!command.refused}
                    onPointerDown={() => (wasPressed.current = true)}
                    onClick={(event) => click(event, command)}
                  >
                    <CommandRow command={command} />
                  </button>
                ))}
              </div>
            );
          })}
        </div>
      </Popover>
    </div>
  );
}

/** Beside the hex if there is room, and otherwise above or below it, so that the token stays in sight if it can. */
function placeBeside({ renderer }: SeatState, hex: Hex, menu: HTMLElement): void {
  const [board, canvas] = [renderer.peek(), document.querySelector("canvas.map")?.getBoundingClientRect()];
  if (!board || !canvas) return;
  const point = board.pointOf(hex);
  const [x, y, gap] = [point.x + canvas.x, point.y + canvas.y, board.hexSize / 2 + MARGIN];
  const [roomRight, roomBelow] = [innerWidth - x - gap - MARGIN, innerHeight - y - gap - MARGIN];
  const roomLeft = x - gap - MARGIN;
  const width = menu.offsetWidth;
  const isBeside = Math.max(roomLeft, roomRight) >= width;
  const height = menu.offsetHeight;
  const [left, top] = isBeside
    ? [roomRight >= width ? x + gap : x - gap - width, y - gap]
    : [x - width / 2, roomBelow >= height ? y + gap : y - gap - height];
  menu.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - width - MARGIN))}px`;
  menu.style.top = `${Math.max(MARGIN, Math.min(top, innerHeight - height - MARGIN))}px`;
}
