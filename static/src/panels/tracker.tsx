import { BookOpen, ChevronDown, ChevronUp, Gavel, Target, X } from "lucide";
import { useEffect, useState } from "preact/hooks";
import type { MissionView, View } from "../net/generated";
import { readStored, writeStored } from "../net/storage";
import { useSeatState } from "../table/seat-state";
import { IconButton, SvgIcon } from "../ui/icon";
import { missionName, Objectives, Scores } from "../ui/mission";
import { onDemand } from "../ui/on-demand";

const Rulings = onDemand(async () => (await import("./mission/rulings")).Rulings);
const BRIEFINGS_REMEMBERED = 20;

/** The scores with this seat's own first, or else how many objectives are met. */
function shortStanding({ scores, objectives }: MissionView, side: string): string {
  const sides = Object.keys(scores).sort((a, b) => Number(b === side) - Number(a === side));
  if (sides.length)
    return sides
      .slice(0, 3)
      .map((each) => scores[each])
      .join("–");
  const own = objectives.filter((each) => (each.side ?? side) === side);
  return own.length ? `${own.filter(({ status }) => status === "met").length}/${own.length}` : "";
}

/** In the top bar, where it covers nothing. It opens the tracker. */
export function TrackerButton({ mission }: { mission: MissionView }) {
  const { layout, table } = useSeatState();
  return (
    <button
      type="button"
      class="quiet tracker-button"
      title="Briefing and objectives"
      aria-pressed={layout.isOpen("mission")}
      onClick={() => layout.toggle("mission")}
    >
      <SvgIcon icon={Target} />
      <span class="visually-hidden">Briefing and objectives: </span>
      <span class="clipped">{shortStanding(mission, table.boot.side ?? "players")}</span>
    </button>
  );
}

/** Whether this browser has yet to show a seat this briefing. Asking counts as showing it. */
function isNewBriefing(seat: string, briefing: string): boolean {
  const stored = readStored("localStorage", `briefed.${seat}`);
  const seen: unknown[] = Array.isArray(stored) ? stored : [];
  if (seen.includes(briefing)) return false;
  writeStored("localStorage", `briefed.${seat}`, [...seen, briefing].slice(-BRIEFINGS_REMEMBERED));
  return true;
}

/** The mission's scores and objectives, above the log. It opens once with the briefing, and then folds to their names. */
export function Tracker({ view, mission }: { view: View; mission: MissionView }) {
  const { layout, table, aiming } = useSeatState();
  const [showsBriefing, setShowsBriefing] = useState(false);
  const [isRuling, setIsRuling] = useState(false);
  const [isUnfolded, setIsUnfolded] = useState(false);
  // The briefing has been read once this seat acts, or a later round begins.
  useEffect(() => setShowsBriefing(false), [Math.max(1, view.turn.round), aiming.lastDone.value]);
  const isOpening = view.turn.phase === "running" && view.turn.round <= 1 && mission.briefing !== "";
  // A briefing that the GM only rewords does not open again.
  const briefing = JSON.stringify([view.name, mission.name, mission.briefing !== ""]);
  useEffect(() => {
    const { role, seat, viewpoint } = table.boot;
    // A GM is shown it to read out as the fight opens, and their panels stay as they are.
    const isDue = role === "player" ? view.turn.phase !== "ended" : isOpening && role === "gm";
    if (!isDue || viewpoint || !isNewBriefing(seat, briefing)) return;
    setShowsBriefing(true);
    if (role === "player") layout.open("mission");
  }, [briefing, isOpening]);
  if (!layout.isOpen("mission")) return null;
  const isTall = showsBriefing || isRuling;
  const folds = !isTall && !layout.phone.value;
  const finishReading = () => {
    setShowsBriefing(false);
    layout.clear();
  };
  return (
    <section
      class={`panel tracker${isTall ? " tall" : folds && !isUnfolded ? " folded" : ""}`}
      aria-label="Objectives"
    >
      <div class="panel-head">
        <h2 class="grow">{missionName(mission)}</h2>
        {folds && (
          <IconButton
            icon={isUnfolded ? ChevronUp : ChevronDown}
            label="Progress of the objectives"
            expanded={isUnfolded}
            onClick={() => setIsUnfolded(!isUnfolded)}
          />
        )}
        {view.gm && (
          <IconButton
            icon={Gavel}
            label="Override the mission"
            pressed={isRuling}
            onClick={() => setIsRuling(!isRuling)}
          />
        )}
        <IconButton
          icon={BookOpen}
          label="Briefing"
          pressed={showsBriefing}
          onClick={() => setShowsBriefing(!showsBriefing)}
        />
        <IconButton icon={X} label="Close the objectives" onClick={() => layout.toggle("mission")} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls. */}
      <div class="panel-body" tabIndex={0}>
        {mission.result && <p class="mission-result">{mission.result}</p>}
        {showsBriefing && <Briefing view={view} mission={mission} onRead={finishReading} />}
        {isRuling ? (
          <Rulings view={view} mission={mission} />
        ) : (
          <>
            <Scores scores={mission.scores} />
            <Objectives mission={mission} explained={showsBriefing} />
          </>
        )}
        {mission.left.length > 0 && <p class="note">Off the map: {mission.left.join(", ")}</p>}
      </div>
    </section>
  );
}

function Briefing({ view: { turn }, mission, onRead }: { view: View; mission: MissionView; onRead(): void }) {
  return (
    <div class="briefing">
      <div class="row">
        <h3 class="grow">Briefing</h3>
        <button type="button" class="small" onClick={onRead}>
          Got it
        </button>
      </div>
      {mission.briefing && <p class="prose">{mission.briefing}</p>}
      <p class="note">
        {turn.round_limit ? `The mission ends with round ${turn.round_limit}.` : "There is no round limit."}
      </p>
    </div>
  );
}
