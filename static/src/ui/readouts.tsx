// The server's vocabulary of outputs: meters, badges, tables, breakdowns and diagrams.
import { type ComponentChildren, Fragment } from "preact";
import { stateText } from "../board/looks";
import { sideColour } from "../board/sides";
import type { Badge, Meter, Modifier, Part, Stat, Table, UnitView } from "../net/generated";
import { signed } from "./format";
import { SvgIcon } from "./icon";

export { Portrait } from "./portrait";

const MOST_PIPS = 12;

export function sideStyle(side: string) {
  return { "--side": sideColour(side) };
}

export function Bar({ share }: { share: number }) {
  return (
    <span class="bar">
      <span style={{ width: `${Math.max(0, Math.min(1, share)) * 100}%` }} />
    </span>
  );
}

export function healthTone(health: number): string {
  return health > 0.5 ? "tone-good" : health > 0.25 ? "tone-warn" : "tone-danger";
}

/** Any `children` stand in place of the figures. */
export function MeterRow({ meter, children }: { meter: Meter; children?: ComponentChildren }) {
  const { label, value, maximum, tone, pips } = meter;
  return (
    <div class={`meter tone-${tone}`}>
      <span class="meter-label">{label}</span>
      {pips && maximum <= MOST_PIPS ? (
        <span class="pips">
          {Array.from({ length: maximum }, (_, index) => (
            <span key={index} class={index < value ? "full" : undefined} />
          ))}
        </span>
      ) : (
        <Bar share={value / (maximum || 1)} />
      )}
      <span class="meter-value">
        {children ?? (
          <>
            {value}
            <span class="faint">/{maximum}</span>
          </>
        )}
      </span>
    </div>
  );
}

/** A badge's note always shows. Its hint unfolds on a click, since a finger cannot hover. */
export function Badges({ badges }: { badges: Badge[] }) {
  if (!badges.length) return null;
  return (
    <div class="badges">
      {badges.map(({ label, icon, tone, hint, note }, index) => {
        const content = [
          <span key="badge" class="badge">
            <SvgIcon icon={icon} />
            {label}
          </span>,
          note && (
            <span key="note" class="note">
              {note}
            </span>
          ),
        ];
        const classes = `tone-${tone}${note ? " noted" : ""}`;
        return hint ? (
          <details key={`${index} ${label}`} class={classes}>
            <summary title={hint}>{content}</summary>
            <p class="note">{hint}</p>
          </details>
        ) : (
          <div key={`${index} ${label}`} class={classes}>
            {content}
          </div>
        );
      })}
    </div>
  );
}

export function Stats({ stats, classes }: { stats: Stat[]; classes: "tiles" | "working" }) {
  if (!stats.length) return null;
  return (
    <dl class={classes}>
      {stats.map(({ label, value }, index) => (
        <div key={index} class={value.length > 12 ? "long" : undefined}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Breakdown({ modifiers }: { modifiers: Modifier[] }) {
  if (!modifiers.length) return null;
  return (
    <dl class="working">
      {modifiers.map(({ label, value }, index) => (
        <div key={index}>
          <dt>{label}</dt>
          <dd class={`toned tone-${value > 0 ? "good" : value < 0 ? "danger" : "neutral"}`}>
            {signed(value)}
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function CardTable({ table, open }: { table: Table; open: boolean }) {
  return (
    <details class="fold" open={open}>
      <summary>{table.title}</summary>
      <table class="rows">
        {table.columns.some(Boolean) && (
          <thead>
            <tr>
              {table.columns.map((column, index) =>
                column ? <th key={index}>{column}</th> : <td key={index} />,
              )}
            </tr>
          </thead>
        )}
        {table.rows.map((row, place) => (
          <tbody key={place} class={row.muted ? "spent" : undefined}>
            <tr>
              {row.cells.map((cell, index) => (
                <td key={index}>{cell}</td>
              ))}
            </tr>
            {row.note && (
              <tr>
                <td class="note" colSpan={row.cells.length}>
                  {row.note}
                </td>
              </tr>
            )}
          </tbody>
        ))}
      </table>
    </details>
  );
}

interface DiagramProps {
  parts: Part[];
  /** When this is given, the parts that have a caption in it can be picked. */
  picking?: { captions: Map<string, string>; picked: string; pick(id: string): void };
}

export function Diagram({ parts, picking }: DiagramProps) {
  if (!parts.length) return null;
  const left = Math.min(...parts.map(({ box }) => box[0]));
  const top = Math.min(...parts.map(({ box }) => box[1]));
  const width = Math.max(...parts.map(({ box }) => box[0] + box[2])) - left || 1;
  const height = Math.max(...parts.map(({ box }) => box[1] + box[3])) - top || 1;
  return (
    <div class="diagram" style={{ aspectRatio: `${width} / ${height}` }}>
      {parts.map(({ id, label, box: [x, y, w, h], health, note }) => {
        const style = {
          left: `${((x - left) / width) * 100}%`,
          top: `${((y - top) / height) * 100}%`,
          width: `${(w / width) * 100}%`,
          height: `${(h / height) * 100}%`,
          "--health": `${Math.max(0, health) * 100}%`,
        };
        const classes = `part ${healthTone(health)}${health <= 0 ? " lost" : ""}`;
        const caption = picking?.captions.get(id);
        const content = [<span key="label">{label}</span>, <b key="note">{caption || note}</b>];
        return picking && caption !== undefined ? (
          <button
            key={id}
            type="button"
            class={classes}
            style={style}
            title={`${label} ${note}`}
            aria-pressed={picking.picked === id}
            onClick={() => picking.pick(id)}
          >
            {content}
          </button>
        ) : (
          <div key={id} class={classes} style={style} title={`${label} ${note}`}>
            {content}
          </div>
        );
      })}
    </div>
  );
}

export function Vitals({ unit }: { unit: UnitView }) {
  const { card, secrets, readied } = unit;
  const badges = [...card.badges];
  if (readied !== null)
    badges.push({ label: "Readied", icon: "ready", tone: "info", hint: readied, note: "" });
  if (secrets?.hidden) {
    const label = secrets.arrives ? `Arrives in round ${secrets.arrives}` : "Hidden from players";
    badges.push({ label, icon: "hidden", tone: "info", hint: "", note: "" });
  }
  return (
    <>
      <div class="meters">
        {card.meters.map((meter) => (
          <Fragment key={meter.label}>
            <MeterRow meter={meter} />
            {meter.note && <p class="note">{meter.note}</p>}
          </Fragment>
        ))}
        {!card.meters.length && (
          <div class={`meter ${healthTone(unit.health)}`}>
            <span class="meter-label">Health</span>
            <Bar share={unit.health} />
            <span class="meter-value">
              {unit.defeated ? stateText(unit.look) : unit.health < 1 ? "Hurt" : "Unhurt"}
            </span>
          </div>
        )}
      </div>
      <Badges
        badges={badges.filter(
          (badge, index) =>
            badges.findIndex((b) => b.label === badge.label && b.note === badge.note) === index,
        )}
      />
    </>
  );
}
