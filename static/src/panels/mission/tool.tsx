import { X } from "lucide";
import type { FunctionComponent } from "preact";
import { useState } from "preact/hooks";
import type { GmView, View } from "../../net/generated";
import { useSeatState } from "../../table/seat-state";
import { IconButton } from "../../ui/icon";
import { ZoneTool } from "../gm/zones";

export interface SectionProps {
  view: View;
  gm: GmView;
}

const SECTIONS: [title: string, body: FunctionComponent<SectionProps>][] = [["Zones", ZoneTool]];

/** The GM's Mission tool. Every section stays mounted, and so keeps what was typed. */
export function MissionTool({ view, gm }: SectionProps) {
  const { toolbox } = useSeatState();
  const [open, setOpen] = useState(0);
  return (
    <section class="panel wide mission-tool" aria-label="Mission">
      <div class="panel-head">
        <h2 class="grow">Mission</h2>
        <IconButton icon={X} label="Back to play" onClick={() => toolbox.select("play")} />
      </div>
      <nav class="segments" aria-label="Parts of the mission">
        {SECTIONS.map(([title], index) => (
          <button key={title} type="button" aria-pressed={index === open} onClick={() => setOpen(index)}>
            {title}
          </button>
        ))}
      </nav>
      {SECTIONS.map(([title, Body], index) => (
        <div key={title} class="panel-body" hidden={index !== open}>
          <Body view={view} gm={gm} />
        </div>
      ))}
    </section>
  );
}
