import "../lobby/lobby.css";
import { render } from "preact";
import { Lobby } from "../lobby/page";
import { retryFailedPictures } from "../net/pictures";
import { connectToTable } from "../state/connect";
import { SeatState, SeatStateContext } from "../table/seat-state";

retryFailedPictures();
render(
  <SeatStateContext.Provider value={new SeatState(connectToTable())}>
    <Lobby />
  </SeatStateContext.Provider>,
  document.getElementById("app") ?? document.body,
);
