import { useSeatState } from "../table/seat-state";
import { HelpDialog, type HelpSection } from "../ui/help-dialog";

const POINTER: HelpSection = [
  "Mouse and touch",
  [
    ["Click a unit", "Command it, or inspect it"],
    ["Click an outlined hex", "Move there (on a touch screen, tap twice). Dragging the token works too"],
    ["Ctrl-click a hex", "Lay the move out, then pick a target and confirm both at once"],
    ["Shift-click", "Add a waypoint, or fix where a line or cone starts (or press and hold)"],
    ["Drag the notch", "Turn to face"],
    ["Click scenery", "With a weapon in hand, aim at a wall, a door or cover that can be broken"],
    ["Click again", "Confirm what is aimed"],
    ["Alt-click", "Ping, to show the others a place"],
    ["Right click", "Open the menu of a token (or press and hold it) or a hex. While aiming, go back a step"],
    ["Drag, wheel, pinch", "Pan and zoom. The wheel rotates a line or cone while one is in hand"],
  ],
];
const KEYS: HelpSection = [
  "Keys",
  [
    ["1 to 9", "Pick an action, or answer a prompt"],
    ["M", "More actions"],
    ["Arrows", "Move the hex cursor"],
    ["Tab", "Next target"],
    ["Enter", "Click at the cursor, then confirm. With Shift, a waypoint"],
    ["Esc", "Go back a step"],
    ["Any key or click", "Skip the animations and sounds. The menu has their settings"],
    ["[ and ]", "Previous and next unit"],
    ["D", "Show how exposed each reachable hex is"],
    ["V", "Lay out the move at the cursor, to add an attack to it"],
    ["Q and E", "Turn left and right"],
    ["R and B", "Rotate a pattern; best placement"],
    ["T and X", "Take the turn; end it"],
    ["P, L, S", "Ping at the cursor; measure a length; sketch (Shift+S erases)"],
    ["Ctrl+Z", "Take back a move, or a stroke while the pen is in hand"],
    ["Ctrl+Shift+Z or Ctrl+Y", "Redo it"],
    ["C", "Follow the action again, after you have moved the map"],
    ["+ − F", "Zoom; show the whole map"],
    ["A", "Lay a template. R turns it, comma and full stop size it, Shift+Enter moves it, Delete removes it"],
    ["/ or Ctrl+K", "Search every action and unit"],
    ["Menu key", "The menu of the token at the cursor (or Shift+F10)"],
    ["Y", "Chat: /w NAME whispers, and /roll 2d6+3 rolls"],
  ],
];
const GM: HelpSection = [
  "The GM",
  [
    ["Shift-click, Shift-drag", "Select several units"],
    ["Drag out of turn", "Put a unit anywhere"],
    ["G", "Bring everyone's view to the next place that you click"],
    ["Ctrl+C, Ctrl+V", "Copy the selected units; paste them at the pointer"],
    ["W", "Next side of the hex, for walls"],
    ["Ctrl+Z and Ctrl+Y", "Undo any action, and redo it with the same dice"],
  ],
];

export function Help() {
  const { layout, table } = useSeatState();
  const sections = table.isGm ? [POINTER, GM, KEYS] : [POINTER, KEYS];
  return <HelpDialog heading="How to play" sections={sections} onClose={() => (layout.popup.value = null)} />;
}
