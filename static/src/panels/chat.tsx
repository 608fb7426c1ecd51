import { SendHorizontal } from "lucide";
import { useRef, useState } from "preact/hooks";
import { type Completion, completionsOf, isWhisper, whisperNames } from "../state/whispers";
import { useSeatState } from "../table/seat-state";
import { useActiveOption } from "../ui/active-option";
import { SvgIcon } from "../ui/icon";

export function Chat({ hidden }: { hidden: boolean }) {
  const { table, message } = useSeatState();
  const text = message.value;
  const box = useRef<HTMLInputElement>(null);
  const [to, setTo] = useState("");
  const [refusal, setRefusal] = useState<string | null>(null);
  const [isTyping, setTyping] = useState(false);
  const others = table.people.value.filter(({ seat, role }) => role === "player" && seat !== table.boot.seat);
  const completions = isTyping && text.includes("/") ? completionsOf(text, whisperNames(table)) : [];
  const active = useActiveOption("completion", completions.length, text);

  const type = (typed: string) => {
    message.value = typed;
    setRefusal(null);
    setTyping(true);
  };
  const complete = (completion: Completion) => {
    type(completion.text);
    box.current?.focus();
  };
  const say = async (event: Event) => {
    event.preventDefault();
    const said = message.value;
    if (!said.trim()) return;
    type("");
    const refused = await table.connection.command({
      do: "say",
      text: said,
      to: to ? [to] : [],
      typed: true,
    });
    if (refused === null) return;
    message.value ||= said;
    setRefusal(refused);
  };
  const press = (event: KeyboardEvent) => {
    const completion = completions[active.index];
    if (!completion || event.isComposing) return;
    if (event.key === "Escape") setTyping(false);
    else if (event.key === "Enter" || (event.key === "Tab" && !event.shiftKey)) complete(completion);
    else if (!active.press(event)) return;
    event.preventDefault();
  };

  return (
    <form class="chat-form" hidden={hidden} onSubmit={say}>
      {refusal && (
        <p id="chat-refusal" class="error" role="alert">
          {refusal}
        </p>
      )}
      <div
        id="completions"
        class="options"
        role="listbox"
        aria-label="Completions"
        hidden={!completions.length}
      >
        {completions.map((each, index) => (
          <button
            key={index}
            id={`completion-${index}`}
            type="button"
            role="option"
            class="quiet"
            tabIndex={-1}
            aria-selected={index === active.index}
            // The box keeps the focus, and a phone its keyboard.
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => complete(each)}
          >
            <span class="clipped">{each.label}</span>
            <span class="note">{each.note}</span>
          </button>
        ))}
      </div>
      <div class="message-row">
        <input
          ref={box}
          id="chat"
          type="text"
          role="combobox"
          aria-label="Message"
          aria-autocomplete="list"
          aria-controls="completions"
          aria-expanded={completions.length > 0}
          aria-activedescendant={active.id}
          aria-describedby={refusal ? "chat-refusal" : undefined}
          placeholder={to ? "Whisper, or /roll" : "Say, /w or /roll"}
          autocomplete="off"
          maxLength={2000}
          value={text}
          onInput={(event) => type(event.currentTarget.value)}
          onKeyDown={press}
          onFocus={() => setTyping(true)}
          onBlur={() => setTyping(false)}
        />
        <select
          aria-label="Send to"
          hidden={isWhisper(text)}
          value={to}
          onChange={(event) => setTo(event.currentTarget.value)}
        >
          <option value="">All</option>
          <option value="gm">{table.isGm ? "Secret" : "GM"}</option>
          {others.map(({ seat, name }) => (
            <option key={seat} value={seat}>
              {name}
            </option>
          ))}
        </select>
        <button
          type="submit"
          class="quiet icon"
          aria-label="Send"
          onMouseDown={(event) => event.preventDefault()}
        >
          <SvgIcon icon={SendHorizontal} />
        </button>
      </div>
    </form>
  );
}
