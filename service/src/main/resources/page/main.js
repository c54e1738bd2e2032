// The frame around the views: the tabs, the JVM's state, and the keys.
import { isAdmin, signOut } from "./api.js";
import { badge, button, fill, h } from "./dom.js";
import { bytes } from "./format.js";
import { follow, href, lastAddress } from "./router.js";
import { onSample, startSampling } from "./samples.js";
import { linkButton } from "./share.js";
import { signedIn } from "./sign-in.js";
import { classView } from "./view-class.js";
import { dominators } from "./view-dominators.js";
import { histogram } from "./view-histogram.js";
import { instances } from "./view-instances.js";
import { object } from "./view-object.js";
import { overview } from "./view-overview.js";
import { paths } from "./view-paths.js";
import { suspects } from "./view-suspects.js";
import { threads } from "./view-threads.js";

/** A view takes the address's parameters and { ask, signal }, and returns its content. */
const VIEWS = {
  overview,
  suspects,
  histogram,
  dominators,
  instances,
  paths,
  object,
  class: classView,
  threads,
};

const titleOf = (view) => view[0].toUpperCase() + view.slice(1);

const tabs = new Map(
  Object.keys(VIEWS).map((view, index) => [
    view,
    h("a", { href: href(view), title: `Key ${index + 1}` }, titleOf(view)),
  ]),
);
const main = h("main", { tabindex: -1 });
const [state, outage] = [h("span.bar"), h("div", { role: "alert" })];
let shown, leaving;

function show({ view, params, ask }) {
  if (!tabs.has(view)) view = "overview";
  const focused = shown === view && document.activeElement.name;
  shown = view;
  leaving?.abort();
  document.querySelectorAll("dialog").forEach((open) => open.close());
  leaving = new AbortController();
  for (const [name, tab] of tabs) {
    tab.ariaCurrent = name === view ? "page" : null;
    tab.href = name === view ? href(name) : lastAddress(name);
  }
  document.title = `${titleOf(view)} · Heapside · ${location.host}`;
  fill(main, VIEWS[view](params, { ask, signal: leaving.signal }));
  main.scrollTop = document.documentElement.scrollTop = 0;
  ((focused && document.getElementsByName(focused)[0]) || main).focus({ preventScroll: true });
}

function showState({ health, jvm, error }) {
  const tone = { UP: "good", DOWN: "bad" }[health?.status];
  const failing = (health?.checks ?? []).filter((check) => check.status === "DOWN");
  const names = failing.map((check) => check.name).join(", ");
  fill(
    state,
    jvm && h("span.muted", `heap ${bytes(jvm.memory.heap.usedBytes)}`),
    badge(tone ?? "warn", names ? `DOWN: ${names}` : (health?.status ?? "unknown"), names),
  );
  if (outage.textContent !== (error ?? "")) fill(outage, error && h("p.problem", error));
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog")) return;
  if (event.target.matches("input, select")) return void (event.key === "Escape" && main.focus());
  const search = event.key === "/" && main.querySelector("input:not([type=hidden])");
  if (search) {
    event.preventDefault();
    search.select();
  } else if (/^[1-9]$/.test(event.key)) [...tabs.values()][event.key - 1].click();
}

await signedIn();
fill(
  document.body,
  h(
    "header",
    h("h1.brand", "Heapside"),
    h("nav", { "aria-label": "Views" }, [...tabs.values()]),
    state,
    badge(isAdmin() ? "warn" : "neutral", isAdmin() ? "admin token" : "read token"),
    linkButton(),
    button("Sign out", signOut, "quiet"),
  ),
  outage,
  main,
);
onSample(showState);
await startSampling();
follow(show);
addEventListener("keydown", onKey);
