// A mission as its audience reads it: at the table, in a replay and on a broadcast.
import { Circle, CircleCheck, CircleX, type IconNode } from "lucide";
import type { ComponentChildren } from "preact";
import { zoneStanding } from "../board/missions";
import type { MissionView, ObjectiveView, Tone, View } from "../net/generated";
import { titled } from "./format";
import { SvgIcon } from "./icon";
import { sideStyle } from "./readouts";

const STATUSES: Record<ObjectiveView["status"], [name: string, icon: IconNode, tone: Tone]> = {
  open: ["Open", Circle, "neutral"],
  met: ["Met", CircleCheck, "good"],
  failed: ["Failed", CircleX, "danger"],
};

export function missionName({ name }: MissionView): string {
  return name || "Mission";
}

/** Who won a fight that is over, and how. */
export function resultOf({ turn, mission }: View): string {
  return mission?.result ?? (turn.winner ? `Victory: ${titled(turn.winner)}.` : "");
}

export function Scores({ scores }: { scores: MissionView["scores"] }) {
  const sides = Object.entries(scores);
  if (!sides.length) return null;
  return (
    <dl class="mission-scores">
      {sides.map(([side, points]) => (
        <div key={side} style={sideStyle(side)}>
          <dt class="name clipped">{titled(side)}</dt>
          <dd>{points}</dd>
        </div>
      ))}
    </dl>
  );
}

interface ObjectivesProps {
  mission: MissionView;
  /** Whether to say what each is worth. */
  explained?: boolean;
  /** What else goes under an objective. */
  extra?(objective: ObjectiveView): ComponentChildren;
}

export function Objectives({ mission, explained, extra }: ObjectivesProps) {
  return (
    <ul class="objectives">
      {mission.objectives.map((objective) => {
        const { id, title, side, status, progress, worth, zones, secret, ruled } = objective;
        const [name, icon, tone] = STATUSES[status];
        const notes = [side && side !== "players" && `For the ${side}.`, progress, explained && worth];
        return (
          <li key={id} class={`tone-${tone}`}>
            <SvgIcon icon={icon} />
            <div class="grow">
              <p>
                {title} <span class={status === "open" ? "visually-hidden" : "badge"}>{name}</span>{" "}
                {secret && <span class="badge tone-info">Secret</span>}{" "}
                {ruled && <span class="note">by the GM's ruling</span>}
              </p>
              <p class="note">{notes.filter(Boolean).join(" ")}</p>
              <ul class="zone-standings">
                {zones.map((zone) => (
                  <li key={zone.id} style={zone.holder ? sideStyle(zone.holder) : undefined}>
                    <b class={zone.holder ? "name" : undefined}>{zone.label || "Zone"}</b>{" "}
                    {zoneStanding(zone)}
                  </li>
                ))}
              </ul>
              {extra?.(objective)}
            </div>
          </li>
        );
      })}
    </ul>
  );
}

/** All of a mission that cannot be changed from the page. */
export function MissionSummary({ mission }: { mission: MissionView }) {
  return (
    <section class="mission-summary" aria-label="Mission">
      <div class="row">
        <h2 class="grow">{missionName(mission)}</h2>
        <Scores scores={mission.scores} />
      </div>
      {mission.result && <p class="mission-result">{mission.result}</p>}
      <Objectives mission={mission} />
    </section>
  );
}
