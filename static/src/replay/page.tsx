import { useSignal } from "@preact/signals";
import {
  ArrowLeft,
  ChartColumn,
  Download,
  GitFork,
  History,
  Link,
  Maximize,
  ScrollText,
  SunMoon,
  X,
} from "lucide";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Surface } from "../board/renderer";
import { Screen } from "../broadcast/spectator-board";
import { Order } from "../broadcast/turn-order";
import type { ReplayBoot, UnitView } from "../net/generated";
import { PHONE } from "../state/layout";
import { duration, titled } from "../ui/format";
import { Glyph, IconButton } from "../ui/icon";
import { Line, Sentence } from "../ui/log-line";
import { lightTheme } from "../ui/preferences";
import { CardTable, Diagram, Portrait, Stats, Vitals } from "../ui/readouts";
import { atMoment, Dialog, Fork, Share } from "./dialogs";
import type { Projector } from "./playback";
import { Transport } from "./playback-bar";
import { RecapView } from "./recap";

// The whole log is in the download. Drawing thousands of lines would make scrubbing stutter.
const LINES = 120;
const CAPTIONS = 2;

type Popup = "recap" | "share" | "fork" | null;

export function ReplayPage({ boot, projector }: { boot: ReplayBoot; projector: Projector }) {
  const clearing = useRef<HTMLDivElement>(null);
  const surface = useRef<Surface | null>(null);
  const picked = useSignal<string | null>(null);
  const popup = useSignal<Popup>(location.hash === "#recap" ? "recap" : null);
  const isPhone = matchMedia(PHONE).matches;
  const showsLog = useSignal(!isPhone);
  const [view, at] = [projector.view.value, projector.take.value?.key ?? ""];
  const unit = Object.values(view.units).find(({ id }) => id === picked.value);
  const open = (which: Popup) => () => {
    projector.pause();
    popup.value = which;
  };
  useEffect(() => surface.current?.mark({ selected: unit ? [unit.id] : [] }), [unit?.id]);
  projector.onJump = () => surface.current?.skipAnimations();
  return (
    <div class="table replay">
      <header class="top">
        <a class="button quiet icon" href={boot.back} aria-label={boot.back_label} title={boot.back_label}>
          <Glyph icon={ArrowLeft} />
        </a>
        <div class="heading">
          <h1 title={view.name}>{view.name}</h1>
          <b>Replay</b>
        </div>
        <Order view={view} onPick={(id) => (picked.value = id === picked.value ? null : id)} />
        <button type="button" class="quiet" onClick={open("recap")}>
          <Glyph icon={ChartColumn} />
          <span class="wordy">Recap</span>
        </button>
        {boot.fork && (
          <button type="button" class="quiet" onClick={open("fork")}>
            <Glyph icon={GitFork} />
            <span class="wordy">Fork</span>
          </button>
        )}
        {boot.others && (
          <a class="button quiet icon" href={boot.others} aria-label="All replays" title="All replays">
            <Glyph icon={History} />
          </a>
        )}
        <IconButton icon={Link} label="Link to this moment" onClick={open("share")} />
        <IconButton
          icon={ScrollText}
          label="Log"
          pressed={showsLog.value}
          onClick={() => (showsLog.value = !showsLog.value)}
        />
      </header>
      <main>
        <Screen
          feed={projector}
          clearing={clearing}
          closeUps={isPhone}
          gestures={{ tap: (on) => (picked.value = on.unit) }}
          onSurface={(made) => (surface.current = made)}
        />
        <div class="left">{unit && <Card unit={unit} onClose={() => (picked.value = null)} />}</div>
        <div class="clearing" ref={clearing}>
          <div class="banners">
            {boot.delay > 0 && <p class="banner tone-info">Up to {duration(boot.delay)} ago</p>}
          </div>
          <div class="notices">
            <div class="ticker" hidden={showsLog.value}>
              {projector.take.value?.log.slice(-CAPTIONS).map((line) => (
                <p key={line.id}>
                  <Sentence line={line} />
                </p>
              ))}
            </div>
          </div>
          <div class="map-foot">
            <Lenses boot={boot} at={at} />
            <div class="zoom panel">
              <IconButton
                icon={SunMoon}
                label="Switch theme"
                onClick={() => (lightTheme.value = !lightTheme.value)}
              />
              <IconButton icon={Maximize} label="Show the whole map" onClick={() => surface.current?.fit()} />
            </div>
          </div>
        </div>
        <div class="right">{showsLog.value && <Log boot={boot} projector={projector} />}</div>
        <div class="bottom">
          <Transport projector={projector} />
        </div>
      </main>
      {popup.value === "recap" && (
        <Dialog title={projector.isOver.value ? "Recap" : "Recap so far"} wide onClose={open(null)}>
          <RecapView recap={projector.reel.value.recap} />
        </Dialog>
      )}
      {popup.value === "share" && (
        <Dialog title="Link to this moment" onClose={open(null)}>
          <Share boot={boot} at={at} />
        </Dialog>
      )}
      {popup.value === "fork" && (
        <Dialog title={`Fork from here: ${projector.chapter.value?.name}`} onClose={open(null)}>
          <Fork boot={boot} at={at} />
        </Dialog>
      )}
    </div>
  );
}

function Lenses({ boot: { lenses }, at }: { boot: ReplayBoot; at: string }) {
  if (!lenses.length) return null;
  return (
    <nav class="panel segments lenses" aria-label="Whose knowledge">
      {lenses.map(({ label, page, current }) => (
        <a key={page} class="button quiet small" href={atMoment(page, at)} aria-current={current}>
          {label}
        </a>
      ))}
    </nav>
  );
}

function Log({ boot, projector }: { boot: ReplayBoot; projector: Projector }) {
  const scroller = useRef<HTMLDivElement>(null);
  const lines = projector.lines(LINES);
  useLayoutEffect(() => scroller.current?.scrollTo({ top: scroller.current.scrollHeight }), [lines.at(-1)]);
  return (
    <section class="panel log" aria-label="Log so far">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls. */}
      <div class="lines" ref={scroller} tabIndex={0}>
        <div role="log" aria-label="Log">
          {lines.map((line) => (
            <Line key={line.id} line={line} reachable />
          ))}
        </div>
      </div>
      <div class="panel-foot">
        <a class="button quiet small grow" href={boot.log}>
          <Glyph icon={Download} />
          Download as Markdown
        </a>
      </div>
    </section>
  );
}

function Card({ unit, onClose }: { unit: UnitView; onClose(): void }) {
  return (
    <section class="panel unit" aria-label="Unit">
      <div class="panel-head">
        <Portrait unit={unit} />
        <div class="grow">
          <h2>{unit.name}</h2>
          <p class="note">{unit.card.subtitle || titled(unit.side)}</p>
        </div>
        <IconButton icon={X} label="Stop inspecting" onClick={onClose} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls. */}
      <div class="panel-body" tabIndex={0}>
        <Vitals unit={unit} />
        <Stats stats={unit.card.stats} look="tiles" />
        <Diagram parts={unit.card.diagram} />
        {unit.card.tables.map((table) => (
          <CardTable key={table.title} table={table} open={false} />
        ))}
      </div>
    </section>
  );
}
