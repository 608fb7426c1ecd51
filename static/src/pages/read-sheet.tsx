import "../styles/readouts.css";
import "../styles/log.css";
import "../sheet/sheet.css";
import { render } from "preact";
import type { ReadSheetPage } from "../net/generated";
import { CharacterSheet } from "../sheet/character-sheet";
import { useLiveSheet } from "../sheet/live-sheet";
import { connectToTable } from "../state/connect";
import type { Table } from "../state/table";

const page: ReadSheetPage = JSON.parse(document.getElementById("read-sheet")?.textContent ?? "");
const { member, csrf, unit } = page;

function AtTable({ table, unit }: { table: Table; unit: string }) {
  const { sheet, rolling } = useLiveSheet(table, unit);
  return <CharacterSheet sheet={sheet ?? page.sheet} member={member} csrf={csrf} rolling={rolling} />;
}

render(
  unit === null ? (
    <CharacterSheet sheet={page.sheet} member={member} csrf={csrf} rolling={null} />
  ) : (
    <AtTable table={connectToTable()} unit={unit} />
  ),
  document.getElementById("character") ?? document.body,
);
