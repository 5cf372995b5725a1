// The mailbox half of the page.
import { $, clock, h, sync, tabs } from "./dom.js";
import { PAGE, act, cast, look, painters, view } from "./store.js";

const EXAMPLES = {
  order_status: "Bestelling", invoice_question: "Factuur", meeting_request: "Afspraak",
  general_info: "Algemene vraag", complaint: "Klacht", legal: "Juridisch",
};
const ANSWERED = { api: "Automatisch beantwoord", person: "Beantwoord" };
// What the visitor typed in a thread's draft. It outlives the draft, which the bot may replace at any moment.
const typed = new Map();
let example = "order_status";
let opened;

$("shop-address").textContent = cast.shop.address;
$("older-threads").onclick = () => look({ threads: view.threads + PAGE });
$("back").onclick = () => look({ thread: "" });
$("reply").onsubmit = async (event) => {
  event.preventDefault();
  const mail = opened.mails.findLast(({ origin }) => origin === "outside") ?? opened.mails[0];
  if (await act(event.submitter.value, { mail: mail.id, text: $("reply-text").value })) $("reply").reset();
};

$("compose-sender").append(...cast.customers.map(({ sender, label }) => h("option", { value: sender }, label)));
$("examples").append(...Object.entries(EXAMPLES).map(([kind, label]) =>
  h("button", { type: "button", "data-example": kind, onclick: () => fillIn(kind) }, label)));
$("compose-sender").onchange = () => example && fillIn(example);
$("compose-text").oninput = $("compose-subject").oninput = () => (example = null);
$("write").onclick = () => $("compose").showModal();
$("compose-cancel").onclick = () => $("compose").close();
$("compose-form").onsubmit = async (event) => {
  event.preventDefault();
  const [sender, subject, text] = ["sender", "subject", "text"].map((name) => $(`compose-${name}`).value);
  const answer = await act("write", { sender, subject, text, authenticated: !$("compose-forged").checked });
  if (!answer) return;
  $("compose").close();
  look(answer);
};
fillIn(example);

function fillIn(kind) {
  example = kind;
  [$("compose-subject").value, $("compose-text").value] = cast.customers[$("compose-sender").selectedIndex].examples[kind];
}

$("pick-eml").onclick = () => $("eml").click();
$("eml").onchange = () => {
  receive([...$("eml").files]);
  $("eml").value = "";
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  receive(event.dataTransfer.files);
};

function receive(files) {
  for (const file of files) {
    const reader = new FileReader();
    reader.onload = async () => look(await act("drop", { eml: reader.result.split(",")[1] ?? "" }));
    reader.readAsDataURL(file);
  }
}

painters.push(({ mail }) => {
  tabs($("folders"), [
    { id: "INBOX", label: "Inbox" }, { id: "DRAFT", label: "Concepten", count: mail.drafts }, { id: "SENT", label: "Verzonden" },
  ], view.folder, (folder) => look({ folder, thread: "", threads: PAGE }));
  opened = mail.thread;
  $("list").hidden = Boolean(opened);
  $("thread").hidden = !opened;
  $("older-threads").hidden = !mail.has_more;
  sync($("threads"), mail.threads, row);
  const { mails = [], ...summary } = opened ?? {};
  sync($("mails"), opened ? [summary, ...mails] : [], (item) => ("subject" in item ? heading(item) : letter(item)));
});

const subjectOf = (thread) => thread.subject || "(geen onderwerp)";
const heading = (thread) => h("h3", {}, subjectOf(thread), tags(thread));

function tags(thread) {
  return h("span.tags", {},
    thread.labels.map((label) => h("span.tag", {}, label)),
    thread.has_draft && h("span.tag.draft", {}, "Concept"),
    thread.answered_by && h(`span.tag.${thread.answered_by}`, {}, ANSWERED[thread.answered_by]));
}

function row(thread) {
  return h("button.thread", { "data-thread-id": thread.id, onclick: () => look({ thread: thread.id }) },
    h("span.line", {}, h("b", {}, thread.sender), tags(thread), h("small", {}, clock(thread.at))),
    h("span.snippet", {}, subjectOf(thread), h("small", {}, ` – ${thread.snippet}`)));
}

function letter(mail) {
  return h(`article.letter.${mail.is_draft ? "draft" : mail.origin}`, { "data-mail-id": mail.id },
    h("header.line", {}, h("b", {}, mail.is_draft ? "Concept" : mail.from), h("small", {}, clock(mail.at))),
    h("small", {}, `aan ${mail.to}`),
    mail.is_draft ? editor(mail) : h("p", {}, mail.text));
}

function editor(draft) {
  const thread = opened.id;
  const oninput = () => typed.set(thread, field.value);
  const field = h("textarea", { "aria-label": "Concept", rows: 10, oninput }, typed.get(thread) ?? draft.text);
  const button = (selector, label, action, fields) => h(selector, {
    "data-action": action,
    onclick: async () => (await act(action, { mail: draft.id, ...fields?.() })) && typed.delete(thread),
  }, label);
  const edited = () => ({ text: field.value });
  return [field, h("div.row", {},
    button("button.primary", "Verzenden", "send_draft", edited),
    button("button", "Opslaan", "save_draft", edited),
    button("button", "Weggooien", "discard_draft"))];
}
