// The address after the # names a view and its parameters. It never says to scan: only go() can.
import { queryString } from "./api.js";
import { h } from "./dom.js";

let show;

export function href(view, params = {}) {
  const query = queryString(params);
  return `#/${view}${query && "?"}${query}`;
}

export const link = (view, params, ...content) => h("a", { href: href(view, params) }, content);

function current() {
  const [, view, query] = /^#?\/?([^?]*)(.*)/s.exec(location.hash);
  return { view, params: Object.fromEntries(new URLSearchParams(query)) };
}

/** `ask` is "reuse" or "fresh" if the user's click stands for a scan. */
export function go(view, params, ask) {
  if (location.hash !== href(view, params)) history.pushState(null, "", href(view, params));
  show({ ...current(), ask });
}

/** Notes in the address what the view already shows. */
export function amend(changes) {
  const { view, params } = current();
  history.replaceState(null, "", href(view, { ...params, ...changes }));
}

/** Calls `onChange` with { view, params, ask }, now and for each later address. */
export function follow(onChange) {
  show = onChange;
  addEventListener("hashchange", () => show(current()));
  show(current());
}
