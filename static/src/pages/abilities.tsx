import "../styles/log.css";
import { render } from "preact";
import { Library } from "../abilities/library";
import { AbilityServer } from "../abilities/server";
import { confirmed } from "../site/form-guards";

const place = document.getElementById("library");

if (place) {
  const server = new AbilityServer(place.dataset.table ?? "");
  server.load();
  place.replaceChildren();
  render(<Library server={server} confirmed={confirmed} />, place);
}
