import { Dice5 } from "lucide";
import type { ComponentChildren } from "preact";
import type { Row, Section, SheetStat, Table } from "../net/generated";
import { SvgIcon } from "../ui/icon";
import { Diagram } from "../ui/readouts";
import type { Rolling } from "./rolling";

// A longer note is cut to one line until it is clicked.
const SHORT_NOTE = 140;

export function Titled({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="sheet-section" aria-label={title}>
      <h3>{title}</h3>
      {children}
    </section>
  );
}

export function SheetSection({ section, rolling }: { section: Section; rolling: Rolling | null }) {
  const { title, stats, style, diagram, table } = section;
  return (
    <Titled title={title}>
      {stats.length > 0 && (
        <ul class={`stat-${style}`}>
          {stats.map((stat, index) => (
            <li key={index} class={stat.value.length > 12 ? "long" : undefined}>
              <StatBox stat={stat} rolling={rolling} />
            </li>
          ))}
        </ul>
      )}
      <Diagram parts={diagram} />
      {table && <SheetTable table={table} />}
    </Titled>
  );
}

function StatBox({
  stat: { label, value, note, roll },
  rolling,
}: {
  stat: SheetStat;
  rolling: Rolling | null;
}) {
  const content = (
    <>
      <span class="stat-label">{label}</span> <b>{value}</b> {note && <span class="stat-note">{note}</span>}
    </>
  );
  if (!roll || !rolling) return <div class="stat">{content}</div>;
  return (
    <button type="button" class="stat" title={`Roll ${label}`} onClick={() => void rolling.roll(roll)}>
      <span class="visually-hidden">Roll </span>
      {content}
      <SvgIcon icon={Dice5} />
    </button>
  );
}

function SheetTable({ table: { columns, rows } }: { table: Table }) {
  // A column that no row fills in needs no heading.
  const headings = columns.map((column, index) =>
    index && rows.some((row) => row.cells[index]) ? column : "",
  );
  return (
    <table class="sheet-table">
      {headings.some(Boolean) && (
        <thead>
          <tr>
            {headings.map((heading, index) =>
              heading ? <th key={index}>{heading}</th> : <td key={index} />,
            )}
          </tr>
        </thead>
      )}
      {rows.map((row, index) => (
        <SheetRow key={index} row={row} />
      ))}
    </table>
  );
}

function SheetRow({ row: { cells, note, muted } }: { row: Row }) {
  return (
    <tbody class={muted ? "spent" : undefined}>
      <tr>
        {cells.map((cell, index) => (
          <td key={index}>{cell}</td>
        ))}
      </tr>
      {note && (
        <tr>
          <td class="note prose" colSpan={cells.length}>
            {note.length > SHORT_NOTE ? (
              <details class="fold">
                <summary>
                  <span>{note}</span>
                </summary>
              </details>
            ) : (
              note
            )}
          </td>
        </tr>
      )}
    </tbody>
  );
}
