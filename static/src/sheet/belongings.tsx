import { useSignal } from "@preact/signals";
import { Lock, Plus, Trash } from "lucide";
import type { BelongingsView, GearItem } from "../net/generated";
import { SvgIcon } from "../ui/icon";
import type { Change } from "./changes";
import { Count, grouped, typedChange } from "./count";
import { Note } from "./note";
import { Titled } from "./sections";

const READERS = {
  player: "Only this character's player and the GM can read these.",
  party: "Every player can read these, until the GM gives this character to one.",
  gm: "Only the GM can read these.",
};
const LISTS = {
  counters: { title: "Counters", noun: "counter", example: "Credits, experience…", count: 0 },
  gear: { title: "Gear", noun: "item", example: "Rope, rations…", count: 1 },
};

interface BelongingsProps {
  sheet: string;
  belongings: BelongingsView;
  /** Null for those who may only read. */
  change: Change | null;
}

/** A counter that has a most is shown among the sheet's meters instead. */
export function Belongings({ sheet, belongings, change }: BelongingsProps) {
  const { counters, gear, notes, notes_readers } = belongings;
  const open = counters
    .filter(({ most }) => most === null)
    .map(({ name, value }) => ({ name, count: value, note: "" }));
  return (
    <>
      <List sheet={sheet} list="counters" items={open} change={change} />
      <List sheet={sheet} list="gear" items={gear} change={change} />
      {notes !== null && (change || notes) && (
        <Titled title="Notes">
          {change ? (
            <Note sheet={sheet} item={null} stored={notes} change={change} />
          ) : (
            <p class="prose">{notes}</p>
          )}
          <p class="note readers">
            <SvgIcon icon={Lock} />
            {READERS[notes_readers]}
          </p>
        </Titled>
      )}
      {notes !== null && !change && (
        <p class="note">
          Gear, counters and notes can be changed here once this is your character on the roster.
        </p>
      )}
    </>
  );
}

interface ListProps {
  sheet: string;
  list: keyof typeof LISTS;
  items: GearItem[];
  change: Change | null;
}

function List({ sheet, list, items, change }: ListProps) {
  const refused = useSignal<string | null>(null);
  const removed = useSignal<GearItem | null>(null);
  if (!change && !items.length) return null;
  const attempt: Change = async (wanted) => {
    removed.value = null;
    refused.value = (await change?.(wanted)) ?? null;
    return refused.value;
  };
  const remove = async (item: GearItem) => {
    if ((await attempt({ change: "remove", list, name: item.name })) === null) removed.value = item;
  };
  const gone = removed.value;
  return (
    <Titled title={LISTS[list].title}>
      <ul class="belongings">
        {items.map((item) => (
          <li key={item.name}>
            <span class="belonging-name">{item.name}</span>
            {change ? (
              <>
                <Count
                  name={item.name}
                  value={item.count}
                  add={(by) => attempt({ change: "count", list, name: item.name, by })}
                  complain={(text) => (refused.value = text)}
                />
                <button
                  type="button"
                  class="quiet icon"
                  aria-label={`Remove ${item.name}`}
                  title="Remove"
                  // The next row moves under the pointer, and a double click must not remove that too.
                  onClick={(event) => event.detail < 2 && void remove(item)}
                >
                  <SvgIcon icon={Trash} />
                </button>
                {list === "gear" && (
                  <Note sheet={sheet} item={item.name} stored={item.note} change={change} />
                )}
              </>
            ) : (
              <>
                <b>{grouped(item.count)}</b>
                {item.note && <span class="sheet-note note">{item.note}</span>}
              </>
            )}
          </li>
        ))}
      </ul>
      {change && <AddForm list={list} add={attempt} complain={(text) => (refused.value = text)} />}
      {refused.value !== null && (
        <p class="error" role="alert">
          {refused.value}
        </p>
      )}
      {gone && (
        <p class="row note" role="status">
          Removed {gone.name}.
          <button type="button" class="small" onClick={() => void attempt({ change: "add", list, ...gone })}>
            Put it back
          </button>
        </p>
      )}
    </Titled>
  );
}

function AddForm({
  list,
  add,
  complain,
}: {
  list: keyof typeof LISTS;
  add: Change;
  complain(text: string): void;
}) {
  const { noun, example, count: usual } = LISTS[list];
  const [name, count, isBusy] = [useSignal(""), useSignal(""), useSignal(false)];
  const submit = async (event: SubmitEvent) => {
    event.preventDefault();
    const field = (event.currentTarget as HTMLFormElement).querySelector("input");
    const [typed, amount] = [name.value, count.value.trim() ? typedChange(count.value, 0) : usual];
    field?.focus();
    if (isBusy.value || !typed.trim()) return;
    if (amount === null || amount < 0) return complain("The count must be a whole number, 0 or more.");
    isBusy.value = true;
    const refused = await add({ change: "add", list, name: typed, count: amount });
    isBusy.value = false;
    if (refused === null && name.value === typed) name.value = count.value = "";
  };
  return (
    <form class="add-belonging" onSubmit={submit}>
      <input
        type="text"
        class="grow"
        aria-label={`New ${noun}`}
        placeholder={example}
        maxLength={80}
        value={name.value}
        onInput={(event) => (name.value = event.currentTarget.value)}
      />
      <input
        type="text"
        inputMode="numeric"
        aria-label={`Count of the new ${noun}`}
        placeholder={String(usual)}
        value={count.value}
        onInput={(event) => (count.value = event.currentTarget.value)}
      />
      <button type="submit" aria-label={`Add the ${noun}`}>
        <SvgIcon icon={Plus} />
        Add
      </button>
    </form>
  );
}
