// The parts of the token menu, the search box and the clipboard that are in a page's first load.
import { ClipboardPaste, Search, X } from "lucide";
import { useEffect } from "preact/hooks";
import { useSeatState } from "../table/seat-state";
import { openSearch } from "../table/tool-keys";
import { IconButton, SvgIcon } from "../ui/icon";
import { onDemand } from "../ui/on-demand";

const MapMenu = onDemand(async () => (await import("./commands/map-menu")).MapMenu);
const SearchBox = onDemand(async () => (await import("./commands/search-box")).SearchBox);

const NOTICE_MS = 8000;

export function CommandLists() {
  const { layout, pointer } = useSeatState();
  const [popup, at] = [layout.popup.value, pointer.menuAt.value];
  if (popup !== "search" && popup !== "map") return null;
  return (
    <div class="command-lists">
      {popup === "search" ? <SearchBox /> : at && <MapMenu key={`${at.hex} ${at.unit}`} {...at} />}
    </div>
  );
}

export function SearchButton() {
  const state = useSeatState();
  return <IconButton icon={Search} label="Search" onClick={() => openSearch(state)} />;
}

export function ClipboardBar() {
  const { clipboard, layout } = useSeatState();
  const notice = clipboard.notice.value;
  const dismiss = () => (clipboard.notice.value = null);
  useEffect(() => {
    const timer = notice === "copied" ? setTimeout(dismiss, NOTICE_MS) : undefined;
    return () => clearTimeout(timer);
  });
  if (!notice) return null;
  const { description } = clipboard;
  return (
    <section class="annotation-bar panel" aria-label="Clipboard">
      <p class="grow" role="status">
        {notice === "placing"
          ? `To paste ${description}, ${layout.touch ? "tap" : "click"} the map.`
          : `Copied ${description}.${layout.touch ? "" : " Ctrl+V pastes at the pointer."}`}
      </p>
      {notice === "copied" && (
        <button type="button" class="small" onClick={() => void clipboard.paste(null)}>
          <SvgIcon icon={ClipboardPaste} />
          Paste
        </button>
      )}
      <IconButton icon={X} label="Close" onClick={dismiss} />
    </section>
  );
}
