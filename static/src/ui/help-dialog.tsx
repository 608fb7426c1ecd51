import { X } from "lucide";
import { useEffect, useRef } from "preact/hooks";
import { IconButton } from "./icon";

export type HelpSection = [title: string, entries: [input: string, effect: string][]];

export function HelpDialog({
  heading,
  sections,
  onClose,
}: {
  heading: string;
  sections: HelpSection[];
  onClose(): void;
}) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class="panel help" aria-label="Help" onClose={onClose}>
      <div class="panel-head">
        <h2 class="grow">{heading}</h2>
        <IconButton icon={X} label="Close" onClick={() => dialog.current?.close()} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls. */}
      <div class="help-sections" tabIndex={0}>
        {sections.map(([title, entries]) => (
          <section key={title}>
            <h3>{title}</h3>
            <dl>
              {entries.map(([input, effect]) => (
                <div key={input}>
                  <dt>{input}</dt>
                  <dd>{effect}</dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </dialog>
  );
}
