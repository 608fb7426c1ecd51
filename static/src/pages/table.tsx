import "../styles/table.css";
import { render } from "preact";
import { TablePage } from "../panels/table-page";
import { sitDown } from "../state/connect";
import { callForAttention } from "../state/turn-alert";
import { Controls, ControlsContext } from "../table/seat-state";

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
