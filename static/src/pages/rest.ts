import "../rest/rest.css";
import { followChoices } from "../rest/choices";

for (const section of document.querySelectorAll<HTMLElement>("form[data-rest] [data-entry]")) {
  followChoices(section);
}
