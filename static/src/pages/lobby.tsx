import "../campaign/lobby.css";
import { render } from "preact";
import { Lobby } from "../campaign/lobby";
import { Controls, ControlsContext } from "../state/controls";
import { sitDown } from "../state/seating";

render(
  <ControlsContext.Provider value={new Controls(sitDown())}>
    <Lobby />
  </ControlsContext.Provider>,
  document.getElementById("app") ?? document.body,
);
