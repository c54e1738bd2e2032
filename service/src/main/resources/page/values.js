// A value from the heap, on one line. Scalars appear exactly as they were sent.
import { badge, h, phrase } from "./dom.js";
import { count, nameParts, simpleName } from "./format.js";
import { link } from "./router.js";

export const isObject = (value) => typeof value === "object" && value !== null;

export const maskedBadge = () => badge("neutral", "masked", "Only the admin token sees this");

export const isByPosition = ({ identity }) => identity === "byPosition";

export function className(name) {
  const [prefix, simple] = nameParts(name);
  return h("span.class", h("span.muted", prefix), simple);
}

export const instancesLink = (row) =>
  link(
    "instances",
    { class: row.class, loader: row.loader, subclasses: false },
    className(row.class),
  );

/** Longs, enums and times arrive as strings too, so quotes appear only where text would mislead. */
function scalar(value) {
  if (value === null) return h("span.null", "null");
  if (typeof value !== "string") return h("span.literal", String(value));
  const misleads = /^(null|true|false|)$|^[\s"]|\s$|[\n\t]/.test(value);
  return h("span.text", misleads ? JSON.stringify(value) : value);
}

export function objectLink(object) {
  const anchor = link("object", { id: object.id }, simpleName(object.class));
  anchor.title = `${object.class} ${object.id}`;
  return anchor;
}

export function inline(value) {
  if (!isObject(value)) return scalar(value);
  if (value.error) return badge("bad", value.error);
  return phrase(
    value.id && objectLink(value),
    value.length !== undefined && h("span.muted", `length ${count(value.length)}`),
    value.masked && maskedBadge(),
    value.cycle && badge("neutral", "cycle"),
    value.truncated && badge("warn", "cut"),
    "value" in value && inline(value.value),
  );
}
