import { useSignal } from "@preact/signals";
import { Lock, Plus, Trash } from "lucide";
import type { BelongingsView, GearItem, SheetChange } from "../net/generated";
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

/** A refusal shows beside its item, and a removed item leaves a line in its place, since a list can be long. */
function List({ sheet, list, items, change }: ListProps) {
  /** With no `name`, it is about adding one. */
  const refused = useSignal<{ name: string | null; text: string | null } | null>(null);
  const removed = useSignal<{ item: GearItem; index: number } | null>(null);
  if (!change && !items.length) return null;
  const complain = (name: string | null) => (text: string | null) => {
    refused.value = { name, text };
  };
  const attempt = async (name: string | null, wanted: SheetChange) => {
    const text = (await change?.(wanted)) ?? null;
    complain(name)(text);
    return text;
  };
  const refusalOf = (name: string | null) => {
    const about = items.find((item) => item.name === refused.value?.name)?.name ?? null;
    return (
      about === name &&
      refused.value?.text && (
        <p class="error" role="alert">
          {refused.value.text}
        </p>
      )
    );
  };
  const remove = async (item: GearItem, index: number) => {
    if ((await attempt(item.name, { change: "remove", list, name: item.name })) === null)
      removed.value = { item, index };
  };
  const rows = items.map((item, index) => (
    <li key={item.name}>
      <span class="belonging-name">{item.name}</span>
      {change ? (
        <>
          <Count
            name={item.name}
            value={item.count}
            add={(by) => attempt(item.name, { change: "count", list, name: item.name, by })}
            complain={complain(item.name)}
          />
          <button
            type="button"
            class="quiet icon"
            aria-label={`Remove ${item.name}`}
            title="Remove"
            onClick={() => void remove(item, index)}
          >
            <SvgIcon icon={Trash} />
          </button>
          {list === "gear" && <Note sheet={sheet} item={item.name} stored={item.note} change={change} />}
          {refusalOf(item.name)}
        </>
      ) : (
        <>
          <b>{grouped(item.count)}</b>
          {item.note && <span class="sheet-note note">{item.note}</span>}
        </>
      )}
    </li>
  ));
  const gone = removed.value;
  if (gone && !items.some(({ name }) => name === gone.item.name)) {
    const putBack = async () => {
      if ((await attempt(null, { change: "add", list, ...gone.item })) === null) removed.value = null;
    };
    rows.splice(
      gone.index,
      0,
      <li key="">
        <p class="row note" role="status">
          Removed {gone.item.name}.
          <button type="button" class="small" onClick={() => void putBack()}>
            Put it back
          </button>
        </p>
      </li>,
    );
  }
  return (
    <Titled title={LISTS[list].title}>
      <ul class="belongings">{rows}</ul>
      {change && <AddForm list={list} add={(wanted) => attempt(null, wanted)} complain={complain(null)} />}
      {refusalOf(null)}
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
