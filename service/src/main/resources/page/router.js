// The address after the # names a view and its parameters. It never says to scan: only go() can.
import { queryString } from "./api.js";
import { h } from "./dom.js";

const lastAddresses = new Map();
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

/** Where the user last was in that view. */
export const lastAddress = (view) => lastAddresses.get(view) ?? href(view);

function arrive(ask) {
  const { view, params } = current();
  lastAddresses.set(view, href(view, params));
  show({ view, params, ask });
}

/** `ask` is "reuse" or "fresh" if the user's click stands for a scan. */
export function go(view, params, ask) {
  if (location.hash !== href(view, params)) history.pushState(null, "", href(view, params));
  arrive(ask);
}

/** Notes in the address what the view already shows. */
export function amend(changes) {
  const { view, params } = current();
  history.replaceState(null, "", href(view, { ...params, ...changes }));
  lastAddresses.set(view, location.hash);
}

/** Calls `onChange` with { view, params, ask }, now and for each later address. */
export function follow(onChange) {
  show = onChange;
  addEventListener("hashchange", () => arrive());
  arrive();
}
