import { $ } from "./dom.js";
import { act, complain, look, painters, refresh } from "./store.js";
import { followChannel, showLatest } from "./slack.js";
import "./mail.js";

$("play").onclick = () => {
  followChannel();
  look({ folder: "INBOX", thread: "" });
  act("play");
};
let outdated = null; // The invitation to click, once the visitor has.
painters.push(({ playing, progress, slack }) => {
  if (outdated !== progress && JSON.stringify(slack.modal ?? "").includes("niets meer zelf")) {
    outdated = progress;
    followChannel();
  }
  if (playing) outdated = null;
  if (progress === outdated) progress = "Eén klik, en de intent is terug in Suggest.";
  if ($("play").disabled && !playing) showLatest("Automatisch beantwoord.");
  $("play").disabled = playing;
  if ($("progress").textContent !== progress) $("progress").textContent = progress;
});

async function poll() {
  await refresh().catch((error) => {
    complain("Geen verbinding met de demo. Draait die nog?");
    console.error(error);
  });
  setTimeout(poll, 600);
}
poll();
