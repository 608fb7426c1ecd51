import { ChevronLeft, ChevronRight, Pause, Play, SkipBack, SkipForward } from "lucide";
import { Glyph, IconButton } from "../ui/icon";
import { type Projector, SPEEDS } from "./playback";

export function Transport({ projector }: { projector: Projector }) {
  const [place, last, playing] = [projector.place.value, projector.last.value, projector.playing.value];
  const [chapters, chapter] = [projector.chapters.value, projector.chapter.value];
  return (
    <section class="panel transport" aria-label="Playback">
      <div class="buttons">
        <IconButton icon={SkipBack} label="Previous round" onClick={() => projector.skip(-1)} />
        <IconButton icon={ChevronLeft} label="Previous action" onClick={() => projector.step(-1)} />
        <button
          type="button"
          class="primary icon"
          aria-label={playing ? "Pause" : "Play"}
          title={playing ? "Pause" : "Play"}
          onClick={() => projector.toggle()}
        >
          <Glyph icon={playing ? Pause : Play} />
        </button>
        <IconButton icon={ChevronRight} label="Next action" onClick={() => projector.step(1)} />
        <IconButton icon={SkipForward} label="Next round" onClick={() => projector.skip(1)} />
      </div>
      <div class="scrubber">
        <div class="ticks">
          {chapters.slice(1).map((each) => (
            <span key={each.place} style={{ left: `${(each.place / last) * 100}%` }} />
          ))}
        </div>
        <input
          type="range"
          aria-label="Moment"
          aria-valuetext={`${chapter?.name}, ${place} of ${last}`}
          min={0}
          max={last}
          value={place}
          onInput={(event) => projector.seek(event.currentTarget.valueAsNumber)}
        />
      </div>
      <span class="count faint">
        {place} / {last}
      </span>
      <select
        class="round"
        aria-label="Round"
        value={chapter?.place}
        onChange={(event) => projector.seek(Number(event.currentTarget.value))}
      >
        {chapters.map((each) => (
          <option key={each.place} value={each.place}>
            {each.name}
          </option>
        ))}
      </select>
      <select
        class="speed"
        aria-label="Speed"
        value={projector.speed.value}
        onChange={(event) => (projector.speed.value = Number(event.currentTarget.value))}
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

/** The keys of a video player, wherever the focus has no use for them. */
export function pressKey(projector: Projector, event: KeyboardEvent): void {
  const within = (selector: string) => event.target instanceof Element && event.target.closest(selector);
  if (event.ctrlKey || event.metaKey || event.altKey || within("dialog, select")) return;
  if (event.key === " " && within("button, a, summary")) return;
  const move = (by: 1 | -1) => () => (event.shiftKey ? projector.skip(by) : projector.step(by));
  const action = new Map([
    [" ", () => projector.toggle()],
    ["ArrowLeft", move(-1)],
    ["ArrowRight", move(1)],
    ["Home", () => projector.seek(0)],
    ["End", () => projector.seek(projector.last.value)],
  ]).get(event.key);
  if (!action) return;
  event.preventDefault();
  action();
}
