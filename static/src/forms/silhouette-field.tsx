import "./silhouette-field.css";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { SILHOUETTES, silhouetteUrl } from "../board/looks";
import { Portrait } from "../ui/portrait";

/** What a sheet's token is like apart from the sheet. `fitting` is its silhouette while it names none, if known. */
export interface TokenFacts {
  side: string;
  picture: string;
  fitting: string;
}

interface SilhouetteFieldProps extends TokenFacts {
  value: string;
  onChange(value: string): void;
}

/** By group and by name, the words that suggest each silhouette. */
type Catalogue = Record<string, Record<string, string>>;

const titleOf = (name: string) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("-", " ");

/** The groups that have silhouettes whose name, group or suggesting words hold every word of the query. */
export function silhouettesMatching(catalogue: Catalogue, query: string): [group: string, names: string[]][] {
  const words = query.toLowerCase().split(/[\s-]+/);
  return Object.entries(catalogue).flatMap(([group, members]) => {
    const names = Object.entries(members)
      .filter((entry) => words.every((word) => `${group} ${entry.join(" ")}`.toLowerCase().includes(word)))
      .map(([name]) => name);
    return names.length ? [[group, names]] : [];
  });
}

/** The token as it will look, and a button that opens the choice of silhouettes. */
export function SilhouetteField({ value, onChange, side, picture, fitting }: SilhouetteFieldProps) {
  const [isOpen, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const look = { silhouette: value || fitting || "character", state: null, rounds_left: null, figures: 0 };
  const close = () => {
    setOpen(false);
    button.current?.focus();
  };
  return (
    <div class="silhouette-field">
      <div class="row">
        <Portrait unit={{ side, picture: "", look }} />
        <p class="grow">
          <b>Silhouette</b>
          <span class="note">
            {value ? titleOf(value) : "Automatic, by its name and kind"}
            {picture && ". Its picture is shown instead."}
          </span>
        </p>
        <button
          ref={button}
          type="button"
          class="small"
          aria-label="Choose a silhouette"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          Choose
        </button>
      </div>
      {isOpen && <Choices value={value} onChange={onChange} close={close} />}
    </div>
  );
}

function Choices({
  value,
  onChange,
  close,
}: Pick<SilhouetteFieldProps, "value" | "onChange"> & { close(): void }) {
  const [query, setQuery] = useState("");
  const [search, group] = [useRef<HTMLInputElement>(null), useId()];
  useLayoutEffect(() => search.current?.focus(), []);
  const [catalogue, setCatalogue] = useState<Catalogue | "loading" | "failed">("loading");
  useEffect(() => {
    fetch(`${SILHOUETTES}/index.json`)
      .then((response) => response.json())
      .then(setCatalogue, () => setCatalogue("failed"));
  }, []);
  const found = typeof catalogue === "string" ? [] : silhouettesMatching(catalogue, query);
  const whyNone =
    catalogue === "loading"
      ? "Loading…"
      : catalogue === "failed"
        ? "The server did not send the silhouettes. Close this and try again."
        : `No silhouette matches “${query}”. Try a plainer word.`;
  const pick = (name: string | undefined) => {
    if (name === undefined) return;
    onChange(name);
    close();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const { key, target } = event;
    if (key === "Escape") close();
    else if (key !== "Enter" || !(target instanceof HTMLInputElement)) return;
    else if (target === search.current) pick(query.trim() ? found[0]?.[1][0] : value);
    else pick(target.value);
    // Neither key may save or close the form around it.
    event.preventDefault();
    event.stopPropagation();
  };
  return (
    <fieldset class="silhouettes" aria-label="Silhouettes" onKeyDown={onKeyDown}>
      <div class="row">
        <input
          ref={search}
          type="search"
          class="grow"
          aria-label="Search the silhouettes"
          placeholder="Search"
          value={query}
          onInput={(event) => {
            event.stopPropagation();
            setQuery(event.currentTarget.value);
          }}
        />
        <button type="button" class="small" disabled={!value} onClick={() => pick("")}>
          Automatic
        </button>
      </div>
      <div class="found">
        {found.map(([title, names]) => [
          <p key={title} class="note">
            {title}
          </p>,
          ...names.map((name) => (
            <label key={name} title={titleOf(name)}>
              {/* It belongs to no form, so that the sheet's does not submit it. */}
              <input
                type="radio"
                form=""
                name={group}
                value={name}
                checked={name === value}
                onChange={() => onChange(name)}
              />
              <img src={silhouetteUrl(name)} alt={titleOf(name)} loading="lazy" width={36} height={36} />
            </label>
          )),
        ])}
        {!found.length && <p role="status">{whyNone}</p>}
      </div>
      <p class="note">
        From{" "}
        <a href="https://game-icons.net" target="_blank" rel="noreferrer">
          Game Icons
        </a>
        , by Lorc, Delapouite and others, under CC BY 3.0.
      </p>
    </fieldset>
  );
}
