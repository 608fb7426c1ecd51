import { Upload } from "lucide";
import { useRef, useState } from "preact/hooks";
import type { FormValues } from "../forms/schema";
import type { AbilityForms, Example } from "../net/generated";
import { counted } from "../ui/format";
import { SvgIcon } from "../ui/icon";
import type { AbilityServer } from "./server";

const BLANK = {
  title: "Start from nothing",
  sentence: "Choose every part yourself.",
  ability: { name: "New ability" },
};

interface StartingProps {
  server: AbilityServer;
  forms: AbilityForms;
  onPick(ability: FormValues): void;
}

/** What a new ability can start from. */
export function Starting({ server, forms, onPick }: StartingProps) {
  const [search, setSearch] = useState("");
  const [notice, setNotice] = useState<Notice | null>(null);
  const wanted = search.toLowerCase().split(/\s+/);
  const matches = ({ title, sentence }: Example) =>
    wanted.every((word) => `${title} ${sentence}`.toLowerCase().includes(word));
  const groups = Object.entries<Example[]>({
    "This campaign's library": forms.library.kept,
    Patterns: [...forms.patterns, BLANK],
    "The game's catalogue": forms.catalogue,
  })
    .map(([heading, examples]) => ({ heading, examples: examples.filter(matches) }))
    .filter(({ examples }) => examples.length);
  return (
    <div class="panel-body starting">
      <div class="row">
        <input
          class="grow"
          type="search"
          aria-label="Search"
          placeholder="Search"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
        <ImportButton server={server} onNotice={setNotice} />
      </div>
      <NoticeLine notice={notice} />
      {groups.map(({ heading, examples }) => (
        <section key={heading} aria-label={heading}>
          <h3>{heading}</h3>
          <div class="examples">
            {examples.map(({ title, sentence, ability }, index) => (
              <button key={index} type="button" class="ability" onClick={() => onPick(ability)}>
                <b>{title}</b>
                <span class="faint">{sentence}</span>
              </button>
            ))}
          </div>
        </section>
      ))}
      {!groups.length && <p class="faint">Nothing matches that.</p>}
    </div>
  );
}

export interface Notice {
  text: string;
  isError: boolean;
}

export function NoticeLine({ notice }: { notice: Notice | null }) {
  return (
    <p class={notice?.isError ? "notice error" : "notice faint"} role="status">
      {notice?.text}
    </p>
  );
}

export function ImportButton({
  server,
  onNotice,
}: {
  server: AbilityServer;
  onNotice(notice: Notice): void;
}) {
  const input = useRef<HTMLInputElement>(null);
  const upload = async (file: File) => {
    const answer = await server.upload(file);
    const isError = typeof answer === "string";
    const text = isError
      ? answer
      : `${counted(answer.saved.length, "ability is", "abilities are")} now in the library.`;
    onNotice({ text, isError });
  };
  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        <SvgIcon icon={Upload} />
        Import a file
      </button>
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ currentTarget: field }) => {
          const [file] = field.files ?? [];
          if (file) upload(file).finally(() => (field.value = ""));
        }}
      />
    </>
  );
}
