import "../styles/table.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import type { Boot } from "../net/generated";
import { TablePage } from "../panels/table-page";
import { callForAttention } from "../state/attention";
import { Controls, ControlsContext } from "../state/controls";
import { followTheme } from "../state/preferences";
import { Table } from "../state/table";

const boot: Boot = JSON.parse(document.getElementById("boot")?.textContent ?? "");
const table = new Table(
  boot,
  `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${boot.socket}`,
);
const { connection } = table;

followTheme();
callForAttention(table);
effect(() => {
  if (connection.status.value === "moved") location.reload();
});
addEventListener("online", () => connection.wake());
document.addEventListener("visibilitychange", () => document.hidden || connection.wake());
connection.open();

const app = document.getElementById("app") ?? document.body;
app.replaceChildren();
render(
  <ControlsContext.Provider value={new Controls(table)}>
    <TablePage />
  </ControlsContext.Provider>,
  app,
);
