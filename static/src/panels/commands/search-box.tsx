import { MessageSquare, Search, X } from "lucide";
import { useLayoutEffect, useRef } from "preact/hooks";
import { stateText } from "../../board/looks";
import type { UnitView } from "../../net/generated";
import { type SeatState, useSeatState } from "../../table/seat-state";
import { focusChat } from "../../table/tool-keys";
import { useActiveOption } from "../../ui/active-option";
import { titled } from "../../ui/format";
import { IconButton, SvgIcon } from "../../ui/icon";
import { type Aims, useAims } from "./aims";
import { type ListedCommand, matching, wordsOf } from "./command";
import { CommandRow, runListed } from "./row";
import { gmToolCommands, mapCommands, pageCommands, turnCommands } from "./table-commands";
import {
  aimedCommands,
  attacksFirst,
  handCommands,
  offerCommand,
  showUnits,
  singleCommands,
} from "./unit-commands";

const MOST_FOUND = 60;
// The commands of only this many of the units that are named are listed.
const MOST_NAMED = 6;
// Before anything is typed, only this many units are listed.
const MOST_UNTYPED = 20;
const ROLL = /^\/?((?:gm)?r(?:oll)?\s+\d*d[\d%].*)/i;
const WHISPER = /^\/?(w(?:hisper)?\s.*)/i;

function unitCommand(state: SeatState, unit: UnitView): ListedCommand {
  const machine = state.table.unit(unit.aboard);
  const { secret_name = "", group = "", hidden = false } = unit.secrets ?? {};
  const facts = [
    machine ? `Aboard ${machine.name}` : titled(unit.side),
    hidden && "hidden",
    stateText(unit.look),
  ];
  return {
    label: unit.name,
    icon: unit,
    group: "Units",
    note: facts.filter(Boolean).join(", "),
    also: `${unit.side} ${unit.card.subtitle} ${secret_name} ${group}`,
    run: () => {
      showUnits(state, [unit]);
      state.renderer.value?.reveal((machine ?? unit).at);
    },
  };
}

/** The key that opens this box is also how chat commands begin, so one that is typed here is passed on. */
function chatCommands(state: SeatState, query: string): ListedCommand[] {
  const [roll, whisper] = [ROLL.exec(query)?.[1], WHISPER.exec(query)?.[1]];
  if (!(roll || whisper) || state.table.boot.role === "spectator") return [];
  const text = `/${roll ?? whisper}`;
  const run = () => {
    if (roll) return void state.table.send({ do: "say", text });
    state.message.value = text;
    focusChat(state);
  };
  return [
    { label: text, icon: MessageSquare, group: "Chat", note: roll ? "Roll it" : "Go on in the chat", run },
  ];
}

/** The units whose names have any of the typed words, those with the most first. */
function namedIn({ table }: SeatState, query: string): UnitView[] {
  const typed = wordsOf(query);
  const counted = [...table.units.value, ...table.pilots.value].map((unit) => {
    const own = wordsOf(unit.name);
    return { unit, count: typed.filter((word) => own.some((each) => each.startsWith(word))).length };
  });
  return counted
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count)
    .slice(0, MOST_NAMED)
    .map(({ unit }) => unit);
}

function found(state: SeatState, query: string, named: UnitView[], aims: Aims): ListedCommand[] {
  const { table, aiming, selection } = state;
  const units = [...table.units.value, ...table.pilots.value].map((unit) => unitCommand(state, unit));
  const offers = attacksFirst(aiming.offers.value).map((offer) => offerCommand(state, offer));
  const general = [
    ...turnCommands(state),
    ...mapCommands(state, null),
    ...gmToolCommands(state),
    ...pageCommands(state),
  ];
  if (!query.trim())
    return [...offers.filter(({ refused }) => !refused), ...units.slice(0, MOST_UNTYPED), ...general];

  // "hide raider" and "rifle raider" find what the token's menu has. Without a name, they are about the selection.
  const about = (name: string, commands: ListedCommand[]) =>
    commands.map((each) => ({ ...each, label: `${each.label.replace("…", "")}: ${name}` }));
  const several = selection.units.value;
  const ofUnits = [...new Set([selection.shown.value ?? [], named].flat())].flatMap((unit) =>
    about(unit.name, [
      ...(named.includes(unit) ? aimedCommands(state, unit, aims) : []),
      ...singleCommands(state, unit).filter(({ label }) => !["End turn", "Select"].includes(label)),
      ...handCommands(state, [unit]),
    ]),
  );
  const ofSeveral = several.length > 1 ? about(`${several.length} units`, handCommands(state, several)) : [];
  const all = [...offers, ...units, ...general, ...ofSeveral, ...ofUnits];
  return [...chatCommands(state, query), ...matching(all, query).slice(0, MOST_FOUND)];
}

export function SearchBox() {
  const state = useSeatState();
  const { search, layout } = state;
  const query = search.value;
  const dialog = useRef<HTMLDialogElement>(null);
  const named = namedIn(state, query);
  const commands = found(state, query, named, useAims(state, named[0] ?? null) ?? new Map());
  const active = useActiveOption("found", commands.length, query);
  useLayoutEffect(() => dialog.current?.showModal(), []);

  const close = () => {
    dialog.current?.close();
    if (layout.popup.value === "search") layout.popup.value = null;
  };
  const run = (command: ListedCommand | undefined) => {
    if (!command) return;
    close();
    runListed(state, command);
  };
  const press = (event: KeyboardEvent) => {
    if (event.isComposing) return;
    if (event.key === "Enter") run(commands[active.index]);
    else if (event.key === "Escape" || (event.key === "k" && (event.ctrlKey || event.metaKey))) close();
    else if (!active.press(event)) return;
    event.preventDefault();
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the click is on the backdrop, and Escape does the same.
    <dialog
      ref={dialog}
      class="panel search"
      aria-label="Search"
      onClose={close}
      onClick={({ target }) => target === dialog.current && close()}
    >
      <div class="search-head">
        <SvgIcon icon={Search} />
        <input
          type="text"
          role="combobox"
          aria-label="Search actions and units"
          aria-controls="found"
          aria-expanded={commands.length > 0}
          aria-activedescendant={active.id}
          placeholder="Search actions and units"
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          maxLength={2000}
          value={query}
          onInput={(event) => (search.value = event.currentTarget.value)}
          onKeyDown={press}
        />
        <IconButton icon={X} label="Close" onClick={close} />
      </div>
      <div id="found" class="options" role="listbox" aria-label="Results" hidden={!commands.length}>
        {commands.map((command, index) => (
          <button
            key={index}
            id={`found-${index}`}
            type="button"
            role="option"
            class="quiet command"
            tabIndex={-1}
            aria-selected={index === active.index}
            aria-disabled={!!command.refused}
            onClick={() => run(command)}
          >
            <CommandRow command={command} />
            <span class="note clipped command-group">{command.group}</span>
          </button>
        ))}
      </div>
      <p class={commands.length ? "visually-hidden" : "panel-head note"} role="status">
        {commands.length ? `${commands.length} found.` : `No action or unit matches "${query.trim()}".`}
      </p>
    </dialog>
  );
}
