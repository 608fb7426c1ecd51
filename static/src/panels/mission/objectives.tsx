import { useMemo, useState } from "preact/hooks";
import { Fold } from "../../forms/fold";
import { Picker } from "../../forms/picker";
import type { Schema } from "../../forms/schema";
import type { Objective } from "../../state/mission-draft";
import { randomId } from "../../state/new-units";
import type { Table } from "../../state/table";
import { useSeatState } from "../../table/seat-state";
import { titled } from "../../ui/format";
import { choicesOf } from "./choices";
import { MissionFields } from "./fields";
import { MenuForm } from "./menus";
import { refusalFor } from "./problems";
import type { SectionProps } from "./section";
import { WholeNumber } from "./whole-number";

const KINDS: [Objective["kind"], string][] = [
  ["hold", "Hold zones"],
  ["reach", "Reach a zone"],
  ["escort", "Escort a unit to a zone"],
  ["extract", "Extract units or a prop"],
  ["destroy", "Destroy units"],
  ["protect", "Protect units"],
  ["survive", "Survive to the last round"],
  ["use", "Use props"],
];
const USUAL_FIELDS =
  "title unit zones who props prop by judged overrun_by count side points required wins secret";
const SHOWN_WHEN: Record<string, Schema["shown_when"]> = {
  bonus: { by: ["being_alone"] },
  overrun_by: { by: ["keeping_out"] },
  true_zone: { decoys: [true] },
};

export function ObjectivesSection(props: SectionProps) {
  const { view, draft, forms, problems } = props;
  const { table } = useSeatState();
  const [added, setAdded] = useState("");
  const schemas = useMemo(
    () => new Map(KINDS.map(([kind]) => [kind, schemaOf(forms.schema, kind)])),
    [forms],
  );
  const objectives = draft.mission.value?.objectives ?? [];
  const add = (index: number) => {
    const objective = blankObjective(table, KINDS[index]?.[0] ?? "survive");
    setAdded(objective.id);
    draft.change({ objectives: [...objectives, objective] });
  };
  return (
    <>
      <div class="fields">
        <WholeNumber
          label="Last round"
          placeholder="No limit"
          value={view.turn.round_limit}
          save={(round_limit) => table.connection.command({ do: "configure", round_limit })}
        />
      </div>
      {objectives.map((objective, index) => {
        const problem = problems.find((each) => each.objective === index);
        const worded = view.mission?.objectives.find(({ id }) => id === objective.id);
        const edit = (values: object) =>
          draft.type({
            objectives: objectives.map((each) => (each === objective ? { ...each, ...values } : each)),
          });
        return (
          <Fold
            key={objective.id}
            label={objective.title || worded?.title || titled(objective.kind)}
            summary={problem ? "Needs mending" : objective.secret ? "Secret" : ""}
            error={problem ? { path: [], message: problem.cause } : null}
            startsOpen={objective.id === added}
            onRemove={() => draft.change({ objectives: objectives.filter((each) => each !== objective) })}
          >
            <div class="full">
              <MenuForm
                name="objective"
                schema={schemas.get(objective.kind) ?? {}}
                value={{ ...objective }}
                onChange={edit}
                refusal={refusalFor("objective", problem)}
                isLive
              />
            </div>
          </Fold>
        );
      })}
      {!objectives.length && <p class="note">With no objective, the last side standing wins.</p>}
      <Picker label="Add an objective" names={KINDS.map(([, name]) => name)} onPick={add} />
      {objectives.some(({ points }) => points) && <MissionFields {...props} fields={["score_to_win"]} />}
    </>
  );
}

/** It starts as one that decides the fight, and names the only zone or prop if there is no choice to make. */
function blankObjective(table: Table, kind: Objective["kind"]): Objective {
  const only = (names: string) => {
    const ids = choicesOf(table, names).map(([id]) => id);
    return ids.length === 1 ? ids : [];
  };
  const common = { id: randomId(), required: true };
  if (kind === "escort") return { ...common, kind, unit: "", zones: only("zone") };
  if (kind === "use") return { ...common, kind, props: only("prop") };
  if (kind === "hold" || kind === "reach" || kind === "extract")
    return { ...common, kind, zones: only("zone") };
  return { ...common, kind };
}

function schemaOf({ $defs }: Schema, kind: Objective["kind"]): Schema {
  const { id: _, ...properties } = $defs?.[titled(kind)]?.properties ?? {};
  const adjusted = Object.entries(properties).map(([key, field]) => [
    key,
    { ...field, shown_when: SHOWN_WHEN[key], wide: key === "title" },
  ]);
  const layout = [
    { title: "", fields: USUAL_FIELDS.split(" "), folded: false, presets: [] },
    { title: "More", fields: [], folded: true, presets: [] },
  ];
  return { $defs, type: "object", properties: Object.fromEntries(adjusted), layout };
}
