import { Download, Eye, EyeOff, Plus, Trash2, Zap } from "lucide";
import { useState } from "preact/hooks";
import type { FormValues } from "../forms/schema";
import type { KeptAbility } from "../net/generated";
import { IconButton, SvgIcon } from "../ui/icon";
import { AbilityEditor } from "./editor";
import type { AbilityServer, Answer } from "./server";
import { ImportButton, type Notice, NoticeLine } from "./starting";

interface LibraryProps {
  server: AbilityServer;
  confirmed(question: string, verb: string): Promise<boolean>;
}

/** The campaign's library, as far as this seat may read it. */
export function Library({ server, confirmed }: LibraryProps) {
  const [opened, setOpened] = useState<{ ability?: FormValues; kept?: KeptAbility } | null>(null);
  const [notice, setNotice] = useState<Notice | null>(null);
  const forms = server.forms.value;
  if (!forms) return <p class="faint">{server.failure.value ?? "Loading…"}</p>;
  const { kept } = forms.library;
  const report = (answer: Answer<unknown>, text = "") =>
    setNotice(typeof answer === "string" ? { text: answer, isError: true } : { text, isError: false });
  const discard = async (each: KeptAbility) => {
    if (await confirmed(`Move “${each.title}” to the bin? Sheets keep their copies.`, "Delete"))
      report(await server.discard(each), `“${each.title}” is in the bin.`);
  };
  const readers = ({ shared, author }: KeptAbility) =>
    shared ? "Shared with the players" : author ? `For ${author} and the GMs` : "For the GMs only";
  return (
    <>
      <header class="page-head">
        <div class="grow">
          <h1>Abilities</h1>
          <p class="faint">
            Homebrew to copy onto any sheet.{" "}
            {forms.is_gm
              ? "Players read only their own, and those that are shared."
              : "The GMs can read yours."}
          </p>
        </div>
        <ImportButton server={server} onNotice={setNotice} />
        {kept.length > 0 && (
          <button
            type="button"
            onClick={async () => report(await server.download(kept.map(({ ability }) => ability)))}
          >
            <SvgIcon icon={Download} />
            Export all
          </button>
        )}
        <button type="button" class="primary" onClick={() => setOpened({})}>
          <SvgIcon icon={Plus} />
          New ability
        </button>
      </header>
      <NoticeLine notice={notice} />
      {kept.length ? (
        <ul class="box rows" aria-label="The library">
          {kept.map((each) => (
            <li key={each.id} class="listed-ability">
              <button
                type="button"
                class="ability quiet"
                onClick={() => setOpened({ ability: each.ability, kept: each.can_edit ? each : undefined })}
              >
                <b>{each.title}</b>
                <span class="faint">{each.sentence}</span>
                <span class="note">
                  {each.author && each.shared && `By ${each.author} · `}
                  {readers(each)}
                  {!each.can_edit && " · Saving makes a copy of your own"}
                </span>
              </button>
              {each.can_edit && (
                <>
                  <IconButton
                    icon={each.shared ? Eye : EyeOff}
                    label={`Share ${each.title}`}
                    pressed={each.shared}
                    onClick={async () => report(await server.keep(each.ability, !each.shared, each))}
                  />
                  <IconButton icon={Trash2} label={`Delete ${each.title}`} onClick={() => discard(each)} />
                </>
              )}
            </li>
          ))}
        </ul>
      ) : (
        <div class="empty">
          <SvgIcon icon={Zap} />
          <h2>No abilities yet</h2>
          <p>
            Write a talent, a power or a monster's trick once, starting from a pattern, and add it to any
            sheet.
          </p>
        </div>
      )}
      {opened && <AbilityEditor server={server} {...opened} onClose={() => setOpened(null)} />}
    </>
  );
}
