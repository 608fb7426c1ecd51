import { SendHorizontal } from "lucide";
import { useState } from "preact/hooks";
import { useSeatState } from "../table/seat-state";
import { SvgIcon } from "../ui/icon";

export function Chat({ hidden }: { hidden: boolean }) {
  const { table } = useSeatState();
  const [text, setText] = useState("");
  const [to, setTo] = useState("");
  const others = table.people.value.filter(({ seat, role }) => role === "player" && seat !== table.boot.seat);
  const say = async (event: Event) => {
    event.preventDefault();
    if (!text.trim()) return;
    setText("");
    const said = await table.send({ do: "say", text, to: to ? [to] : [] });
    if (!said) setText((typed) => typed || text);
  };
  return (
    <form class="chat" hidden={hidden} onSubmit={say}>
      <input
        id="chat"
        type="text"
        aria-label="Message"
        placeholder={to ? "Whisper, or /roll 2d6" : "Say, or /roll 2d6"}
        autocomplete="off"
        maxLength={2000}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <select aria-label="Send to" value={to} onChange={(event) => setTo(event.currentTarget.value)}>
        <option value="">All</option>
        <option value="gm">{table.isGm ? "Secret" : "GM"}</option>
        {others.map(({ seat, name }) => (
          <option key={seat} value={seat}>
            {name}
          </option>
        ))}
      </select>
      <button type="submit" class="quiet icon" aria-label="Send">
        <SvgIcon icon={SendHorizontal} />
      </button>
    </form>
  );
}
