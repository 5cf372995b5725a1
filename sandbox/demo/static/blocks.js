// Block Kit, drawn as Slack draws it.
import { chart } from "./chart.js";
import { $, h } from "./dom.js";
import { act, cast, view } from "./store.js";
import { link, mrkdwn, richText, text } from "./text.js";

export function blocks(surface) {
  return surface.blocks.map((block) => {
    const operate = (element) => control(element, async (value) => {
      if (element.confirm && !(await confirmed(element.confirm))) return;
      act("click", { user: view.user, surface, action_id: element.action_id, block_id: block.block_id, value });
    });
    return h("div.block", { "data-block-id": block.block_id }, BLOCKS[block.type](block, operate));
  });
}

const BLOCKS = {
  header: (block) => h("h3", {}, text(block.text)),
  divider: () => h("hr"),
  section: (block, operate) => h("div.section", {},
    h("div", {},
      block.text && h("div", {}, text(block.text)),
      block.fields && h("div.fields", {}, block.fields.map((field) => h("div", {}, text(field))))),
    block.accessory && operate(block.accessory)),
  context: (block) => h("div.context", {}, block.elements.map((item) => h("span", {}, item.alt_text ?? text(item)))),
  actions: (block, operate) => h("div.row", {}, block.elements.map(operate)),
  rich_text: richText,
  markdown: (block) => mrkdwn(block.text.replaceAll("**", "*")),
  table: (block) => h("table", {}, block.rows.map((row) =>
    h("tr", {}, row.map((cell) => h("td", {}, cell.text ?? richText(cell)))))),
  data_visualization: chart,
  input: (block) => h(block.element.type.match(/checkboxes|radio/) ? "div.input" : "label.input", {},
    h("b", {}, text(block.label), block.optional && h("small", {}, " (optioneel)")),
    control(block.element, () => {}, { name: block.block_id, required: !block.optional }),
    block.hint && h("small", {}, text(block.hint)),
    h("span.error", { role: "alert" })),
};

// `use` is called with the chosen value; `field` holds the attributes of a control in a dialog's form.
function control(element, use, field = {}) {
  const named = { "data-action-id": element.action_id };
  const hint = element.placeholder && text(element.placeholder);
  const onchange = (event) => use(event.target.value);
  const menu = (options, initial) => h("select", { ...named, ...field, onchange, "aria-label": !field.name && hint },
    h("option", { value: "", hidden: true }, hint ?? "Kies"),
    options.map(([value, label]) => h("option", { value, selected: value === initial }, label)));
  switch (element.type) {
    case "button": {
      const attributes = { ...named, onclick: () => use(element.value) };
      if (element.url) return link(element.url, text(element.text), `a.button.${element.style ?? ""}`, attributes);
      return h(`button.${element.style ?? ""}`, { ...attributes, type: "button" }, text(element.text));
    }
    case "static_select":
      return menu(element.options.map((option) => [option.value, text(option.text)]), element.initial_option?.value);
    case "users_select":
      return menu(cast.team.map((user) => [user.id, user.name]), element.initial_user);
    case "overflow":
      return overflow(element, use, named);
    case "datepicker":
      return h("input", { ...named, ...field, onchange, type: "date", value: element.initial_date });
    case "plain_text_input": {
      const limits = { ...named, ...field, placeholder: hint, minlength: element.min_length, maxlength: element.max_length };
      if (element.multiline) return h("textarea", { ...limits, rows: 4 }, element.initial_value);
      return h("input", { ...limits, value: element.initial_value });
    }
    case "checkboxes": case "radio_buttons":
      return ticks(element, use, named, field.name ?? element.action_id);
    default:
      return element.alt_text;
  }
}

function ticks(element, use, named, name) {
  const type = element.type === "checkboxes" ? "checkbox" : "radio";
  const initial = (element.initial_options ?? [element.initial_option]).map((option) => option?.value);
  const onchange = ({ currentTarget }) => {
    const ticked = [...currentTarget.querySelectorAll(":checked")].map((input) => input.value);
    use(type === "radio" ? ticked[0] : ticked);
  };
  return h("div", { ...named, onchange }, element.options.map(({ value, text: label }) =>
    h("label.tick", {}, h("input", { type, name, value, checked: initial.includes(value) }), text(label))));
}

function overflow(element, use, named) {
  const items = element.options.map((option) => {
    const attributes = { role: "menuitem", onclick: () => { menu.open = false; use(option.value); } };
    if (option.url) return link(option.url, text(option.text), "a.button", attributes);
    return h("button", { ...attributes, type: "button" }, text(option.text));
  });
  const menu = h("details.overflow", named, h("summary.button", { "aria-label": "Meer" }, "⋯"), h("div", { role: "menu" }, items));
  return menu;
}

function confirmed({ title, text: question, confirm, deny, style }) {
  const dialog = $("confirm");
  const answer = (selector, value, label) => h(selector, { onclick: () => dialog.close(value) }, label);
  dialog.returnValue = "";
  dialog.replaceChildren(h("h2", {}, text(title)), h("div.block", {}, text(question)), h("footer", {},
    answer("button", "", deny ? text(deny) : "Annuleren"),
    answer(`button.${style ?? "primary"}`, "yes", confirm ? text(confirm) : "Ja")));
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}
