import { Eye, History, House, IdCard, Info, Keyboard, Menu, Moon, ScrollText, Sun, Tv, Users } from "lucide";
import type { View } from "../net/generated";
import { useSeatState } from "../table/seat-state";
import { EffectSettings } from "../ui/effect-settings";
import { duration, roundName, titled } from "../ui/format";
import { IconButton, SvgIcon } from "../ui/icon";
import { lightTheme } from "../ui/preferences";
import { SearchButton } from "./command-lists";
import { EncounterMenu } from "./encounter";
import { HandoutButton } from "./handouts";
import { Popover } from "./popover";
import { TrackerButton } from "./tracker";
import { TurnStrip } from "./turn-strip";

export function TopBar({ view }: { view: View }) {
  const { layout, table } = useSeatState();
  const popup = layout.popup.value;
  const here = table.people.value.filter((person) => person.connected).length;
  const watching = table.watching.value;
  return (
    <header class="top">
      <div class="heading">
        <h1 title={`${view.name} (${view.game})`}>{view.name}</h1>
        <b>{roundName(view.turn)}</b>
      </div>
      <TurnStrip turn={view.turn} />
      <div class="top-buttons">
        {table.boot.delay > 0 && !layout.phone.value && (
          <span class="badge tone-info">{duration(table.boot.delay)} behind</span>
        )}
        {view.mission && <TrackerButton mission={view.mission} />}
        <HandoutButton />
        <SearchButton />
        {!layout.phone.value && (
          <>
            <button
              type="button"
              class="quiet"
              hidden={!table.people.value.length && table.boot.role === "spectator"}
              aria-expanded={popup === "people"}
              onClick={() => layout.togglePopup("people")}
            >
              <SvgIcon icon={Users} />
              <span class="visually-hidden">Who is here:</span>
              {here}
              {watching ? (
                <>
                  <SvgIcon icon={Eye} />
                  <span class="visually-hidden">and watching:</span>
                  {watching}
                </>
              ) : null}
            </button>
            <IconButton
              icon={IdCard}
              label="Unit card"
              pressed={layout.isOpen("unit")}
              onClick={() => layout.toggle("unit")}
            />
            <IconButton
              icon={ScrollText}
              label="Log and chat"
              pressed={layout.isOpen("log")}
              onClick={() => layout.toggle("log")}
            />
          </>
        )}
        <IconButton
          icon={Menu}
          label="Menu"
          expanded={popup === "menu"}
          onClick={() => layout.togglePopup("menu")}
        />
      </div>
      {popup === "people" && (
        <Popover classes="dropdown" label="Who is here">
          <People />
        </Popover>
      )}
      {popup === "menu" && (
        <Popover classes="dropdown" label="Menu">
          {layout.phone.value && <People />}
          <MenuItems />
        </Popover>
      )}
    </header>
  );
}

function People() {
  const { table } = useSeatState();
  const watching = table.watching.value;
  return (
    <ul class="people">
      {table.people.value.map(({ seat, name, role, connected }) => (
        <li key={seat}>
          <span class={connected ? "dot on" : "dot"} />
          <b>{name}</b>
          <span class="faint">
            {[
              role === "gm" ? name !== "GM" && "GM" : titled(role),
              seat === table.boot.seat && "you",
              !connected && "away",
            ]
              .filter(Boolean)
              .join(", ")}
          </span>
        </li>
      ))}
      {table.boot.delay > 0 && <li class="faint">{duration(table.boot.delay)} behind the table</li>}
      {watching !== null && (
        <li>
          <SvgIcon icon={Eye} />
          {watching} watching
        </li>
      )}
    </ul>
  );
}

function MenuItems() {
  const { layout, table } = useSeatState();
  return (
    <div class="menu">
      <button type="button" class="quiet" onClick={() => (lightTheme.value = !lightTheme.value)}>
        <SvgIcon icon={lightTheme.value ? Moon : Sun} />
        {lightTheme.value ? "Dark theme" : "Light theme"}
      </button>
      <EffectSettings hasTurns={table.boot.role !== "spectator"} />
      <button type="button" class="quiet" onClick={() => layout.togglePopup("help")}>
        <SvgIcon icon={Keyboard} />
        Help and keys
      </button>
      {table.boot.replay && (
        <a class="button quiet" href={table.boot.replay}>
          <SvgIcon icon={History} />
          Replay and recap
        </a>
      )}
      {table.boot.link.startsWith("/watch/") && (
        <a class="button quiet" href={`${table.boot.link}broadcast/`}>
          <SvgIcon icon={Tv} />
          Broadcast layout
        </a>
      )}
      <EncounterMenu />
      {table.boot.home && (
        <a class="button quiet" href={table.boot.home}>
          <SvgIcon icon={House} />
          Campaign
        </a>
      )}
      <a class="button quiet" href={table.boot.about} target="_blank" rel="noopener">
        <SvgIcon icon={Info} />
        About Hexfront
      </a>
    </div>
  );
}
