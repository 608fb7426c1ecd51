import { effect } from "@preact/signals";
import type { Boot } from "../net/generated";
import { ignoreRepeats } from "../net/repeats";
import { followTheme } from "../ui/preferences";
import { Table } from "./table";

const NEW_SIGN_IN_MS = 1000;

/** Connect to the table named in the page's boot data, and reload when the campaign moves to another. */
export function connectToTable(): Table {
  const boot: Boot = JSON.parse(document.getElementById("boot")?.textContent ?? "");
  const table = new Table(
    boot,
    `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${boot.socket}`,
  );
  const { connection } = table;
  ignoreRepeats();
  followTheme();
  effect(() => {
    if (connection.status.value === "moved") location.reload();
    // The device that changed the password is about to get a new sign-in. Any other is led to the sign-in page.
    if (connection.status.value === "forbidden" && boot.is_signed_in)
      setTimeout(() => location.reload(), NEW_SIGN_IN_MS);
  });
  addEventListener("online", () => connection.wake());
  document.addEventListener("visibilitychange", () => document.hidden || connection.wake());
  connection.open();
  return table;
}
