import "../rest/rest.css";
import { followChoices, shareChoices } from "../rest/choices";

for (const section of document.querySelectorAll<HTMLElement>("form[data-rest] [data-entry]")) {
  followChoices(section);
}
shareChoices([...document.querySelectorAll<HTMLInputElement>("input[data-shared]")]);
