import "../broadcast/broadcast.css";
import { render } from "preact";
import { ReceivedAnnotations } from "../annotations/received";
import { Broadcast } from "../broadcast/page";
import { retryFailedPictures } from "../net/pictures";
import { connectToTable } from "../state/connect";

const overlay = new URLSearchParams(location.search).get("overlay");
const look = overlay === null ? "broadcast" : overlay === "map" ? "overlay-map" : "overlay";
document.documentElement.dataset.look = look;
retryFailedPictures();
const table = connectToTable();
render(
  <Broadcast table={table} received={new ReceivedAnnotations(table)} layout={look} />,
  document.getElementById("app") ?? document.body,
);
