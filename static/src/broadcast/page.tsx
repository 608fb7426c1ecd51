import { useRef } from "preact/hooks";
import { showAnnotations } from "../annotations/highlights";
import type { ReceivedAnnotations } from "../annotations/received";
import type { LogLine, UnitView, View } from "../net/generated";
import type { Table } from "../state/table";
import { EffectSettingsButton } from "../ui/effect-settings";
import { duration, roundName, titled } from "../ui/format";
import { Legend, lastingOverlays } from "../ui/legend";
import { Sentence } from "../ui/log-line";
import { MissionSummary, resultOf } from "../ui/mission";
import { Badges, Bar, healthTone, Portrait, sideStyle } from "../ui/readouts";
import { SpectatorBoard } from "./spectator-board";
import { TurnOrder } from "./turn-order";

const LINES = 4;

/** An `overlay` page is transparent, and has a map only if it asks for one. */
export type BroadcastLayout = "broadcast" | "overlay" | "overlay-map";

interface BroadcastProps {
  table: Table;
  received: ReceivedAnnotations;
  layout: BroadcastLayout;
}

export function Broadcast({ table, received, layout }: BroadcastProps) {
  const [view, status] = [table.view.value, table.connection.status.value];
  if (view && !table.boot.is_lobby && status !== "forbidden") {
    return <LiveBroadcast table={table} received={received} view={view} layout={layout} />;
  }
  const { is_lobby, delay } = table.boot;
  const waiting = delay ? `This link runs ${duration(delay)} behind the table.` : "Joining the table…";
  return (
    <main class={layout === "broadcast" ? "page-message" : "visually-hidden"}>
      <h1>{status === "forbidden" ? "This link no longer opens the table" : "Stand by"}</h1>
      {status !== "forbidden" && (
        <p class="faint">{is_lobby ? "The next fight will appear here." : waiting}</p>
      )}
    </main>
  );
}

function LiveBroadcast({ table, received, view, layout }: BroadcastProps & { view: View }) {
  const uncovered = useRef<HTMLDivElement>(null);
  const active = table.active.value;
  const lines = table.log.lines.value.filter(isWorthShowing).slice(-LINES);
  document.title = `${view.name} · Hexfront`;
  return (
    <main class="broadcast">
      {layout !== "overlay" && (
        <SpectatorBoard
          source={table}
          uncovered={uncovered}
          closeUps
          pings={received.ping}
          onRenderer={(renderer) => showAnnotations(table, received, renderer)}
        />
      )}
      <header class="panel scoreboard">
        <div class="heading">
          <h1>{view.name}</h1>
          <b>{roundName(view.turn)}</b>
        </div>
        <TurnOrder view={view} />
      </header>
      <div class="camera-area" ref={uncovered}>
        {view.mission && (
          <div class="panel mission-card">
            <MissionSummary mission={{ ...view.mission, result: null }} />
          </div>
        )}
        <Notice table={table} view={view} />
        {layout !== "overlay" && <Legend overlays={lastingOverlays(view)} />}
        {layout === "broadcast" && <EffectSettingsButton />}
      </div>
      {active && <Acting key={active.id} unit={active} />}
      <div class="latest-lines" role="log" aria-label="Log">
        {lines.map((line) => (
          <p key={line.id} class={`panel tone-${line.tone}`}>
            <Sentence line={line} />
          </p>
        ))}
      </div>
    </main>
  );
}

/** The turn order already shows whose turn it is, and initiative rolls are not worth a line. */
function isWorthShowing({ kind, speaker }: LogLine): boolean {
  return kind !== "turn" && kind !== "round" && (kind !== "roll" || speaker !== null);
}

function Notice({ table, view }: { table: Table; view: View }) {
  const { turn, prompt } = view;
  const text =
    table.connection.status.value === "reconnecting"
      ? "Reconnecting…"
      : turn.phase === "ended"
        ? `The fight is over. ${resultOf(view)}`
        : turn.paused
          ? "Paused"
          : (prompt?.text ?? (turn.choosing && `${titled(turn.choosing)}: choosing who acts`));
  return <div role="status">{text && <p class="banner tone-accent">{text}</p>}</div>;
}

function Acting({ unit }: { unit: UnitView }) {
  return (
    <section class="panel acting" style={sideStyle(unit.side)} aria-label="Now acting">
      <Portrait unit={unit} />
      <div class={`grow ${healthTone(unit.health)}`}>
        <h2 class="clipped">{unit.name}</h2>
        <p class="faint">{unit.card.subtitle || titled(unit.side)}</p>
        <Bar share={unit.health} />
        <Badges badges={unit.card.badges.map((badge) => ({ ...badge, hint: "" }))} />
      </div>
    </section>
  );
}
