import { $ } from "./dom.js";
import { act, complain, look, painters, refresh } from "./store.js";
import { followChannel, showLatest } from "./slack.js";
import "./mail.js";

$("play").onclick = () => {
  followChannel();
  look({ folder: "INBOX", thread: "" });
  act("play");
};
painters.push(({ playing, progress }) => {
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
