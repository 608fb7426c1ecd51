import "../site/site.css";
import { effect } from "@preact/signals";
import { checkFormsWithFiles, guardFileFields } from "../forms/uploads";
import { retryFailedPictures } from "../net/pictures";
import { ignoreRepeats } from "../net/repeats";
import { checkAccessWhenRestored } from "../net/restored";
import { askBeforeSubmitting, guardUnsavedForms } from "../site/form-guards";
import { drawIcons } from "../site/icons";
import { wireCopyButtons } from "../ui/clipboard";
import { followTheme, lightTheme } from "../ui/preferences";

ignoreRepeats();
retryFailedPictures();
followTheme();
drawIcons();
wireCopyButtons();
askBeforeSubmitting();
guardUnsavedForms();
guardFileFields();
checkFormsWithFiles();
checkAccessWhenRestored();

const themeSwitch = document.querySelector("[data-theme-switch]");
effect(() => themeSwitch?.setAttribute("aria-pressed", String(lightTheme.value)));
themeSwitch?.addEventListener("click", () => {
  lightTheme.value = !lightTheme.value;
});

// On a phone the tabs scroll sideways.
document.querySelector('.tabs [aria-current="page"]')?.scrollIntoView({ block: "nearest", inline: "center" });
