// Slack's kinds of text: plain, mrkdwn and rich text.
import { h } from "./dom.js";
import { cast, look } from "./store.js";

const EMOJI = {
  "+1": "👍", "-1": "👎", thumbsup: "👍", thumbsdown: "👎", white_check_mark: "✅", x: "❌", warning: "⚠️",
  rotating_light: "🚨", eyes: "👀", tada: "🎉", memo: "📝", pencil2: "✏️", email: "✉️", envelope: "✉️",
  outbox_tray: "📤", inbox_tray: "📥", hourglass_flowing_sand: "⏳", raising_hand: "🙋", no_entry: "⛔", lock: "🔒",
  bell: "🔔", rocket: "🚀", arrow_up: "⬆️", arrow_down: "⬇️", bar_chart: "📊", large_green_circle: "🟢",
  large_yellow_circle: "🟡", red_circle: "🔴", white_circle: "⚪", double_vertical_bar: "⏸️",
};
const STYLES = { bold: "b", italic: "i", strike: "s", code: "code", underline: "u" };
const MARKS = { "*": "b", _: "i", "~": "s" };
const TOKEN = /```([^]+?)```|`([^`\n]+)`|<([^<>\n]+)>|(?<![\p{L}\d])([*_~])(\S(?:[^\n]*?\S)??)\4(?![\p{L}\d])/gu;

export const emoji = (name) => EMOJI[name] ?? `:${name}:`;
const withEmoji = (text) => text.replace(/:([\w+-]+):/g, (_, name) => emoji(name));
const unescaped = (text) => text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
const mention = (sign, id) => h("span.mention", {}, sign, cast.names[id] ?? id);
const moment = (seconds) => new Date(seconds * 1000).toLocaleString("nl-NL", { dateStyle: "medium", timeStyle: "short" });

export function text(object) {
  if (object.type === "mrkdwn") return mrkdwn(object.text);
  return object.emoji === false ? object.text : withEmoji(object.text);
}

export function mrkdwn(source) {
  return source.split(/((?:^(?:>|&gt;).*\n?)+)/m).map((part, index) =>
    index % 2 ? h("blockquote", {}, inline(part.replace(/^(>|&gt;) ?/gm, "").trimEnd())) : inline(part));
}

function inline(source) {
  const nodes = [];
  let end = 0;
  for (const match of source.matchAll(TOKEN)) {
    const [whole, block, code, angled, mark, marked] = match;
    nodes.push(withEmoji(unescaped(source.slice(end, match.index))));
    if (mark) nodes.push(h(MARKS[mark], {}, inline(marked)));
    else nodes.push(angled ? reference(angled) : h(block ? "pre" : "code", {}, unescaped(block ?? code)));
    end = match.index + whole.length;
  }
  return [...nodes, withEmoji(unescaped(source.slice(end)))];
}

function reference(inside) {
  const [target, label] = unescaped(inside).split(/\|(.*)/);
  if (target.startsWith("!date^")) return label ?? moment(target.split("^")[1]);
  if (/^[@!#]/.test(target)) return mention(target[0] === "#" ? "#" : "@", target.slice(1));
  return link(target, label ?? target);
}

// A link to a Gmail thread opens it on this page. Only web and mail addresses are links at all.
export function link(url, label, selector = "a", attributes = {}) {
  const thread = url.match(/^https:\/\/mail\.google\.com\/.*#\w+\/(\w+)$/)?.[1];
  const permalink = url.match(/^https:\/\/sandbox\.slack\.example\/archives\/(\w+)\/p(\d+)(\d{6})$/);
  const href = /^(https?:\/\/|mailto:)/i.test(url) ? url : null;
  const node = h(selector, { ...attributes, href, target: "_blank", rel: "noreferrer" }, label);
  node.addEventListener("click", async (event) => {
    if (!thread && !permalink) return;
    event.preventDefault();
    await look(thread ? { thread } : { tab: permalink[1] });
    if (permalink) document.querySelector(`[data-ts="${permalink[2]}.${permalink[3]}"]`)?.scrollIntoView();
  });
  return node;
}

export function richText(element) {
  const children = () => element.elements.map(richText);
  switch (element.type) {
    case "rich_text": case "rich_text_section": return h("div", {}, children());
    case "rich_text_quote": return h("blockquote", {}, children());
    case "rich_text_preformatted": return h("pre", {}, children());
    case "rich_text_list":
      return h(element.style === "ordered" ? "ol" : "ul", {}, children().map((item) => h("li", {}, item)));
    case "emoji": return emoji(element.name);
    case "date": return element.fallback ?? moment(element.timestamp);
    case "channel": return mention("#", element.channel_id);
    case "user": case "usergroup": case "broadcast":
      return mention("@", element.user_id ?? element.usergroup_id ?? element.range);
  }
  const node = element.type === "link" ? link(element.url, element.text ?? element.url) : element.text;
  return Object.entries(STYLES).reduce((inner, [style, tag]) => (element.style?.[style] ? h(tag, {}, inner) : inner), node);
}
