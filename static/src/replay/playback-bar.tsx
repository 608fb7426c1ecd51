import { ChevronLeft, ChevronRight, Pause, Play, SkipBack, SkipForward } from "lucide";
import { IconButton, SvgIcon } from "../ui/icon";
import { type Playback, SPEEDS } from "./playback";

export function PlaybackBar({ playback }: { playback: Playback }) {
  const [position, last, playing] = [playback.position.value, playback.last.value, playback.playing.value];
  const [chapters, chapter] = [playback.chapters.value, playback.chapter.value];
  return (
    <section class="panel playback-bar" aria-label="Playback">
      <div class="buttons">
        <IconButton icon={SkipBack} label="Previous round" onClick={() => playback.skip(-1)} />
        <IconButton icon={ChevronLeft} label="Previous action" onClick={() => playback.step(-1)} />
        <button
          type="button"
          class="primary icon"
          aria-label={playing ? "Pause" : "Play"}
          title={playing ? "Pause" : "Play"}
          onClick={() => playback.toggle()}
        >
          <SvgIcon icon={playing ? Pause : Play} />
        </button>
        <IconButton icon={ChevronRight} label="Next action" onClick={() => playback.step(1)} />
        <IconButton icon={SkipForward} label="Next round" onClick={() => playback.skip(1)} />
      </div>
      <div class="scrubber">
        <div class="ticks">
          {chapters.slice(1).map((each) => (
            <span key={each.position} style={{ left: `${(each.position / last) * 100}%` }} />
          ))}
        </div>
        <input
          type="range"
          aria-label="Moment"
          aria-valuetext={`${chapter?.name}, ${position} of ${last}`}
          min={0}
          max={last}
          value={position}
          onInput={(event) => playback.seek(event.currentTarget.valueAsNumber)}
        />
      </div>
      <span class="count faint">
        {position} / {last}
      </span>
      <select
        class="round"
        aria-label="Round"
        value={chapter?.position}
        onChange={(event) => playback.seek(Number(event.currentTarget.value))}
      >
        {chapters.map((each) => (
          <option key={each.position} value={each.position}>
            {each.name}
          </option>
        ))}
      </select>
      <select
        class="speed"
        aria-label="Speed"
        value={playback.speed.value}
        onChange={(event) => (playback.speed.value = Number(event.currentTarget.value))}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
    </section>
  );
}

/** Handles a video player's keys, unless the focused element needs them. */
export function pressKey(playback: Playback, event: KeyboardEvent): void {
  const within = (selector: string) => event.target instanceof Element && event.target.closest(selector);
  if (event.ctrlKey || event.metaKey || event.altKey || within("dialog, select")) return;
  if (event.key === " " && within("button, a, summary")) return;
  const move = (by: 1 | -1) => () => (event.shiftKey ? playback.skip(by) : playback.step(by));
  const action = new Map([
    [" ", () => playback.toggle()],
    ["ArrowLeft", move(-1)],
    ["ArrowRight", move(1)],
    ["Home", () => playback.seek(0)],
    ["End", () => playback.seek(playback.last.value)],
  ]).get(event.key);
  if (!action) return;
  event.preventDefault();
  action();
}
