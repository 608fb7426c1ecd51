import { useState } from "preact/hooks";
import { sameHex } from "../board/hexes";
import type { Hex, Pin } from "../net/generated";
import { PinFields } from "../ui/scenery-fields";
import { useEditorState, useMapClick } from "./editor-state";
import { cellAt, withBoard } from "./map-draft";

const MOST_PINS = 200;

export function PinsPanel() {
  const { history, renderer } = useEditorState();
  const [chosen, choose] = useState<Hex | null>(null);
  const { board } = history.draft.value;
  const pin = board.pins.find(({ at }) => sameHex(at, chosen));
  const edit = (change: (pins: Pin[]) => Pin[]) =>
    history.edit("pin", (draft) => withBoard(draft, { pins: change(draft.board.pins) }));
  const isFull = board.pins.length >= MOST_PINS;
  useMapClick(({ at }) => {
    const isNew = !board.pins.some((each) => sameHex(each.at, at));
    if (isNew && !isFull && cellAt(board, at)) edit((pins) => [...pins, { at, title: "Note", notes: "" }]);
    choose(at);
  });
  return (
    <>
      {pin ? (
        <>
          <PinFields
            key={String(pin.at)}
            pin={pin}
            onChange={(change) =>
              edit((pins) => pins.map((each) => (sameHex(each.at, pin.at) ? { ...each, ...change } : each)))
            }
          />
          <button type="button" onClick={() => edit((pins) => pins.filter(({ at }) => !sameHex(at, pin.at)))}>
            Remove the pin
          </button>
        </>
      ) : (
        <p class="note">
          {isFull
            ? `A map has at most ${MOST_PINS} pins.`
            : "Click a hex to pin a note on it. Only a GM sees a pin."}
        </p>
      )}
      <div class="placed">
        {board.pins.map(({ at, title }) => (
          <button
            key={String(at)}
            type="button"
            class="quiet"
            onClick={() => {
              choose(at);
              renderer.value?.reveal(at);
            }}
          >
            <span>{title || "Note"}</span>
          </button>
        ))}
      </div>
    </>
  );
}
