// The Slack half of the page.
import { blocks } from "./blocks.js";
import { $, clock, h, sync, tabs } from "./dom.js";
import { PAGE, act, cast, channel, look, painters, view } from "./store.js";
import { emoji, mrkdwn, text } from "./text.js";

const TRIES = {
  Cijfers: "/proeftijd stats",
  Ochtendbericht: "/proeftijd morning",
  Weekbericht: "/proeftijd week",
  "Wie spreekt Duits?": "@Proeftijd wie spreekt Duits?",
  Hulp: "/proeftijd help",
};
const readUpTo = {};
let shown;

$("shop-name").textContent = cast.shop.name;
$("user").append(...cast.team.map(({ id, name, role }) => h("option", { value: id }, `${name} (${role})`)));
$("user").onchange = () => go({ user: $("user").value });
$("older-messages").onclick = async () => {
  const first = $("messages").firstChild;
  await look({ messages: view.messages + PAGE });
  first.scrollIntoView();
};
$("say").onsubmit = async (event) => {
  event.preventDefault();
  const typed = $("say-text").value;
  $("say-text").value = "";
  $("feed").scrollTop = $("feed").scrollHeight;
  if (!(await act("say", { user: view.user, channel: channel(), text: typed }))) $("say-text").value ||= typed;
};
$("tries").append(...Object.entries(TRIES).map(([label, typed]) => h("button", {
  title: typed,
  onclick: () => {
    $("say-text").value = typed;
    $("say").requestSubmit();
  },
}, label)));
$("modal").oncancel = (event) => {
  event.preventDefault();
  closeModal();
};

export function followChannel() {
  shown = null;
  go({ tab: cast.channels[0] });
}

function go(changes) {
  look({ ...changes, messages: PAGE });
  if (view.tab === "home") act("open_home", { user: view.user });
}

export async function showLatest(words) {
  await look({ tab: cast.channels[0], messages: PAGE });
  [...$("messages").children].findLast((post) => post.textContent.includes(words))?.scrollIntoView({ block: "end" });
}

const closeModal = () => act("close_view", { user: view.user });

painters.push(({ slack }) => {
  if (view.tab === "dm") readUpTo[view.user] = slack.direct_messages;
  tabs($("channels"), [
    ...cast.channels.map((id) => ({ id, label: `# ${cast.names[id]}` })),
    { id: "dm", label: "Privé met Proeftijd", count: slack.direct_messages - (readUpTo[view.user] ?? 0) },
    { id: "home", label: "Startpagina" },
  ], view.tab, (tab) => go({ tab }));
  $("home").hidden = view.tab !== "home";
  $("feed").hidden = $("say").hidden = $("tries").hidden = view.tab === "home";
  paintFeed(slack);
  sync($("home"), slack.home ? [slack.home] : [], (home) => h("div", {}, blocks(home)));
  sync($("modal"), slack.modal ? [slack.modal] : [], modal);
  if (slack.modal && !$("modal").open) $("modal").showModal();
  if (!slack.modal) $("modal").close();
});

function paintFeed({ messages, has_more }) {
  const feed = $("feed");
  const isElsewhere = shown !== view.user + view.tab;
  const follows = isElsewhere || feed.scrollHeight - feed.scrollTop - feed.clientHeight < 60;
  shown = view.user + view.tab;
  if (isElsewhere) $("messages").replaceChildren();
  // New posts must not push away the one that is being read: ask for more, and draw on the next turn.
  const oldest = $("messages").firstChild?.dataset.ts;
  if (!follows && has_more && oldest < messages[0].ts) return void (view.messages += PAGE);
  $("older-messages").hidden = !has_more;
  const newest = $("messages").lastChild?.dataset.ts;
  sync($("messages"), messages, message);
  if (follows) feed.scrollTop = feed.scrollHeight;
  // A long answer is read from its top.
  const last = $("messages").lastChild;
  const isAnswer = view.tab === "dm" || last?.matches(".ephemeral");
  if (follows && isAnswer && last && last.dataset.ts !== newest) {
    feed.scrollTop += Math.min(0, last.getBoundingClientRect().top - feed.getBoundingClientRect().top);
  }
}

function message(post) {
  const name = cast.names[post.user];
  const isBot = post.user === cast.bot;
  return h(`article.message.${post.thread_ts ? "reply" : ""}.${post.visible_to ? "ephemeral" : ""}`, { "data-ts": post.ts },
    h(`span.avatar.${isBot ? "bot" : ""}`, { "aria-hidden": "true" }, name[0]),
    h("div", {},
      h("header", {}, h("b", {}, name), isBot && h("span.tag", {}, "APP"), h("small", {}, clock(post.ts * 1000)),
        post.visible_to && h("small", {}, "Alleen zichtbaar voor jou")),
      post.blocks?.length ? blocks(post) : h("div.block", {}, mrkdwn(post.text)),
      post.files?.map((file) => h("span.tag", {}, `Bestand: ${file.name}`)),
      isBot && !post.visible_to && h("div.reactions", {}, reaction(post, "+1", "Duim omhoog"), reaction(post, "-1", "Duim omlaag"))));
}

function reaction(post, name, label) {
  const users = post.reactions?.find((given) => given.name === name)?.users ?? [];
  const isMine = users.includes(view.user);
  return h(`button.${users.length ? "given" : ""}`, {
    "aria-label": label,
    "aria-pressed": String(isMine),
    onclick: () => act("react", { user: view.user, message: post, name, on: !isMine }),
  }, emoji(name), users.length > 0 && ` ${users.length}`);
}

function modal(dialog) {
  async function onsubmit(event) {
    event.preventDefault();
    const [form, data] = [event.target, new FormData(event.target)];
    const values = Object.fromEntries(dialog.blocks.filter((block) => block.type === "input").map(
      ({ block_id, element }) => [block_id, element.type === "checkboxes" ? data.getAll(block_id) : data.get(block_id)]));
    const answer = await act("submit_view", { user: view.user, values });
    for (const error of form.querySelectorAll(".error")) {
      error.textContent = answer?.errors?.[error.closest(".block").dataset.blockId] ?? "";
    }
  }
  return h("form", { onsubmit }, h("h2", {}, text(dialog.title)), blocks(dialog), h("footer", {},
    h("button", { type: "button", id: "modal-close", onclick: closeModal }, dialog.close ? text(dialog.close) : "Sluiten"),
    dialog.submit && h("button.primary", { id: "modal-submit" }, text(dialog.submit))));
}
