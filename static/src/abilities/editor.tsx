import "./abilities.css";
import { BookPlus, Dices, Download, X } from "lucide";
import { createPortal } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { fieldErrorOf } from "../forms/field-error";
import { type FormValues, shapeOf } from "../forms/schema";
import type { AbilityForms, KeptAbility, TrialView } from "../net/generated";
import { keepUnsavedEdits, unsavedEdits } from "../net/unsaved";
import { IconButton, SvgIcon } from "../ui/icon";
import { countersOf, nameOf } from "./draft";
import { AbilityFields } from "./parts";
import { useReadings } from "./readings";
import type { AbilityServer, Answer } from "./server";
import { type Notice, NoticeLine, Starting } from "./starting";
import { TrialResult } from "./trial";

interface EditorProps {
  server: AbilityServer;
  /** With none, the editor first offers what to start from. */
  ability?: FormValues;
  /** The library's entry that is being changed. */
  kept?: KeptAbility;
  /** The rest of the sheet that it is for. With none, it is for the library. */
  sheet?: { values: FormValues; put(ability: FormValues): void };
  onClose(): void;
}

/** It stands outside the page's own form, so that neither submits the other. */
export function AbilityEditor(props: EditorProps) {
  const { server, onClose } = props;
  const [ability, setAbility] = useState(props.ability);
  const [isDirty, setDirty] = useState(false);
  const [isLeaving, setLeaving] = useState(false);
  const [name] = useState(() => `ability ${props.ability ? nameOf(props.ability) : ""}`);
  const [left, setLeft] = useState(() => unsavedEdits<FormValues>(name));
  const edit = (next: FormValues) => {
    setAbility(next);
    setDirty(true);
    setLeaving(false);
    setLeft(null);
    keepUnsavedEdits(name, next);
  };
  const forget = () => {
    setLeft(null);
    keepUnsavedEdits(name, null);
  };
  const dialog = useRef<HTMLDialogElement>(null);
  const forms = server.forms.value;
  useEffect(() => {
    dialog.current?.showModal();
    server.load();
  }, []);
  useEffect(() => {
    const guard = (event: Event) => isDirty && event.preventDefault();
    addEventListener("beforeunload", guard);
    return () => removeEventListener("beforeunload", guard);
  }, [isDirty]);
  const close = () => dialog.current?.close();
  const leave = () => (isDirty ? setLeaving(true) : close());
  return createPortal(
    <dialog
      ref={dialog}
      class="panel ability-editor"
      aria-label="Ability editor"
      onClose={() => {
        if (isDirty) forget();
        onClose();
      }}
      onCancel={(event) => {
        // A file field's own "cancel" bubbles up to here.
        if (event.target !== event.currentTarget) return;
        event.preventDefault();
        leave();
      }}
    >
      <div class="panel-head">
        <h2 class="grow clipped">{ability ? nameOf(ability) || "Ability" : "What should it start from?"}</h2>
        <IconButton icon={X} label="Close" onClick={leave} />
      </div>
      {isLeaving && (
        <div class="warning tone-warn leaving" role="alert">
          <span class="grow">Your changes are not saved.</span>
          <button type="button" onClick={() => setLeaving(false)}>
            Keep editing
          </button>
          <button type="button" class="caution" onClick={close}>
            Discard
          </button>
        </div>
      )}
      {left && (
        <div class="warning tone-info leaving" role="status">
          <span class="grow">You left {nameOf(left) || "an ability"} with changes that were not saved.</span>
          <button type="button" onClick={() => edit(left)}>
            Restore them
          </button>
          <button type="button" onClick={forget}>
            Discard them
          </button>
        </div>
      )}
      {!forms ? (
        <p class="panel-body faint">{server.failure.value ?? "Loading…"}</p>
      ) : ability ? (
        <Writing {...props} forms={forms} ability={ability} onChange={edit} onClose={close} />
      ) : (
        <Starting server={server} forms={forms} onPick={setAbility} />
      )}
    </dialog>,
    document.body,
  );
}

interface WritingProps extends EditorProps {
  forms: AbilityForms;
  ability: FormValues;
  onChange(ability: FormValues): void;
}

