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
import type { Renderer } from "../board/renderer";
import { SpectatorBoard } from "../broadcast/spectator-board";
import { TurnOrder } from "../broadcast/turn-order";
import type { ReplayBoot, UnitView } from "../net/generated";
import { PHONE } from "../state/layout";
import { EffectSettingsButton } from "../ui/effect-settings";
import { duration, titled } from "../ui/format";
import { IconButton, SvgIcon } from "../ui/icon";
import { Legend, lastingOverlays } from "../ui/legend";
import { LogEntry, Sentence } from "../ui/log-line";
import { MissionSummary, resultOf } from "../ui/mission";
import { lightTheme } from "../ui/preferences";
import { CardTable, Diagram, Portrait, Stats, Vitals } from "../ui/readouts";
import { hush } from "../ui/sound/speaker";
import { atMoment, Dialog, ForkForm, ShareLink } from "./dialogs";
import type { Playback } from "./playback";
import { PlaybackBar } from "./playback-bar";
import { RecapView } from "./recap";

// The whole log is in the download. Drawing thousands of lines would make scrubbing stutter.
const LINES = 120;
const CAPTIONS = 2;

type Popup = "recap" | "share" | "fork" | null;

export function ReplayPage({ boot, playback }: { boot: ReplayBoot; playback: Playback }) {
  const uncovered = useRef<HTMLDivElement>(null);
  const renderer = useRef<Renderer | null>(null);
  const picked = useSignal<string | null>(null);
  const popup = useSignal<Popup>(location.hash === "#recap" ? "recap" : null);
  const isPhone = matchMedia(PHONE).matches;
  const showsLog = useSignal(!isPhone);
  const [view, at] = [playback.view.value, playback.currentStep.value?.key ?? ""];
  const unit = Object.values(view.units).find(({ id }) => id === picked.value);
  const open = (which: Popup) => () => {
    playback.pause();
    popup.value = which;
  };
  useEffect(() => renderer.current?.highlight({ selected: unit ? [unit.id] : [] }), [unit?.id]);
  playback.onJump = () => {
    renderer.current?.skipAnimations();
    hush();
  };
  return (
    <div class="table replay">
      <header class="top">
        <a class="button quiet icon" href={boot.back} aria-label={boot.back_label} title={boot.back_label}>
          <SvgIcon icon={ArrowLeft} />
        </a>
        <div class="heading">
          <h1 title={view.name}>{view.name}</h1>
          <b>Replay</b>
        </div>
        <TurnOrder view={view} onPick={(id) => (picked.value = id === picked.value ? null : id)} />
        <button type="button" class="quiet" onClick={open("recap")}>
          <SvgIcon icon={ChartColumn} />
          <span class="button-text">Recap</span>
        </button>
        {boot.fork && (
          <button type="button" class="quiet" onClick={open("fork")}>
            <SvgIcon icon={GitFork} />
            <span class="button-text">Fork</span>
          </button>
        )}
        {boot.others && (
          <a class="button quiet icon" href={boot.others} aria-label="All replays" title="All replays">
            <SvgIcon icon={History} />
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
        <SpectatorBoard
          source={playback}
          uncovered={uncovered}
          closeUps={isPhone}
          gestures={{ tap: (on) => (picked.value = on.unit) }}
          onRenderer={(made) => (renderer.current = made)}
        />
        <div class="left">{unit && <Card unit={unit} onClose={() => (picked.value = null)} />}</div>
        <div class="uncovered" ref={uncovered}>
          <div class="banners">
            {boot.delay > 0 && <p class="banner tone-info">Up to {duration(boot.delay)} ago</p>}
            {view.turn.phase === "ended" && resultOf(view) && (
              <p class="banner tone-accent">{resultOf(view)}</p>
            )}
          </div>
          <div class="notices">
            <div class="recent-lines" hidden={showsLog.value}>
              {playback.currentStep.value?.log.slice(-CAPTIONS).map((line) => (
                <p key={line.id}>
                  <Sentence line={line} />
                </p>
              ))}
            </div>
          </div>
          <div class="map-foot">
            <Viewpoints boot={boot} at={at} />
            <Legend overlays={lastingOverlays(view)} folded={isPhone} />
            <div class="panel effect-button">
              <EffectSettingsButton />
            </div>
            <div class="zoom panel">
              <IconButton
                icon={SunMoon}
                label="Switch theme"
                onClick={() => (lightTheme.value = !lightTheme.value)}
              />
              <IconButton
                icon={Maximize}
                label="Show the whole map"
                onClick={() => renderer.current?.fit()}
              />
            </div>
          </div>
        </div>
        <div class="right">
          {showsLog.value && !isPhone && view.mission && (
            // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls.
            <div class="panel mission-card" tabIndex={0}>
              <MissionSummary mission={view.mission} />
            </div>
          )}
          {showsLog.value && <Log boot={boot} playback={playback} />}
        </div>
        <div class="bottom">
          <PlaybackBar playback={playback} />
        </div>
      </main>
      {popup.value === "recap" && (
        <Dialog title={playback.isOver.value ? "Recap" : "Recap so far"} wide onClose={open(null)}>
          <RecapView recap={playback.replay.value.recap} />
        </Dialog>
      )}
      {popup.value === "share" && (
        <Dialog title="Link to this moment" onClose={open(null)}>
          <ShareLink boot={boot} at={at} />
        </Dialog>
      )}
      {popup.value === "fork" && (
        <Dialog title={`Fork from here: ${playback.chapter.value?.name}`} onClose={open(null)}>
          <ForkForm boot={boot} at={at} />
        </Dialog>
      )}
    </div>
  );
}

function Viewpoints({ boot: { viewpoints }, at }: { boot: ReplayBoot; at: string }) {
  if (!viewpoints.length) return null;
  return (
    <nav class="panel segments viewpoints" aria-label="Whose knowledge">
      {viewpoints.map(({ label, page, current }) => (
        <a key={page} class="button quiet small" href={atMoment(page, at)} aria-current={current}>
          {label}
        </a>
      ))}
    </nav>
  );
}

function Log({ boot, playback }: { boot: ReplayBoot; playback: Playback }) {
  const scroller = useRef<HTMLDivElement>(null);
  const lines = playback.lines(LINES);
  useLayoutEffect(() => scroller.current?.scrollTo({ top: scroller.current.scrollHeight }), [lines.at(-1)]);
  return (
    <section class="panel log" aria-label="Log so far">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls. */}
      <div class="lines" ref={scroller} tabIndex={0}>
        <div role="log" aria-label="Log">
          {lines.map((line) => (
            <LogEntry key={line.id} line={line} reachable />
          ))}
        </div>
      </div>
      <div class="panel-foot">
        <a class="button quiet small grow" href={boot.log}>
          <SvgIcon icon={Download} />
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
        <Stats stats={unit.card.stats} classes="tiles" />
        <Diagram parts={unit.card.diagram} />
        {unit.card.tables.map((table) => (
          <CardTable key={table.title} table={table} open={false} />
        ))}
      </div>
    </section>
  );
}
