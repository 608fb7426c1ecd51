// The icons that templates name with {% icon "name" %}.
import {
  ArrowLeft,
  BedDouble,
  Check,
  CircleUserRound,
  Copy,
  CopyPlus,
  Dices,
  Download,
  Eye,
  EyeOff,
  Flag,
  HeartPulse,
  Hexagon,
  History,
  House,
  type IconNode,
  Image,
  Link,
  LogOut,
  Map as MapIcon,
  Pencil,
  Play,
  Plus,
  QrCode,
  RefreshCw,
  ScrollText,
  Settings,
  Sparkles,
  SunMoon,
  Swords,
  Trash2,
  TriangleAlert,
  Undo2,
  Upload,
  UserRoundX,
  UsersRound,
  Zap,
} from "lucide";

const ICONS: Record<string, IconNode> = {
  ability: Zap,
  account: CircleUserRound,
  add: Plus,
  again: RefreshCw,
  alert: TriangleAlert,
  back: ArrowLeft,
  bin: Trash2,
  copy: Copy,
  dice: Dices,
  done: Check,
  download: Download,
  duplicate: CopyPlus,
  edit: Pencil,
  encounter: Swords,
  eye: Eye,
  flag: Flag,
  handout: Image,
  hidden: EyeOff,
  home: House,
  leave: LogOut,
  link: Link,
  map: MapIcon,
  play: Play,
  players: UsersRound,
  qr: QrCode,
  remove: UserRoundX,
  replay: History,
  rest: BedDouble,
  revive: HeartPulse,
  roster: ScrollText,
  sample: Sparkles,
  settings: Settings,
  table: Hexagon,
  theme: SunMoon,
  undo: Undo2,
  upload: Upload,
};

const SVG = "http://www.w3.org/2000/svg";

function shape(tag: string, attributes: object): SVGElement {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

export function drawIcons(): void {
  for (const slot of document.querySelectorAll<HTMLElement>("[data-icon]")) {
    const svg = shape("svg", { class: "svg-icon", viewBox: "0 0 24 24", "aria-hidden": true });
    svg.append(...(ICONS[slot.dataset.icon ?? ""] ?? []).map(([tag, attributes]) => shape(tag, attributes)));
    slot.replaceWith(svg);
  }
}
