import { useEffect, useState } from "preact/hooks";
import type { Reading } from "../net/generated";
import type { AbilityServer } from "./server";

const PAUSE_MS = 250;

/** What the server makes of some abilities. While they are being typed it lags, and is not `isCurrent`. */
export function useReadings(server: AbilityServer, abilities: unknown[], counters: string[]) {
  const [latest, setLatest] = useState<{ of: string; readings: Reading[] } | null>(null);
  const asked = JSON.stringify([abilities, counters]);
  const isReady = server.forms.value !== null;
  useEffect(() => {
    if (!isReady || !abilities.length) return;
    let isWanted = true;
    const ask = async () => {
      const answer = await server.read(abilities, counters);
      const failed = (refusal: string) => abilities.map(() => ({ sentence: "", refusal, ability: null }));
      if (isWanted)
        setLatest({ of: asked, readings: typeof answer === "string" ? failed(answer) : answer.readings });
    };
    const timer = setTimeout(ask, latest ? PAUSE_MS : 0);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [asked, isReady]);
  return { readings: latest?.readings ?? [], isCurrent: latest?.of === asked };
}
