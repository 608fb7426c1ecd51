import "../broadcast/broadcast.css";
import { render } from "preact";
import { Sightings } from "../annotations/received";
import { Broadcast } from "../broadcast/page";
import { sitDown } from "../state/connect";

const overlay = new URLSearchParams(location.search).get("overlay");
const look = overlay === null ? "broadcast" : overlay === "map" ? "overlay-map" : "overlay";
document.documentElement.dataset.look = look;
const table = sitDown();
render(
  <Broadcast table={table} seen={new Sightings(table)} look={look} />,
  document.getElementById("app") ?? document.body,
);
