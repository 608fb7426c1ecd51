import type { Party } from "../net/generated";
import { useFetched } from "../net/requests";
import { useSeatState } from "./seat-state";

/** The party and the handouts, fetched again whenever they change. */
export function useParty(): Party | null {
  const { boot, notices, connection } = useSeatState().table;
  const address = `${boot.link}party/${boot.viewpoint ? `?as=${boot.viewpoint}` : ""}`;
  return useFetched<Party>(address, connection.status.value === "open" ? notices.value : null);
}
