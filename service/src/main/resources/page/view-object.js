// One object: its fields, and on request why it is alive and what it keeps alive.
import { route } from "./api.js";
import { chain, graphNode, positionNote, rootLine } from "./chain.js";
import { card, field, form, h, input, notice } from "./dom.js";
import { bytes, count, percent, plural } from "./format.js";
import { inspector } from "./inspector.js";
import { go, link } from "./router.js";
import { scanPanel } from "./scan-panel.js";
import { table } from "./table.js";
import { instancesLink, isByPosition } from "./values.js";

const retained = (id) => (reply) => [
  h(
    "div.bar.totals",
    h(
      "span",
      h("strong", bytes(reply.bytes)),
      ` in ${plural(reply.objects, "object")}, ${percent(reply.share)} of the heap`,
    ),
    link("dominators", { node: id }, "Show as a treemap"),
  ),
  table(
    [
      { title: "Largest classes", cell: instancesLink },
      { title: "Objects", numeric: true, width: 13, cell: (row) => count(row.count) },
      { title: "Shallow", numeric: true, width: 12, cell: (row) => bytes(row.bytes) },
    ],
    reply.classes,
  ),
];

const referrers = (reply) => [
  reply.roots.map((root) => h("p", rootLine(root))),
  reply.count > reply.referrers.length &&
    notice(`${count(reply.referrers.length)} of ${plural(reply.count, "reference")} are shown.`),
  table(
    [
      { title: "Holder", cell: graphNode },
      { title: "Through", cell: (row) => row.via },
    ],
    reply.referrers,
    { empty: "No other object holds it." },
  ),
  positionNote(reply.referrers),
];

const doubt = (reply) =>
  isByPosition(reply) &&
  notice(
    "By position: this answer is for the object that was in this place during an earlier scan. Scan again for an exact one.",
  );

export function object({ id }) {
  const lookUp = form(
    "query",
    (values) => go("object", { id: values.id.trim() }),
    field("Object id", input("id", id, { required: true }), "field.wide"),
    h("button.plain", "Open"),
  );
  if (!id)
    return [lookUp, h("p.empty", "Paste an id from any reply, or pick an object under Instances.")];
  const question = (title, path, label, render) =>
    card(
      title,
      scanPanel({ request: { path }, label, render: (reply) => [doubt(reply), render(reply)] }),
    );
  return [
    lookUp,
    h(
      "div.halves",
      h("section.card", inspector(id)),
      h(
        "div.stack",
        question("Why is it alive?", route`objects/${id}/path`, "Find the path", chain),
        question(
          "What does it keep alive?",
          route`objects/${id}/retained`,
          "Measure",
          retained(id),
        ),
        question("Who points at it?", route`objects/${id}/referrers`, "Find referrers", referrers),
      ),
    ),
  ];
}
