// Builds elements. Text only ever becomes a text node: nothing here parses markup.

/** Control characters and changes of direction, which would hide or reorder what is around them. */
const UNSEEN = /[\0-\x08\x0b-\x1f\x7f-\x9f\p{Bidi_Control}\u200b\u2028\u2029\ufeff]/gu;

const spelt = (text) =>
  text.replace(UNSEEN, (c) => "\\u" + c.charCodeAt(0).toString(16).padStart(4, "0"));

/** Flattens children, and drops those that a condition left out. */
const nodes = (children) =>
  children
    .flat(Infinity)
    .filter((child) => child !== undefined && child !== null && child !== false)
    .map((child) => (child instanceof Node ? child : spelt(String(child))));

/**
 * Makes an element, as in `h("a.quiet", { href }, "text")`. The attributes may be left out. A function
 * among them is a listener, and one that is false or absent is not set.
 */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element[name] = value;
    else if (value === true) element.setAttribute(name, "");
    else if (value !== undefined && value !== false) element.setAttribute(name, value);
  }
  return fill(element, rest);
}

/** Replaces the element's children, and returns it. */
export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
  return element;
}

export const button = (label, onclick, style = "plain", title = undefined) =>
  h(`button.${style}`, { type: "button", onclick, title }, label);

/** `tone` is good, warn, bad or neutral. */
export const badge = (tone, text, title) => h(`span.badge.${tone}`, { title }, text);

/** The parts that are present, with spaces between them. */
export const phrase = (...parts) =>
  h(
    "span",
    nodes(parts).map((part, index) => [index > 0 && " ", part]),
  );

export const notice = (...text) => h("p.notice", text);

/** Lines of code, each indented where it wraps. */
export const lines = (texts) =>
  h(
    "div.lines",
    texts.map((text) => h("div", text)),
  );

export const card = (title, ...content) => h("section.card", h("h2", title), content);

export const field = (label, control, style = "field") =>
  h(`label.${style}`, h("span", label), control);

export const input = (name, value, attributes = {}) =>
  h("input", { name, value, autocomplete: "off", spellcheck: "false", ...attributes });

export const select = (name, value, choices) =>
  h(
    "select",
    { name },
    Object.entries(choices).map(([key, label]) =>
      h("option", { value: key, selected: key === value }, label),
    ),
  );

/** A form that never leaves the page. `onSubmit` gets its values by name. */
export function form(style, onSubmit, ...content) {
  const onsubmit = (event) => {
    event.preventDefault();
    onSubmit(Object.fromEntries(new FormData(event.target)));
  };
  return h(`form.${style}`, { onsubmit }, content);
}

/** Opens a modal dialog, which leaves the document once it is closed. */
export function dialog(title, ...content) {
  const box = h("dialog", { "aria-label": title, onclose: () => box.remove() });
  const close = button("Close", () => box.close(), "quiet");
  document.body.append(fill(box, h("div.bar", h("h2.grow", title), close), content));
  box.showModal();
  return box;
}
