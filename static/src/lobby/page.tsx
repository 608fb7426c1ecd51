import { Copy, History, House, SunMoon, Swords, UserPlus } from "lucide";
import { useRef, useState } from "preact/hooks";
import type { LogLine, Party } from "../net/generated";
import { ConnectionBanner, DeadLink, Refusal } from "../panels/banners";
import { EncounterBanner } from "../panels/encounter";
import { Handouts } from "../panels/handouts";
import { LogPanel } from "../panels/log";
import { useParty } from "../table/party";
import { useSeatState } from "../table/seat-state";
import { copyFrom } from "../ui/clipboard";
import { IconButton, SvgIcon } from "../ui/icon";
import { lightTheme } from "../ui/preferences";
import { PartySheets } from "./party";

// Every edit of the roster reaches the lobby as a GM's command, so those log lines are not shown.
const isWorthShowing = (line: LogLine) => line.kind !== "gm";

export function Lobby() {
  const { table } = useSeatState();
  const party = useParty();
  if (table.connection.status.value === "forbidden") return <DeadLink />;
  if (!party || !table.view.value) {
    return (
      <main class="page-message" aria-busy="true">
        <h1>Hexfront</h1>
        <p>Joining the lobby…</p>
      </main>
    );
  }
  document.title = `${party.campaign} · Hexfront`;
  const shown = party.handouts.filter((handout) => handout.shown);
  const notShown = party.handouts.filter((handout) => !handout.shown);
  return (
    <div class="lobby">
      <Header party={party} />
      <main>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls. */}
        <section class="lobby-body" aria-label="Lobby" tabIndex={0}>
          <div class="banners" role="status">
            <ConnectionBanner />
            <EncounterBanner />
          </div>
          <Welcome party={party} />
          {shown.length > 0 && <Handouts handouts={shown} />}
          <PartySheets party={party} />
          {notShown.length > 0 && <Handouts handouts={notShown} />}
        </section>
        <div class="alerts">
          <Refusal />
        </div>
        <LogPanel pinned shows={isWorthShowing} />
      </main>
    </div>
  );
}

function Header({ party }: { party: Party }) {
  const { home, replay } = useSeatState().table.boot;
  return (
    <header class="site-header">
      <a class="brand" href="/">
        <img src="/static/public/favicon.svg" alt="Hexfront" width="28" height="28" />
      </a>
      <h1 class="place">{party.campaign}</h1>
      <span class="grow" />
      {replay && (
        <a class="button quiet icon" href={replay} aria-label="Replays" title="Replays">
          <SvgIcon icon={History} />
        </a>
      )}
      {home && (
        <a class="button" href={home}>
          <SvgIcon icon={House} />
          Campaign
        </a>
      )}
      <IconButton
        icon={SunMoon}
        label="Light theme"
        pressed={lightTheme.value}
        onClick={() => (lightTheme.value = !lightTheme.value)}
      />
    </header>
  );
}

function Welcome({ party }: { party: Party }) {
  const { boot, people } = useSeatState().table;
  return (
    <section class="welcome" aria-label="Who is here">
      <div class="row">
        <div class="grow">
          <h2>Between fights</h2>
          <p class="faint">
            {boot.home
              ? "Everyone's page follows when you put an encounter on the table."
              : "This page follows the GM to the next fight."}
          </p>
        </div>
        {boot.home && (
          <a class="button primary" href={`${boot.home}encounters/`}>
            <SvgIcon icon={Swords} />
            Encounters
          </a>
        )}
      </div>
      <ul class="lobby-people">
        {people.value.map(({ seat, name, role, connected }) => (
          <li key={seat}>
            <span class={connected ? "dot on" : "dot"} />
            {name}
            <span class="note">
              {[role === "gm" && name !== "GM" && "GM", seat === boot.seat && "you", !connected && "away"]
                .filter(Boolean)
                .join(", ")}
            </span>
          </li>
        ))}
      </ul>
      {party.invite && <Link summary="Invite a player" label="Invite link" address={party.invite} />}
      {party.own && (
        <Link summary="Your own link, for another device" label="Personal link" address={party.own} />
      )}
    </section>
  );
}

function Link({ summary, label, address }: { summary: string; label: string; address: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [word, setWord] = useState("Copy");
  const copy = async () => setWord(field.current && (await copyFrom(field.current)) ? "Copied" : "Selected");
  return (
    <details class="fold">
      <summary>
        <SvgIcon icon={UserPlus} />
        {summary}
      </summary>
      <div class="row">
        <input ref={field} class="grow" type="text" readOnly aria-label={label} value={address} />
        <button type="button" onClick={() => void copy()}>
          <SvgIcon icon={Copy} />
          <span aria-live="polite">{word}</span>
        </button>
      </div>
    </details>
  );
}
