// Walls, doors and cover as things that are made of something. Only the server knows how strong each material is.
import type { Board, Cell, Edge, Hex, MapMaterials } from "../net/generated";
import { cellsOf, DIRECTIONS, hexKey, neighbour, wrapped } from "./hexes";

/** `id` is what a command calls it in place of a unit. With `direction` null it stands in the hex. */
export interface Piece {
  id: string;
  name: string;
  at: Hex;
  direction: number | null;
  isDoor: boolean;
  damage: number;
}

const STANDING = ["barricade", "building", "woods"];
const edgesByList = new WeakMap<Edge[], Map<string, Edge>>();

export function edgeOn({ edges }: Board, at: Hex, direction: number): Edge | undefined {
  let bySide = edgesByList.get(edges);
  if (!bySide) {
    bySide = new Map(edges.map((edge) => [`${edge.at} ${edge.direction}`, edge]));
    edgesByList.set(edges, bySide);
  }
  return (
    bySide.get(`${at} ${direction}`) ?? bySide.get(`${neighbour(at, direction)} ${wrapped(direction + 3)}`)
  );
}

/** Null when it has no material. */
function nameOf(board: Board, noun: string, { material }: Cell | Edge): string | null {
  const made = material || board.materials?.[noun as keyof MapMaterials];
  return made ? `${made.charAt(0).toUpperCase()}${made.slice(1)} ${noun}` : null;
}

export function pieceOn(board: Board, at: Hex, direction: number): Piece | null {
  const edge = edgeOn(board, at, direction);
  if (!edge) return null;
  const noun =
    edge.kind === "window" ? "window" : ["wall", "secret_door"].includes(edge.kind) ? "wall" : "door";
  const name = nameOf(board, noun, edge);
  const id = `edge:${edge.at},${edge.direction}`;
  return name ? { id, name, at, direction, isDoor: noun === "door", damage: edge.damage ?? 0 } : null;
}

export function pieceIn(board: Board, at: Hex): Piece | null {
  const cell = cellsOf(board).get(hexKey(at));
  const name = cell?.terrain && STANDING.includes(cell.terrain) && nameOf(board, cell.terrain, cell);
  if (!name || !board.materials) return null;
  return { id: `hex:${at}`, name, at, direction: null, isDoor: false, damage: cell.damage ?? 0 };
}

/** All that has a material at a hex. What a pointer on that `side` most likely means comes first. */
export function piecesAt(board: Board, at: Hex, side = 0): Piece[] {
  const turns = (piece: Piece) => {
    const apart = wrapped((piece.direction ?? side) - side);
    return Math.min(apart, 6 - apart);
  };
  const rank = (piece: Piece) =>
    piece.direction === null ? 0.5 : piece.isDoor ? turns(piece) / 2 : turns(piece) + 0.6;
  const pieces = [pieceIn(board, at), ...DIRECTIONS.map((each) => pieceOn(board, at, each))];
  return pieces.filter((piece) => piece !== null).sort((a, b) => rank(a) - rank(b));
}

export function describePiece({ name, damage }: Piece): string {
  return damage ? `${name}, ${damage} damage taken` : name;
}
