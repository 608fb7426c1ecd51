// The panel of the Light tool.
import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { sameHex } from "../board/hexes";
import { brushedLamp, FIRST_LAMP_BRUSH } from "../board/light/brush";
import type { Board } from "../net/generated";
import { LightControls } from "../ui/light-controls";
import { useEditorState, useMapClick } from "./editor-state";
import { FieldNote } from "./fields";
import { cellAt, withBoard } from "./map-draft";

const MOST_LAMPS = 500;

const brush = signal(FIRST_LAMP_BRUSH);

export function LightPanel() {
  const { history } = useEditorState();
  const { board } = history.draft.value;
  const [isFull, setFull] = useState(false);
  const change = (label: string, changes: Partial<Board>) =>
    history.edit(label, (draft) => withBoard(draft, changes));
  useMapClick(({ at }) => {
    const lamp = brushedLamp(brush.value, board.lights, at);
    if (lamp === undefined || !cellAt(board, at)) return;
    const lights = board.lights.filter((each) => !sameHex(each.at, at)).concat(lamp ?? []);
    setFull(lights.length > MOST_LAMPS);
    if (lights.length <= MOST_LAMPS) change("lamp", { lights });
  });
  return (
    <>
      <LightControls
        board={board}
        brush={brush}
        setLighting={(lighting) => lighting !== board.lighting && change("lighting", { lighting })}
        switchLamps={(on) => change("lamps", { lights: board.lights.map((lamp) => ({ ...lamp, on })) })}
      />
      <FieldNote error={isFull ? `A map has at most ${MOST_LAMPS} lamps.` : undefined}>
        {board.lighting === "dark" && "A new encounter here starts with fog by sight, which darkness needs."}
      </FieldNote>
    </>
  );
}
