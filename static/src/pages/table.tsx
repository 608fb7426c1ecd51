import "../styles/table.css";
import { render } from "preact";
import { TablePage } from "../panels/table-page";
import { callForAttention } from "../state/attention";
import { sitDown } from "../state/seating";
import { Controls, ControlsContext } from "../table/controls";

const table = sitDown();
callForAttention(table);

const app = document.getElementById("app") ?? document.body;
app.replaceChildren();
render(
  <ControlsContext.Provider value={new Controls(table)}>
    <TablePage />
  </ControlsContext.Provider>,
  app,
);
