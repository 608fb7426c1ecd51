import "../editor/editor.css";
import { render } from "preact";
import { EditorState, EditorStateContext } from "../editor/editor-state";
import { EditorPage } from "../editor/page";
import { retryFailedPictures } from "../net/pictures";
import { ignoreRepeats } from "../net/repeats";
import { checkAccessWhenRestored } from "../net/restored";
import { followTheme } from "../ui/preferences";

const editor = new EditorState(JSON.parse(document.getElementById("boot")?.textContent ?? ""));
const { autosave, history: edits, toolbox } = editor;

ignoreRepeats();
retryFailedPictures();
followTheme();
checkAccessWhenRestored();
autosave.start();
addEventListener("online", () => autosave.sync());
document.addEventListener("visibilitychange", () => autosave.sync());
addEventListener("beforeunload", (event) => {
  if (!autosave.unsaved.value) return;
  void autosave.sync();
  event.preventDefault();
});

// A map that was just made from a picture opens on the step that comes next.
if (location.hash === "#align") {
  history.replaceState(null, "", location.pathname);
  toolbox.select("picture");
  editor.aligning.value = edits.draft.value.board.picture?.url ?? null;
}

render(
  <EditorStateContext.Provider value={editor}>
    <EditorPage />
  </EditorStateContext.Provider>,
  document.getElementById("app") ?? document.body,
);
