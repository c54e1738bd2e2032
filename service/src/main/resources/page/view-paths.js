// What holds the instances of a class: their paths from the roots, merged.
import { chain } from "./chain.js";
import { classInput } from "./class-input.js";
import { card, form, h, notice } from "./dom.js";
import { bytes, percent, plural } from "./format.js";
import { go } from "./router.js";
import { scanPanel } from "./scan-panel.js";
import { meter } from "./table.js";

const group = (found) =>
  card(
    found.holder,
    meter(
      found.share,
      `${percent(found.share)} · ${plural(found.count, "instance")} · ${bytes(found.bytes)} shallow`,
    ),
    chain(found.example),
  );

const render = (reply) => [
  h("p.lead", reply.summary),
  reply.groups > reply.paths.length &&
    notice(`The ${reply.paths.length} largest of ${plural(reply.groups, "holder")} are shown.`),
  h("div.halves", reply.paths.map(group)),
];

export function paths(params, { ask }) {
  const query = { class: params.class, loader: params.loader, subclasses: params.subclasses };
  return [
    form(
      "query",
      (values) => go("paths", values, "reuse"),
      classInput(params),
      h("button.scan", "Find"),
    ),
    query.class
      ? scanPanel({ request: { path: "heap/paths", query }, label: "Find the paths", ask, render })
      : h("p.empty", "Name a class to see what holds its instances."),
  ];
}
