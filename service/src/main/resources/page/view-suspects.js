// The few places that hold most of the heap, each with what piles up there and its path.
import { chain } from "./chain.js";
import { button, h } from "./dom.js";
import { bytes, count, percent } from "./format.js";
import { link } from "./router.js";
import { scanPanel } from "./scan-panel.js";
import { meter, table } from "./table.js";
import { className } from "./values.js";
import { zoomInto } from "./view-dominators.js";

const PILE_COLUMNS = [
  {
    title: "What piles up",
    cell: (pile) => link("instances", { class: pile.class }, className(pile.class)),
  },
  { title: "Objects", numeric: true, width: 13, cell: (pile) => count(pile.count) },
  { title: "Retained", numeric: true, width: 12, cell: (pile) => bytes(pile.retainedBytes) },
];

const suspect = (found) =>
  h(
    "section.card",
    h("h2.lead", found.summary),
    h(
      "div.halves",
      h(
        "div.stack",
        meter(found.share, `${percent(found.share)} of the live heap`),
        found.piles.length > 0 && table(PILE_COLUMNS, found.piles),
        h(
          "div.bar",
          button("Show as a treemap", () => zoomInto(found), "quiet"),
        ),
      ),
      h("div.stack", chain(found.path)),
    ),
  );

const render = (reply) =>
  reply.suspects.length > 0
    ? reply.suspects.map(suspect)
    : h("p.empty", `Nothing stands out among the ${bytes(reply.heapBytes)} that are live.`);

export const suspects = (_, { ask }) =>
  scanPanel({ request: { path: "heap/suspects" }, label: "Look for leaks", ask, render });
