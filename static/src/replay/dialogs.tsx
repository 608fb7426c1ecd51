import { Copy, X } from "lucide";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { ReplayBoot } from "../net/generated";
import { copyFrom } from "../ui/clipboard";
import { IconButton, SvgIcon } from "../ui/icon";

interface DialogProps {
  title: string;
  wide?: boolean;
  onClose(): void;
  children: ComponentChildren;
}

export function Dialog({ title, wide = false, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      class={wide ? "panel help" : "panel help narrow"}
      aria-label={title}
      onClose={onClose}
    >
      <div class="panel-head">
        <h2 class="grow">{title}</h2>
        <IconButton icon={X} label="Close" onClick={() => dialog.current?.close()} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls. */}
      <div class="panel-body" tabIndex={0}>
        {children}
      </div>
    </dialog>
  );
}

export function atMoment(page: string, key: string): string {
  const address = new URL(page, location.href);
  address.searchParams.set("at", key);
  address.hash = "";
  return address.href;
}

export function ShareLink({ boot, at }: { boot: ReplayBoot; at: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  const isOwn = !boot.share || new URL(boot.share).pathname === location.pathname;
  return (
    <>
      <div class="row">
        <input
          ref={field}
          class="grow"
          readOnly
          aria-label="Link to this moment"
          value={atMoment(boot.share ?? location.href, at)}
        />
        <button type="button" onClick={async () => field.current && setCopied(await copyFrom(field.current))}>
          <SvgIcon icon={Copy} />
          <span aria-live="polite">{copied ? "Copied" : "Copy"}</span>
        </button>
      </div>
      <p class="faint">
        {isOwn
          ? "Whoever can open this page sees the same moment."
          : "It holds nothing of your own link. Anyone who has opened this campaign's table sees the moment as they knew it."}
      </p>
    </>
  );
}

export function ForkForm({ boot, at }: { boot: ReplayBoot; at: string }) {
  return (
    <form method="post" action={boot.fork ?? ""} class="fork">
      <input type="hidden" name="csrfmiddlewaretoken" value={boot.csrf} />
      <input type="hidden" name="at" value={at} />
      <button type="submit" class="primary">
        Play on from here
      </button>
      <p class="faint">
        Everyone goes to a new fight at this very moment, with the same wounds and the same turn. This one
        stays as it is.
      </p>
      <button type="submit" name="draft" value="1">
        Keep as a prepared encounter
      </button>
      <p class="faint">
        The map and the units as they stand, to edit and start afresh later. Nobody else sees it.
      </p>
    </form>
  );
}
