import { useEffect, useState } from "preact/hooks";

/** Which option of a list the arrow keys have reached, while the focus stays in the text box above it. */
export function useActiveOption(list: string, count: number, query: string) {
  const [reached, setReached] = useState({ query, index: 0 });
  const index = reached.query === query ? Math.min(reached.index, count - 1) : 0;
  const id = count ? `${list}-${index}` : undefined;
  useEffect(
    () => void (id && document.getElementById(id)?.scrollIntoView({ block: "nearest" })),
    [id, query],
  );
  /** Returns whether the key was an arrow. */
  const press = ({ key }: KeyboardEvent): boolean => {
    const step = Number(key === "ArrowDown") - Number(key === "ArrowUp");
    if (step && count) setReached({ query, index: (index + step + count) % count });
    return step !== 0;
  };
  return { index, id, press };
}
