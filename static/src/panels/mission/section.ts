import type { GmView, MissionForms, View } from "../../net/generated";
import type { MissionDraft } from "../../state/mission-draft";
import type { Problem } from "./problems";

/** What each section of the Mission tool is given. `show` opens another by its title. */
export interface SectionProps {
  view: View;
  gm: GmView;
  draft: MissionDraft;
  forms: MissionForms;
  problems: Problem[];
  show(title: string): void;
}
