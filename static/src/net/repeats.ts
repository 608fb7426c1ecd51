// Nothing is applied twice. Whatever sends a change to the server comes through here, and two rules hold:
//
// - A press that repeats one which has just sent something is ignored: the rest of a double click or a double
//   tap, a second Enter, or a held key.
// - A change is not sent while the very same one still waits for its answer.
//
// Controls inside `data-repeats`, such as a counter's plus and minus, are meant to be pressed many times over.

const DOUBLE_MS = 500;
const DOUBLE_TAP_MS = 350;
const NEARBY_PIXELS = 24;
// A page is not told when its user stops a form that is being sent, so that one is given up after this time.
const SUBMISSION_MS = 20_000;
const TEXT_FIELDS = "textarea, input:not([type=checkbox], [type=radio], [type=submit], [type=button])";

/** `event` began it. One that `isRepeated` has gone on to a second click, tap or key. */
interface Press {
  event: MouseEvent | KeyboardEvent;
  hasSent: boolean;
  isRepeated: boolean;
}

let latest: Press | null = null;
let previous: Press | null = null;
let steps = 0;
let submitted = { identity: "", at: 0 };
const fetching = new Map<string, Promise<Response>>();

/** Whether the press that is under way is to be ignored. The board asks, since it reads taps and not clicks. */
export function isRepeatedPress(): boolean {
  return Boolean(latest?.isRepeated && latest.hasSent);
}

/** Note that the latest press has sent something, or asked whether to. */
export function noteSent(): void {
  if (latest) latest.hasSent = true;
}

/** Equal for two changes if the second only repeats the first. */
export function identityOf(change: unknown): string {
  return JSON.stringify([steps, change]);
}

/** `fetch` for a request that changes something. */
export async function fetchOnce(address: string, request: RequestInit): Promise<Response> {
  noteSent();
  const identity = identityOf([address, contentsOf(request.body)]);
  const response = fetching.get(identity) ?? fetch(address, request).finally(() => fetching.delete(identity));
  fetching.set(identity, response);
  return (await response).clone();
}

/** `form.submit()`, which no listener hears of. */
export function submitOnce(form: HTMLFormElement): void {
  if (isNewSubmission(form, null)) form.submit();
}

/** Every page calls this first. Calling it again does nothing. */
export function ignoreRepeats(): void {
  addEventListener("pointerdown", onPointerDown, true);
  addEventListener("mousedown", onMouseDown, true);
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKeyDown, true);
  addEventListener("input", onInput, true);
  addEventListener("submit", onSubmit);
  addEventListener("pageshow", forgetSubmission);
}

function onPointerDown(event: PointerEvent): void {
  begin(event);
  if (event.pointerType === "touch") joinToPrevious(event, DOUBLE_TAP_MS);
}

/** Only this event says whether the system counts a double click. */
function onMouseDown(event: MouseEvent): void {
  const isTouch = latest?.event instanceof PointerEvent && latest.event.pointerType === "touch";
  if (event.detail > 1 && !isTouch) joinToPrevious(event, DOUBLE_MS);
}

/** A screen reader's click comes with no press, and must not be taken for part of an old one. */
function onClick(event: MouseEvent): void {
  const isRecent = event.timeStamp - (latest?.event.timeStamp ?? 0) < 2 * DOUBLE_MS;
  if (isRepeatedPress() && event.isTrusted && isRecent) ignore(event);
}

function onKeyDown(event: KeyboardEvent): void {
  if (latest?.hasSent && latest.event instanceof KeyboardEvent && repeatsKey(event, latest.event)) {
    latest.isRepeated = true;
    ignore(event);
  } else if (!event.repeat) begin(event);
}

function repeatsKey(event: KeyboardEvent, before: KeyboardEvent): boolean {
  const { key, target } = event;
  if (key !== before.key || (key !== "Enter" && isWithin(target, TEXT_FIELDS))) return false;
  if (event.repeat) return !key.startsWith("Arrow") && key !== "Tab";
  if ((key !== "Enter" && key !== " ") || isWithin(target, "[data-repeats]")) return false;
  // The first press may have closed what had the focus.
  const isSamePlace =
    target === before.target || isWithin(target, "canvas") || !(before.target as Node).isConnected;
  return isSamePlace && event.timeStamp - before.timeStamp < DOUBLE_MS;
}

/** Text that is pasted or dictated between two Enters makes the second a new one. */
function onInput({ target }: Event): void {
  if (latest && isWithin(target, TEXT_FIELDS)) latest.hasSent = false;
}

function onSubmit(event: SubmitEvent): void {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || !(form instanceof HTMLFormElement)) return;
  if (form.getAttribute("method")?.toLowerCase() !== "post") return;
  if (!isNewSubmission(form, submitter)) event.preventDefault();
}

function isNewSubmission(form: HTMLFormElement, submitter: HTMLElement | null): boolean {
  noteSent();
  const button = ["formaction", "name", "value"].map((name) => submitter?.getAttribute(name));
  const identity = identityOf([form.getAttribute("action"), button, contentsOf(new FormData(form))]);
  if (identity === submitted.identity && performance.now() - submitted.at < SUBMISSION_MS) return false;
  submitted = { identity, at: performance.now() };
  return true;
}

function forgetSubmission(): void {
  submitted = { identity: "", at: 0 };
}

function begin(event: MouseEvent | KeyboardEvent): void {
  [previous, latest] = [latest, { event, hasSent: false, isRepeated: false }];
  if (isWithin(event.target, "[data-repeats]")) steps++;
}

function joinToPrevious(event: MouseEvent, ms: number): void {
  const before = previous?.event;
  if (!previous || !(before instanceof MouseEvent) || event.timeStamp - before.timeStamp > ms) return;
  if (isWithin(event.target, `[data-repeats], ${TEXT_FIELDS}`)) return;
  if (Math.hypot(event.clientX - before.clientX, event.clientY - before.clientY) > NEARBY_PIXELS) return;
  latest = { ...previous, hasSent: previous.hasSent || latest?.hasSent === true, isRepeated: true };
}

function isWithin(target: EventTarget | null, selector: string): boolean {
  return target instanceof Element && target.closest(selector) !== null;
}

function ignore(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function contentsOf(body: RequestInit["body"]): unknown {
  if (!(body instanceof FormData)) return String(body);
  return [...body].map(([name, value]) => [name, value instanceof File ? [value.name, value.size] : value]);
}
