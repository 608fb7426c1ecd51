import "../lobby/lobby.css";
import { render } from "preact";
import { Lobby } from "../lobby/page";
import { sitDown } from "../state/seating";
import { Controls, ControlsContext } from "../table/controls";

render(
  <ControlsContext.Provider value={new Controls(sitDown())}>
    <Lobby />
  </ControlsContext.Provider>,
  document.getElementById("app") ?? document.body,
);
