// The parts of the table page that concern the encounter and its campaign.
import { ArrowLeft, ClipboardList, DoorOpen, Eye, EyeOff } from "lucide";
import { useEffect } from "preact/hooks";
import type { EncounterInfo, View } from "../net/generated";
import { postAndNavigate } from "../net/requests";
import { type SeatState, useSeatState } from "../table/seat-state";
import { titled } from "../ui/format";
import { SvgIcon } from "../ui/icon";
import { sideStyle } from "../ui/readouts";
import { problemOf, sentenceOf } from "./mission/problems";

export const VIEWPOINTS = ["players", "spectators"];

/** Whether the mission is stored and can be played. If not, the GM stays here, and is shown the cause and the tool. */
async function checkMission({ table, toolbox, layout }: SeatState, toStart: boolean): Promise<boolean> {
  await toolbox.mission.save();
  const [unsaved, gm] = [toolbox.mission.refusal.value, table.view.value?.gm];
  const ofEvents = (gm?.events ?? []).flatMap(({ problems }, index) =>
    problems.map((cause) => `Event ${index + 1}: ${cause}`),
  );
  const problem = unsaved ?? (toStart ? [...(gm?.mission?.problems ?? []), ...ofEvents][0] : undefined);
  if (problem === undefined) return true;
  const verdict = unsaved ? "The mission is not saved yet." : "The mission cannot be played.";
  table.refuse(`${verdict} ${sentenceOf(problemOf(problem))}`);
  toolbox.select("mission");
  layout.open("tools");
  return false;
}

/** An encounter that is being prepared is first copied to the table, and the copy is started. */
export async function startFight(state: SeatState): Promise<void> {
  if (!(await checkMission(state, true))) return;
  const { table } = state;
  const { encounter } = table.boot;
  if (encounter?.status === "draft") postAndNavigate(`${encounter.page}table/`, encounter, { start: "yes" });
  else void table.send({ do: "start_combat" });
}

/** Warns the GM when this page shows another audience's view, or an encounter that is not on the table. */
export function EncounterBanner() {
  const { encounter, viewpoint } = useSeatState().table.boot;
  if (viewpoint) {
    return (
      <div class="banner encounter-banner tone-warn">
        <SvgIcon icon={Eye} />
        <p>This is all that the {viewpoint} get.</p>
        <a class="button small" href={location.pathname}>
          <SvgIcon icon={ArrowLeft} />
          Back to your view
        </a>
      </div>
    );
  }
  return encounter?.status === "draft" || encounter?.status === "off_table" ? (
    <OffTableBanner encounter={encounter} />
  ) : null;
}

function OffTableBanner({ encounter }: { encounter: EncounterInfo }) {
  const state = useSeatState();
  const { table, toolbox, layout } = state;
  const isDraft = encounter.status === "draft";
  const putOnTable = async () => {
    if (await checkMission(state, false)) postAndNavigate(`${encounter.page}table/`, encounter);
  };
  useEffect(() => {
    for (const panel of ["log", "mission"] as const)
      if (isDraft && layout.isOpen(panel)) layout.toggle(panel);
    if (!isDraft || table.units.value.some((unit) => unit.side !== "players")) return;
    toolbox.select("add");
    layout.open("tools");
  }, [isDraft, table, toolbox, layout]);
  return (
    <div class="banner encounter-banner tone-info">
      <SvgIcon icon={EyeOff} />
      <p>{layout.phone.value ? "Unseen" : "Players cannot see this"}</p>
      <a class="button small" href={`${table.boot.home}encounters/`} title="Everything is saved as you go">
        Done
      </a>
      {isDraft && (
        <a class="button small" href={`${encounter.page}test/`} title="Have the autopilot play it many times">
          {layout.phone.value ? "Test" : "Test this encounter"}
        </a>
      )}
      <button
        type="button"
        class="small"
        title="Everyone comes here. Before the fight starts, players can deploy."
        onClick={putOnTable}
      >
        Put on the table
      </button>
    </div>
  );
}

export function EncounterMenu() {
  const { encounter, home } = useSeatState().table.boot;
  if (!encounter) return null;
  return (
    <>
      {VIEWPOINTS.map((viewpoint) => (
        <a key={viewpoint} class="button quiet" href={`?as=${viewpoint}`}>
          <SvgIcon icon={Eye} />
          View as {viewpoint}
        </a>
      ))}
      {encounter.status === "current" && (
        <button type="button" class="quiet" onClick={() => postAndNavigate(`${home}lobby/`, encounter)}>
          <SvgIcon icon={DoorOpen} />
          Take everyone to the lobby
        </button>
      )}
    </>
  );
}

/** Who is left on each side, as far as this seat knows. */
export function SideSummary({ view }: { view: View }) {
  const { encounter, replay } = useSeatState().table.boot;
  const led = view.mission?.followers ?? [];
  const units = Object.values(view.units).filter((unit) => !unit.secrets?.hidden && !led.includes(unit.id));
  return (
    <div class="side-summary">
      <dl>
        {[...new Set(units.map((unit) => unit.side))].map((side) => {
          const own = units.filter((unit) => unit.side === side);
          const down = own.filter((unit) => unit.defeated).length;
          const hurt = own.filter((unit) => !unit.defeated && unit.health < 1).length;
          const counts = { unhurt: own.length - down - hurt, hurt, down };
          return (
            <div key={side}>
              <dt class="name" style={sideStyle(side)}>
                {titled(side)}
              </dt>
              <dd>
                {Object.entries(counts)
                  .flatMap(([word, count]) => (count ? `${count} ${word}` : []))
                  .join(", ")}
              </dd>
            </div>
          );
        })}
      </dl>
      <div class="row">
        {" "}
        {replay && (
          <a class="button" href={`${replay}#recap`}>
            Recap
          </a>
        )}
        {encounter && (
          <>
            <a class="button" href={encounter.page}>
              Review the results…
            </a>
            <button
              type="button"
              class="primary"
              title="The party's wounds and what it has used go to the roster, and everyone goes to the lobby."
              onClick={() => postAndNavigate(`${encounter.page}carry/`, encounter, { table: "yes" })}
            >
              <SvgIcon icon={ClipboardList} />
              Carry back to the roster
            </button>
          </>
        )}
      </div>
    </div>
  );
}
