import { LandPlot, PenLine, Trash, UserPlus } from "lucide";
import { useState } from "preact/hooks";
import type { Command } from "../../state/table";
import { useSeatState } from "../../table/seat-state";
import { SvgIcon } from "../../ui/icon";
import type { SectionProps } from "./section";

const REMOVE: Command = { do: "set_mission", mission: null };

/** The ready-made missions. Picking one lays it out at once, and asks first if the GM's own work would go. */
export function Sitreps({ view, draft, forms, show }: SectionProps) {
  const { toolbox, renderer } = useSeatState();
  const [asked, setAsked] = useState<{ key: string; command: Command } | null>(null);
  const [mission, isSetup] = [draft.mission.value, view.turn.phase === "setup"];
  const replace = async (command: Command) => {
    setAsked(null);
    if (await draft.replace(command)) renderer.value?.fit();
  };
  const pick = (key: string, command: Command) =>
    mission && !draft.isUntouched ? setAsked({ key, command }) : void replace(command);
  const question = (key: string, verb: string) =>
    asked?.key === key && (
      <div class="warning tone-warn row" role="alert">
        <p class="grow">The present objectives and briefing will go.</p>
        <button type="button" class="small caution" onClick={() => void replace(asked.command)}>
          {verb}
        </button>
        <button type="button" class="small" onClick={() => setAsked(null)}>
          Keep them
        </button>
      </div>
    );
  return (
    <>
      <p class="note">
        {isSetup
          ? "Pick one, and its zones, deployment and clock are laid out on this map."
          : "A sitrep is laid out before the fight starts. You can still write objectives now."}
      </p>
      <div class="sitreps">
        {forms.sitreps.map(({ id, title, summary, rounds }) => (
          <div key={id}>
            <button
              type="button"
              aria-pressed={mission?.name === title}
              disabled={!isSetup}
              onClick={() => pick(id, { do: "lay_out_sitrep", sitrep: id })}
            >
              <b>{title}</b> <span class="note">{rounds} rounds</span> <span class="note">{summary}</span>
            </button>
            {question(id, "Replace")}
          </div>
        ))}
      </div>
      <div class="row even">
        {mission ? (
          <>
            <button type="button" onClick={() => toolbox.select("add")}>
              <SvgIcon icon={UserPlus} />
              Add enemies
            </button>
            <button type="button" onClick={() => toolbox.select("zones")}>
              <SvgIcon icon={LandPlot} />
              Adjust zones
            </button>
            <button
              type="button"
              class="danger"
              aria-label="Remove the mission"
              onClick={() => pick("", REMOVE)}
            >
              <SvgIcon icon={Trash} />
              Remove
            </button>
          </>
        ) : (
          <button type="button" onClick={() => show("Objectives")}>
            <SvgIcon icon={PenLine} />
            Write your own
          </button>
        )}
      </div>
      {question("", "Remove")}
    </>
  );
}
