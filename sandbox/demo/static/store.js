// What the visitor is looking at, and the line to the server.
import { $ } from "./dom.js";

export const PAGE = 40;
export const cast = await (await fetch("cast")).json();
export const view = {
  user: cast.team[0].id, tab: cast.channels[0], messages: PAGE, folder: "INBOX", thread: "", threads: PAGE,
};
export const painters = [];
export const channel = () => (cast.channels.includes(view.tab) ? view.tab : view.user);

let asked = 0;
let fading;

export async function refresh() {
  const turn = ++asked;
  const state = await (await fetch(`state?${new URLSearchParams({ ...view, channel: channel() })}`)).json();
  if (turn === asked) painters.forEach((paint) => paint(state));
}

export function look(changes) {
  Object.assign(view, changes);
  return refresh();
}

// Gives the server's answer, or null if it refused.
export async function act(action, fields = {}) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(action, { method: "POST", headers, body: JSON.stringify(fields) });
  const answer = await response.json().catch(() => ({ problem: "Dat lukte niet." }));
  if (!response.ok) complain(answer.problem);
  await refresh();
  return response.ok ? answer : null;
}

export function complain(problem) {
  $("problem").textContent = problem;
  $("problem").togglePopover(true);
  clearTimeout(fading);
  fading = setTimeout(() => $("problem").togglePopover(false), 5000);
}