function Writing({ server, forms, ability, sheet, onChange, onClose, ...props }: WritingProps) {
  const [kept, setKept] = useState(props.kept);
  const [isShared, setShared] = useState(kept?.shared ?? false);
  const [notice, setNotice] = useState<Notice | null>(null);
  const [trial, setTrial] = useState<{ of: FormValues; seed: number; answer: Answer<TrialView> } | null>(
    null,
  );
  const [isPlain, setPlain] = useState(false);
  const [isBusy, setBusy] = useState(false);
  const [form, results, sentence] = [useRef<HTMLDivElement>(null), useRef<HTMLElement>(null), useRef("")];
  const counters = countersOf(sheet?.values);
  const { readings, isCurrent } = useReadings(server, [ability], counters);
  const [reading] = readings;
  const error = reading?.refusal ? fieldErrorOf(reading.refusal, "ability", forms.schema, ability) : null;
  sentence.current = reading?.sentence || sentence.current;
  useEffect(() => form.current?.focus(), []);
  useEffect(() => {
    if (trial) results.current?.scrollIntoView({ block: "start" });
  }, [trial]);

  const showError = () => form.current?.querySelector(".error")?.scrollIntoView({ block: "center" });
  const fail = (text: string) => setNotice({ text: text.replace(/^ability\S*: /, ""), isError: true });
  /** A button can be pressed before the latest keys have been read, so it asks for itself. */
  const ifSound = (work: () => unknown) => async () => {
    if (isBusy) return;
    setBusy(true);
    setNotice(null);
    const answer = await server.read([ability], counters);
    if (typeof answer === "string") fail(answer);
    else if (answer.readings[0]?.refusal) showError();
    else await work();
    setBusy(false);
  };
  const tryIt = ifSound(async () => {
    const seed = trial?.of === ability ? trial.seed + 1 : 0;
    const answer = await server.trial({
      ability,
      counters,
      seed,
      sheet: isPlain ? undefined : sheet?.values,
    });
    setTrial({ of: ability, seed, answer });
  });
  const keep = ifSound(async () => {
    const answer = await server.keep(ability, isShared, kept);
    const id = typeof answer === "string" ? kept?.id : answer.saved[0];
    setKept(server.forms.value?.library.kept.find((each) => each.id === id));
    if (typeof answer === "string") fail(answer);
    else if (sheet) setNotice({ text: "It is in the campaign's library.", isError: false });
    else onClose();
  });
  const download = ifSound(async () => {
    const failure = await server.download([ability]);
    if (failure) fail(failure);
  });
  const put = ifSound(() => {
    sheet?.put(ability);
    onClose();
  });

  return (
    <>
      <div class={error ? "readback wrong" : "readback"} aria-busy={!isCurrent}>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls. */}
        <output aria-label="It reads" tabIndex={0}>
          {sentence.current}
        </output>
      </div>
      <div class="writing">
        <div ref={form} class="definition" tabIndex={-1}>
          <AbilityFields
            form={{ root: forms.schema, catalogue: {}, error: error && { ...error, isLive: true } }}
            shape={shapeOf(forms.schema, forms.schema)}
            path={[]}
            label="Ability"
            value={ability}
            place={{
              offered: forms.offered,
              counters: [...counters, ...countersOf(ability)],
              use: "passive",
              isGiven: false,
            }}
            onChange={(next) => onChange(next as FormValues)}
          />
          {!sheet && (
            <label class="check">
              <input
                type="checkbox"
                checked={isShared}
                onChange={(event) => setShared(event.currentTarget.checked)}
              />
              Every player may read and copy it
            </label>
          )}
        </div>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls. */}
        <section ref={results} class="trial" aria-label="Trial" tabIndex={0}>
          <h3>Against a dummy</h3>
          {typeof trial?.answer === "string" && <p class="error">{trial.answer}</p>}
          {trial && trial.of !== ability && (
            <p class="note">You have changed the ability since this trial.</p>
          )}
          {typeof trial?.answer === "object" ? (
            <TrialResult trial={trial.answer} />
          ) : (
            <p class="faint">Try it plays a small fight with an ally and a dummy. Nothing of it is kept.</p>
          )}
          {sheet && (
            <label class="check">
              <input
                type="checkbox"
                checked={isPlain}
                onChange={(event) => setPlain(event.currentTarget.checked)}
              />
              Try it on a plain sheet instead of this one
            </label>
          )}
        </section>
      </div>
      <div class="panel-foot" aria-busy={isBusy}>
        {error && (
          <button type="button" class="quiet small danger mend" onClick={showError}>
            {error.path.length ? "Something needs mending. Show me" : error.message.replace(/^ability: /, "")}
          </button>
        )}
        <NoticeLine notice={notice} />
        <button type="button" onClick={tryIt}>
          <SvgIcon icon={Dices} />
          Try it
        </button>
        <button type="button" class="minor" title="Export as a file" onClick={download}>
          <SvgIcon icon={Download} />
          <span>Export</span>
        </button>
        {sheet && (
          <button type="button" class="minor" title="Save to the library" onClick={keep}>
            <SvgIcon icon={BookPlus} />
            <span>Save to the library</span>
          </button>
        )}
        <button type="button" class="primary" onClick={sheet ? put : keep}>
          {sheet ? "Put on the sheet" : "Save to the library"}
        </button>
      </div>
    </>
  );
}
