import { X } from "lucide";
import type { FunctionComponent } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { GmView, View } from "../../net/generated";
import type { MissionDraft } from "../../state/mission-draft";
import { useSeatState } from "../../table/seat-state";
import { IconButton } from "../../ui/icon";
import { EventsSection } from "./events";
import { BriefingSection } from "./fields";
import { ObjectivesSection } from "./objectives";
import { type Problem, problemOf, sentenceOf } from "./problems";
import { ReservesSection } from "./reserves";
import type { SectionProps } from "./section";
import { Sitreps } from "./sitreps";

const SECTIONS: [title: string, body: FunctionComponent<SectionProps>][] = [
  ["Sitreps", Sitreps],
  ["Objectives", ObjectivesSection],
  ["Briefing", BriefingSection],
  ["Reserves", ReservesSection],
  ["Events", EventsSection],
];

/** The GM's Mission tool. Every section stays mounted, and so keeps what was typed. */
export function MissionTool({ view, gm }: { view: View; gm: GmView }) {
  const { table, toolbox } = useSeatState();
  const draft = toolbox.mission;
  const [open, show] = useState(draft.mission.value ? "Objectives" : "Sitreps");
  const [forms, refusal, status] = [draft.forms.value, draft.refusal.value, table.connection.status.value];
  useEffect(() => {
    if (forms || status !== "open") return;
    void table.connection.ask({ ask: "mission_forms" }).then((reply) => {
      if (reply?.reply === "mission_forms") draft.forms.value = reply;
    });
  }, [status]);
  // What a refused mission lacked may just have been added.
  useEffect(
    () => void draft.save(),
    [view.zones.length, view.items.length, table.units.value.length, view.turn.round_limit],
  );
  const problems = (refusal ? [refusal] : (gm.mission?.problems ?? [])).map(problemOf);
  // A field's change event comes when the typing ends. A click may have taken something out of a list.
  const save = ({ type, target }: Event) => {
    if (type === "change" || (target instanceof Element && target.closest("button"))) void draft.save();
  };
  return (
    <section class="panel wide mission-tool" aria-label="Mission">
      <div class="panel-head">
        <h2 class="grow clipped">
          {draft.mission.value?.name ? `Mission: ${draft.mission.value.name}` : "Mission"}
        </h2>
        <IconButton icon={X} label="Back to play" onClick={() => toolbox.select("play")} />
      </div>
      <nav class="segments" aria-label="Parts of the mission">
        {SECTIONS.map(([title]) => (
          <button key={title} type="button" aria-pressed={title === open} onClick={() => show(title)}>
            {title}
          </button>
        ))}
      </nav>
      {SECTIONS.map(([title, Body]) => (
        // biome-ignore lint/a11y: it only hears the events of the fields and buttons inside it.
        <div key={title} class="panel-body" hidden={title !== open} onChange={save} onClick={save}>
          {forms ? <Body {...{ view, gm, draft, forms, problems, show }} /> : <p class="note">Loading…</p>}
        </div>
      ))}
      <Problems draft={draft} problems={problems} />
    </section>
  );
}

function Problems({ draft, problems }: { draft: MissionDraft; problems: Problem[] }) {
  const isRefused = draft.refusal.value !== null;
  return (
    <div class="panel-foot saving" role="status" hidden={!problems.length}>
      <p class="error grow">
        <b>{isRefused ? "Not saved yet." : "It cannot start yet."}</b>{" "}
        {problems[0] && sentenceOf(problems[0])}
        {problems.length > 1 && ` (${problems.length - 1} more)`}
      </p>
      {isRefused && (
        <button type="button" onClick={() => draft.discard()}>
          Discard
        </button>
      )}
    </div>
  );
}
