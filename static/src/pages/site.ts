import "../campaign/site.css";
import { effect } from "@preact/signals";
import { askBeforeSubmitting, guardUnsavedForms, submitOnce } from "../campaign/asking";
import { wireCopyButtons } from "../campaign/copying";
import { drawIcons } from "../campaign/icons";
import { guardFileFields } from "../editor/uploads";
import { followTheme, lightTheme } from "../state/preferences";

followTheme();
drawIcons();
wireCopyButtons();
askBeforeSubmitting();
submitOnce();
guardUnsavedForms();
guardFileFields();

const themeSwitch = document.querySelector("[data-theme-switch]");
effect(() => themeSwitch?.setAttribute("aria-pressed", String(lightTheme.value)));
themeSwitch?.addEventListener("click", () => {
  lightTheme.value = !lightTheme.value;
});

// On a phone the tabs scroll sideways.
document.querySelector('.tabs [aria-current="page"]')?.scrollIntoView({ block: "nearest", inline: "center" });
