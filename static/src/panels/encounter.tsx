// What the table page shows of the campaign round it.
import { ArrowLeft, ClipboardList, DoorOpen, Eye, EyeOff } from "lucide";
import { useEffect } from "preact/hooks";
import type { Desk, View } from "../net/generated";
import { leaveFor } from "../net/requests";
import type { Table } from "../state/table";
import { useControls } from "../table/seat-state";
import { titled } from "../ui/format";
import { Glyph } from "../ui/icon";
import { sideStyle } from "../ui/readouts";

const LENSES = ["players", "spectators"];

/** A draft goes to the table as a copy, which then starts. */
export function startFight(table: Table): void {
  const { desk } = table.boot;
  if (desk?.standing === "draft") leaveFor(`${desk.page}table/`, desk, { start: "yes" });
  else void table.send({ do: "start_combat" });
}

/** Says so whenever this page is not what the players have before them. */
export function DeskBanner() {
  const { desk, lens } = useControls().table.boot;
  if (lens) {
    return (
      <div class="banner desk tone-warn">
        <Glyph icon={Eye} />
        <p>This is all that the {lens} get.</p>
        <a class="button small" href={location.pathname}>
          <Glyph icon={ArrowLeft} />
          Back to your view
        </a>
      </div>
    );
  }
  return desk?.standing === "draft" || desk?.standing === "shelved" ? <Aside desk={desk} /> : null;
}

function Aside({ desk }: { desk: Desk }) {
  const { table, toolbox, layout } = useControls();
  const isDraft = desk.standing === "draft";
  useEffect(() => {
    if (isDraft && layout.isOpen("log")) layout.toggle("log");
    if (!isDraft || table.units.value.some((unit) => unit.side !== "players")) return;
    toolbox.take("add");
    layout.open("tools");
  }, [isDraft, table, toolbox, layout]);
  return (
    <div class="banner desk tone-info">
      <Glyph icon={EyeOff} />
      <p>{layout.phone.value ? "Unseen" : "Players cannot see this"}</p>
      <a class="button small" href={`${table.boot.home}encounters/`} title="Everything is saved as you go">
        Done
      </a>
      {isDraft && (
        <a class="button small" href={`${desk.page}test/`} title="Have the autopilot play it many times">
          {layout.phone.value ? "Test" : "Test this encounter"}
        </a>
      )}
      <button
        type="button"
        class="small"
        title="Everyone comes here. Before the fight starts, players can deploy."
        onClick={() => leaveFor(`${desk.page}table/`, desk)}
      >
        Put on the table
      </button>
    </div>
  );
}

export function DeskMenu() {
  const { desk, home } = useControls().table.boot;
  if (!desk) return null;
  return (
    <>
      {LENSES.map((lens) => (
        <a key={lens} class="button quiet" href={`?as=${lens}`}>
          <Glyph icon={Eye} />
          View as {lens}
        </a>
      ))}
      {desk.standing === "current" && (
        <button type="button" class="quiet" onClick={() => leaveFor(`${home}lobby/`, desk)}>
          <Glyph icon={DoorOpen} />
          Take everyone to the lobby
        </button>
      )}
    </>
  );
}

/** Who is left on each side, as far as this seat knows. */
export function Tally({ view }: { view: View }) {
  const { desk, replay } = useControls().table.boot;
  const units = Object.values(view.units).filter((unit) => !unit.secrets?.hidden);
  return (
    <div class="tally">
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
        {desk && (
          <a class="button primary" href={desk.page}>
            <Glyph icon={ClipboardList} />
            Carry damage back…
          </a>
        )}
      </div>
    </div>
  );
}
