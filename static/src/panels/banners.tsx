import { Flag, Hourglass, Pause, Play, RotateCcw, Trophy, WifiOff, X } from "lucide";
import { useState } from "preact/hooks";
import type { View } from "../net/generated";
import { postAndNavigate } from "../net/requests";
import { AT_NO_COST } from "../state/aiming";
import { useSeatState } from "../table/seat-state";
import { counted, titled } from "../ui/format";
import { IconButton, SvgIcon } from "../ui/icon";
import { resultOf, Scores } from "../ui/mission";
import { EncounterBanner, SideSummary } from "./encounter";
import { AutopilotBanner } from "./gm/autopilot";
import { GroupBanners, PassButtons } from "./gm/groups";

/** What everyone should know at a glance: the connection, whose turn it is, and how the fight ended. */
export function Banners({ view }: { view: View }) {
  const decided = view.turn.phase === "running" && view.gm?.decided;
  return (
    <div class="banners" role="status">
      <ConnectionBanner />
      <EncounterBanner />
      {view.turn.phase === "ended" ? <Outcome view={view} /> : <TurnBanner view={view} />}
      {view.gm && view.turn.phase === "running" && <AutopilotBanner autopilot={view.gm.piloting} />}
      {view.gm && <GroupBanners groups={view.gm.groups} />}
      {decided && <Decided key={decided} text={decided} />}
    </div>
  );
}

export function ConnectionBanner() {
  const { connection } = useSeatState().table;
  if (connection.status.value !== "reconnecting") return null;
  const waiting = connection.unsent.value;
  return (
    <p class="banner tone-warn">
      <SvgIcon icon={WifiOff} />
      Reconnecting…{waiting > 0 && ` ${counted(waiting, "command")} will be sent.`}
    </p>
  );
}

function TurnBanner({ view: { turn, zones } }: { view: View }) {
  const { table } = useSeatState();
  const [active, awaited] = [table.active.value, table.awaited.value];
  if (turn.paused) {
    return (
      <p class="banner tone-warn">
        <SvgIcon icon={Pause} />
        The GM has paused the fight
        {table.isGm && (
          <button type="button" class="small" onClick={() => void table.send({ do: "pause", paused: false })}>
            Resume
          </button>
        )}
      </p>
    );
  }
  const ours = table.units.value.filter((unit) => unit.side === table.boot.side);
  if (table.boot.role === "player" && !turn.free && ours.length && ours.every((unit) => unit.defeated)) {
    return (
      <p class="banner tone-danger">
        <SvgIcon icon="skull" />
        Your whole side is down. The GM decides what happens next.
      </p>
    );
  }
  if (awaited === "turn" || awaited === "choice") {
    return (
      <p class="banner yours">
        <SvgIcon icon={Play} />
        <span class="clipped">Your turn: {active?.name ?? "choose who acts"}</span>
        {table.isGm && <PassButtons turn={turn} />}
      </p>
    );
  }
  if (turn.phase === "setup" ? table.isGm : turn.free || awaited) return null;
  const deploys = zones.some((zone) => zone.kind === "deployment" && zone.side === table.boot.side);
  const text = active
    ? `${active.name} is acting`
    : turn.choosing
      ? `${titled(turn.choosing)}: choosing who acts`
      : deploys
        ? "Place your units in the deployment zone"
        : "Waiting for the GM";
  return (
    <p class="banner tone-neutral">
      <SvgIcon icon={Hourglass} />
      <span class={active ? "clipped" : undefined}>{text}</span>
    </p>
  );
}

function Outcome({ view }: { view: View }) {
  const { winner } = view.turn;
  const { role, side, again } = useSeatState().table.boot;
  const [dismissed, setDismissed] = useState(false);
  const hasLost = role === "player" && winner !== null && winner !== side;
  const playAgain = again && (
    <button type="button" class="primary" onClick={() => postAndNavigate(again.path, again)}>
      <SvgIcon icon={RotateCcw} />
      Play again
    </button>
  );
  if (dismissed) return playAgain && <div class="panel">{playAgain}</div>;
  return (
    <div class={hasLost ? "banner outcome tone-danger" : "banner outcome tone-accent"}>
      <SvgIcon icon={winner && !hasLost ? Trophy : Flag} />
      <div>
        <h2>The fight is over</h2>
        {hasLost && <p>Your side has lost.</p>}
        <p>{resultOf(view)}</p>
        <p class="note">Everyone may now move and act freely.</p>
      </div>
      <IconButton icon={X} label="Dismiss" onClick={() => setDismissed(true)} />
      {view.mission && <Scores scores={view.mission.scores} />}
      <SideSummary view={view} />
      {playAgain}
    </div>
  );
}

function Decided({ text }: { text: string }) {
  const { table } = useSeatState();
  const [dismissed, setDismissed] = useState(false);
  if (dismissed) return null;
  return (
    <div class="banner outcome tone-accent">
      <SvgIcon icon={Flag} />
      <p>{text}</p>
      <button type="button" class="primary" onClick={() => void table.send({ do: "end_combat" })}>
        End the fight
      </button>
      <button type="button" onClick={() => setDismissed(true)}>
        Play on
      </button>
    </div>
  );
}

export function Refusal() {
  const { table, aiming } = useSeatState();
  const last = aiming.refusedOffer.value;
  const refusal = table.refusal.value;
  if (refusal === null) return null;
  return (
    <div class="banner refusal tone-danger" role="alert">
      <SvgIcon icon="alert" />
      <p>{refusal}</p>
      {last?.offer.free_by_hand && last.offer.refused === refusal && (
        <button
          type="button"
          class="small"
          onClick={() => aiming.choose(last.offer, { ...last.options, [AT_NO_COST]: true })}
        >
          Attack at no cost
        </button>
      )}
      <IconButton icon={X} label="Dismiss" onClick={() => table.refuse(null)} />
    </div>
  );
}

export function DeadLink() {
  if (useSeatState().table.boot.is_signed_in) {
    return (
      <main class="page-message" aria-busy="true">
        <h1>Checking your sign-in…</h1>
      </main>
    );
  }
  return (
    <main class="page-message">
      <h1>This link no longer opens the table</h1>
      <p>It was replaced, it ran out, or its campaign was deleted. Ask your GM.</p>
    </main>
  );
}
