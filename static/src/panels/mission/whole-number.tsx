import { useId, useState } from "preact/hooks";

interface WholeNumberProps {
  label: string;
  value: number | null;
  /** What an empty field means. */
  placeholder?: string;
  /** Resolves to the refusal, or to null. */
  save(value: number | null): Promise<string | null>;
}

/** A number that is stored as soon as it is typed. One that is refused stays, with the cause beside it. */
export function WholeNumber({ label, value, placeholder, save }: WholeNumberProps) {
  const id = useId();
  const [typed, setTyped] = useState<string | null>(null);
  const [refusal, setRefusal] = useState<string | null>(null);
  const store = async (text: string) => {
    const refused = await save(text === "" ? null : Number(text));
    setRefusal(refused?.replace(/^[\w.]+: /, "") ?? null);
    if (refused === null) setTyped((latest) => (latest === text ? null : latest));
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="number"
        placeholder={placeholder}
        aria-invalid={refusal !== null}
        value={typed ?? value ?? ""}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onChange={(event) => void store(event.currentTarget.value)}
      />
      <div class="about">
        {refusal && (
          <p class="error" role="alert">
            {refusal}
          </p>
        )}
      </div>
    </div>
  );
}
