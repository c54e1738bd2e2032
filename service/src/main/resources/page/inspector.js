// An object as a tree that opens in place. Reading one stops nothing and runs no application code.
import { isAdmin, route, send } from "./api.js";
import { askToCall, askToWrite } from "./changes.js";
import { badge, button, fill, h } from "./dom.js";
import { bytes, count } from "./format.js";
import { awaiting } from "./problem.js";
import { link } from "./router.js";
import { curlButton } from "./share.js";
import { className, inline, isObject, maskedBadge } from "./values.js";

const reading = (id, query) => ({ path: route`objects/${id}`, query: { depth: 1, ...query } });

const targetOf = (object) => ({ path: route`objects/${object.id}`, class: object.class });

function row(name, value, raw, action) {
  const children = h("div.children");
  const opens = isObject(value) && value.id;
  const toggle = opens
    ? h("button.toggle", { type: "button", onclick: flip, "aria-expanded": "false" }, name)
    : h("span.name", name);
  function flip() {
    const open = toggle.ariaExpanded === "false";
    toggle.ariaExpanded = String(open);
    if (open) page(children, value.id, { raw });
    else fill(children);
  }
  return h("div.node", h("div.line", toggle, inline(value), action), children);
}

/** Rows for the fields of `target`, which is what changes.js takes. */
export const fieldRows = (target, fields, raw, reload) =>
  Object.entries(fields).map(([name, value]) => {
    const write = () => askToWrite(target, name, value, reload);
    return row(
      name,
      value,
      raw,
      isAdmin() && button("Write…", write, "quiet.action", `Write ${name}`),
    );
  });

function entryRows({ key, value }, raw) {
  return isObject(key)
    ? h("div.entry", row("key", key, raw), row("value", value, raw))
    : row(inline(key), value, raw);
}

function contents(object, { raw, offset = 0 }, reload) {
  const text = object.text ?? (typeof object.value === "string" ? object.value : undefined);
  const rest = h("div");
  if (object.nextOffset !== undefined) {
    const more = () => page(rest, object.id, { raw, offset: object.nextOffset });
    const position = `${count(object.nextOffset)} of ${count(object.length)} shown`;
    fill(rest, h("div.line", badge("warn", position), button("Show more", more, "quiet")));
  } else if (object.truncated) fill(rest, badge("warn", "cut"));
  const rows = [
    object.masked && maskedBadge(),
    offset === 0 && fieldRows(targetOf(object), object.fields ?? {}, raw, reload),
    text === undefined ? "value" in object && row("value", object.value, raw) : h("pre.text", text),
    object.hex && h("pre", object.hex.replace(/.{8}/g, "$& ")),
    object.utf16 && h("pre", `UTF-16: ${object.utf16}`),
    text === undefined &&
      !object.hex &&
      object.elements?.map((item, index) => row(`[${offset + index}]`, item, raw)),
    object.entries?.map((entry) => entryRows(entry, raw)),
  ]
    .flat()
    .filter(Boolean);
  return [rows.length > 0 ? rows : h("span.null", "empty"), rest];
}

function page(place, id, query) {
  awaiting(place, send(reading(id, query)), (object) =>
    contents(object, query, () => page(place, id, query)),
  );
}

/** Right and Left open and close a row, and Up and Down move between those that open. */
function navigate(event) {
  const toggles = [...event.currentTarget.querySelectorAll(".toggle")];
  const index = toggles.indexOf(event.target);
  if (index < 0 || !event.key.startsWith("Arrow") || event.altKey) return;
  event.preventDefault();
  if (event.key === "ArrowUp") toggles[index - 1]?.focus();
  else if (event.key === "ArrowDown") toggles[index + 1]?.focus();
  else if ((event.key === "ArrowLeft") === (event.target.ariaExpanded === "true"))
    event.target.click();
}

export const tree = (rows) => h("div.tree", { onkeydown: navigate }, rows);

export function inspector(id) {
  const box = h("div.inspector");
  function load(raw) {
    const request = reading(id, { raw });
    const reload = () => load(raw);
    awaiting(box, send(request), (object) => [
      h("h3", link("class", { class: object.class }, className(object.class))),
      h(
        "p.muted",
        h("code", id),
        ` · ${bytes(object.size)} shallow`,
        object.length !== undefined && ` · length ${count(object.length)}`,
      ),
      h(
        "div.bar",
        button("Refresh", reload),
        button(raw ? "Contents" : "Raw fields", () => load(raw ? undefined : true)),
        isAdmin() && button("Call…", () => askToCall(targetOf(object), reload)),
        curlButton(request),
      ),
      tree(contents(object, { raw }, reload)),
    ]);
  }
  load();
  return box;
}
