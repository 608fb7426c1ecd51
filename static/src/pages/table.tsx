import "../styles/table.css";
import { render } from "preact";
import { retryFailedPictures } from "../net/pictures";
import { TablePage } from "../panels/table-page";
import { connectToTable } from "../state/connect";
import { alertWhenAwaited } from "../state/turn-alert";
import { SeatState, SeatStateContext } from "../table/seat-state";
import { listenForGestures } from "../ui/sound/speaker";

retryFailedPictures();
listenForGestures();
const table = connectToTable();
alertWhenAwaited(table);

const app = document.getElementById("app") ?? document.body;
app.replaceChildren();
render(
  <SeatStateContext.Provider value={new SeatState(table)}>
    <TablePage />
  </SeatStateContext.Provider>,
  app,
);
