import { piecesAt } from "../board/scenery";
import { useSeatState } from "../table/seat-state";
import { SegmentedControl } from "../ui/segmented-control";

const SIDES = {
  pointy: ["east", "north-east", "north-west", "west", "south-west", "south-east"],
  flat: ["south-east", "north-east", "north", "north-west", "south-west", "south"],
};

/** A finger or the keyboard picks a hex, which may have several walls and doors. */
export function SceneryChoice() {
  const { table, aiming } = useSeatState();
  const [board, pinned] = [table.view.value?.board, aiming.pinned.value];
  const pieces = board && pinned?.piece ? piecesAt(board, pinned.piece.at) : [];
  if (!board || pieces.length < 2) return null;
  const choices = pieces.map(({ id, name, direction }) => {
    return [id, direction === null ? name : `${name}, ${SIDES[board.orientation][direction]}`] as const;
  });
  const aimAt = (id: string) => {
    const piece = pieces.find((each) => each.id === id);
    if (piece) aiming.pin({ hex: piece.at, unit: id, piece }, "look");
  };
  return <SegmentedControl label="Aim at" choices={choices} value={pinned?.unit ?? null} onChange={aimAt} />;
}
