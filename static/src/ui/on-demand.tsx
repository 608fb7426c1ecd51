import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { useEffect } from "preact/hooks";

/** A component whose code is fetched when it is first shown, which keeps it out of a page's first load. */
export function onDemand<Props extends object>(
  load: () => Promise<FunctionComponent<Props>>,
): FunctionComponent<Props> {
  const loaded = signal<FunctionComponent<Props> | "failed" | null>(null);
  return (props) => {
    useEffect(() => {
      load().then(
        (component) => (loaded.value = component),
        () => (loaded.value = "failed"),
      );
    }, []);
    const Component = loaded.value;
    if (typeof Component === "function") return <Component {...props} />;
    return (
      <p class={Component ? "panel-head error" : "panel-head note"} role="status">
        {Component ? "This could not be fetched. Load the page again." : "Loading…"}
      </p>
    );
  };
}
