import "../broadcast/broadcast.css";
import { render } from "preact";
import { ReceivedAnnotations } from "../annotations/received";
import { Broadcast } from "../broadcast/page";
import { retryFailedPictures } from "../net/pictures";
import { connectToTable } from "../state/connect";
import { sounds, volume } from "../ui/preferences";
import { listenForGestures } from "../ui/sound/speaker";

const query = new URLSearchParams(location.search);
const overlay = query.get("overlay");
// Streaming software has nobody to click, so the address can turn sound on.
if (query.has("sound")) {
  sounds.value = "all";
  if (Number(query.get("sound")) > 0) volume.value = Math.min(100, Number(query.get("sound")));
}
const look = overlay === null ? "broadcast" : overlay === "map" ? "overlay-map" : "overlay";
document.documentElement.dataset.look = look;
retryFailedPictures();
listenForGestures();
const table = connectToTable();
render(
  <Broadcast table={table} received={new ReceivedAnnotations(table)} layout={look} />,
  document.getElementById("app") ?? document.body,
);
