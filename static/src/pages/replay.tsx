import "../replay/replay.css";
import { render } from "preact";
import type { Replay, ReplayBoot, ReplayProgress } from "../net/generated";
import { retryFailedPictures } from "../net/pictures";
import { ignoreRepeats } from "../net/repeats";
import { checkAccessWhenRestored } from "../net/restored";
import { atMoment } from "../replay/dialogs";
import { ReplayPage } from "../replay/page";
import { Playback } from "../replay/playback";
import { pressKey } from "../replay/playback-bar";
import { duration } from "../ui/format";
import { followTheme } from "../ui/preferences";
import { listenForGestures } from "../ui/sound/speaker";

const LOADING = "Winding back…";
const RETRY_MS = 3000;
// Safari throws once a page has rewritten its address too often.
const ADDRESS_MS = 400;

const boot: ReplayBoot = JSON.parse(document.getElementById("boot")?.textContent ?? "");
const app = document.getElementById("app") ?? document.body;

function say(heading: string, text: string, progress?: ReplayProgress): void {
  render(
    <main class="page-message">
      <h1>{heading}</h1>
      <p role="status">{text}</p>
      {progress && <progress aria-label="Loading the replay" max={100} value={progress.percent} />}
      <a href={boot.back}>{boot.back_label}</a>
    </main>,
    app,
  );
}

/** Resolves to the replay, or else to the response's status, which is 0 if there was no response. */
async function fetchReplay(onProgress?: (progress: ReplayProgress) => void): Promise<Replay | number> {
  const at = new URLSearchParams(location.search).get("at");
  const address = new URL(at ? atMoment(boot.data, at) : boot.data, location.href);
  address.searchParams.set("progress", "");
  try {
    // The server builds a little more for each request, so closing the page stops its work.
    for (;;) {
      const response = await fetch(address);
      if (response.status !== 202) return response.status === 200 ? await response.json() : response.status;
      const progress: ReplayProgress = await response.json();
      onProgress?.(progress);
    }
  } catch {
    return 0;
  }
}

function show(replay: Replay): void {
  const playback = new Playback(replay);
  playback.onEnd = async () => {
    const longer = await fetchReplay();
    if (typeof longer !== "number" && longer.steps.length > playback.last.value + 1)
      playback.replay.value = longer;
  };
  let timer: ReturnType<typeof setTimeout> | undefined;
  playback.currentStep.subscribe((currentStep) => {
    clearTimeout(timer);
    if (currentStep)
      timer = setTimeout(
        () => history.replaceState(null, "", atMoment(location.href, currentStep.key)),
        ADDRESS_MS,
      );
  });
  addEventListener("keydown", (event) => pressKey(playback, event));
  document.title = `Replay · ${replay.view.name} · Hexfront`;
  render(<ReplayPage boot={boot} playback={playback} />, app);
}

async function load(): Promise<void> {
  const replay = await fetchReplay((progress) => say("Replay", LOADING, progress));
  if (typeof replay !== "number") return show(replay);
  if (replay === 404) return say("This replay is gone", "Its link was withdrawn, or its fight was deleted.");
  if (replay === 204) say("Not yet", `This link runs ${duration(boot.delay)} behind the table.`);
  else say("Replay", "The server is not answering. Still trying…");
  setTimeout(load, RETRY_MS);
}

ignoreRepeats();
retryFailedPictures();
listenForGestures();
followTheme();
checkAccessWhenRestored();
say("Replay", LOADING);
void load();
