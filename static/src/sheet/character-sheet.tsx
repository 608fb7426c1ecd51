import { useSignal } from "@preact/signals";
import { BedDouble, History, Pencil } from "lucide";
import { useRef } from "preact/hooks";
import type { BelongingsView, CounterView, FullSheet, Member, Meter } from "../net/generated";
import { SvgIcon } from "../ui/icon";
import { Badges, MeterRow, Portrait } from "../ui/readouts";
import { Belongings } from "./belongings";
import { type Change, postChange } from "./changes";
import { Count } from "./count";
import { RollBar } from "./roll-bar";
import type { Rolling } from "./rolling";
import { SheetSection } from "./sections";

export interface CharacterSheetProps {
  sheet: FullSheet;
  /** The roster's character that it shows, if any. */
  member: Member | undefined;
  csrf: string;
  rolling: Rolling | null;
  /** The query that brings the sheet's form back to this page. */
  returnQuery?: string;
}

export function CharacterSheet({ sheet, member, csrf, rolling, returnQuery = "" }: CharacterSheetProps) {
  const [belongings, change] = useBelongings(sheet, member?.change ?? null, csrf);
  const [wide, narrow] = [true, false].map((isWide) =>
    sheet.sections
      .filter(({ table }) => (table !== null) === isWide)
      .map((section) => <SheetSection key={section.title} section={section} rolling={rolling} />),
  );
  const canRoll = sheet.sections.some(({ stats }) => stats.some(({ roll }) => roll));
  return (
    <section class="character" aria-label={sheet.name}>
      <header class="character-head">
        <Portrait unit={sheet} />
        <div class="grow">
          <h2>{sheet.name}</h2>
          <p class="faint">
            {[sheet.subtitle, member?.player && `played by ${member.player}`].filter(Boolean).join(" · ")}
          </p>
        </div>
        {member?.edit && <Links member={member} returnQuery={returnQuery} />}
      </header>
      <div class="character-body">
        <div class="character-columns">
          <div>
            <Vitals meters={sheet.meters} counters={belongings?.counters ?? []} change={change} />
            <Badges badges={sheet.badges} />
            {narrow}
          </div>
          <div>
            {wide}
            {belongings && <Belongings sheet={member?.unit ?? ""} belongings={belongings} change={change} />}
          </div>
        </div>
        {rolling && canRoll && <RollBar rolling={rolling} inputs={sheet.roll_inputs} />}
      </div>
    </section>
  );
}

/** The answer to a change is shown until the sheet itself is next sent. */
function useBelongings(
  sheet: FullSheet,
  address: string | null,
  csrf: string,
): [BelongingsView | null, Change | null] {
  const answered = useSignal<{ after: FullSheet; belongings: BelongingsView } | null>(null);
  const latest = useRef(sheet);
  latest.current = sheet;
  const change: Change = async (wanted) => {
    const answer = await postChange(address ?? "", csrf, wanted);
    if (typeof answer === "string") return answer;
    answered.value = { after: latest.current, belongings: answer.belongings };
    return answer.refused;
  };
  return [
    answered.value?.after === sheet ? answered.value.belongings : sheet.belongings,
    address ? change : null,
  ];
}

function Links({ member: { rest, history, edit }, returnQuery }: { member: Member; returnQuery: string }) {
  const links = [
    [rest, BedDouble, "Rest"],
    [history, History, "History"],
    [`${edit}${returnQuery}`, Pencil, "Edit sheet"],
  ] as const;
  return (
    <div class="character-links">
      {links.map(
        ([address, icon, label]) =>
          address && (
            <a key={label} class="button" href={address}>
              <SvgIcon icon={icon} />
              {label}
            </a>
          ),
      )}
    </div>
  );
}

function Vitals({
  meters,
  counters,
  change,
}: {
  meters: Meter[];
  counters: CounterView[];
  change: Change | null;
}) {
  const refused = useSignal<string | null>(null);
  if (!meters.length) return null;
  return (
    <div class="meters">
      {meters.map((meter) => {
        const counter = meter.counter && counters.find(({ name }) => name === meter.label);
        if (!counter || !change) return <MeterRow key={meter.label} meter={meter} />;
        const { name, value, most } = counter;
        const add = async (by: number) => {
          refused.value = await change({ change: "count", list: "counters", name, by });
        };
        return (
          <MeterRow key={name} meter={{ ...meter, value }}>
            <Count
              name={name}
              value={value}
              most={most}
              add={add}
              complain={(text) => (refused.value = text)}
            />
          </MeterRow>
        );
      })}
      {refused.value !== null && (
        <p class="error" role="alert">
          {refused.value}
        </p>
      )}
    </div>
  );
}
