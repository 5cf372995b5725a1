import { $ } from "./dom.js";
import { act, complain, painters, refresh } from "./store.js";
import "./slack.js";
import "./mail.js";

$("play").onclick = () => act("play");
painters.push(({ playing, progress }) => {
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
