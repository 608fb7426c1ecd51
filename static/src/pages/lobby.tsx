import "../lobby/lobby.css";
import { render } from "preact";
import { Lobby } from "../lobby/page";
import { sitDown } from "../state/connect";
import { Controls, ControlsContext } from "../table/seat-state";

render(
  <ControlsContext.Provider value={new Controls(sitDown())}>
    <Lobby />
  </ControlsContext.Provider>,
  document.getElementById("app") ?? document.body,
);
