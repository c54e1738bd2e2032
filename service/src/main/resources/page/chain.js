// A path from a GC root, drawn from the top down.
import { badge, h, notice, phrase } from "./dom.js";
import { count } from "./format.js";
import { link } from "./router.js";
import { className, isByPosition, maskedBadge } from "./values.js";

const BY_POSITION =
  "Found by position: the link opens what is in that place now, which may be another object.";

/** Explains the mark that some of the nodes have. */
export const positionNote = (nodes) =>
  nodes.some(isByPosition) && h("p.muted.footnote", `≈ ${BY_POSITION}`);

/** An object of a scan's graph, as a link if it can still be opened. */
export function graphNode(node) {
  const name = node.describes ? ["class ", className(node.describes)] : className(node.class);
  return phrase(
    node.id ? link("object", { id: node.id }, name) : name,
    node.masked && maskedBadge(),
    isByPosition(node) && h("span.muted", { title: BY_POSITION }, "≈"),
    node.gone &&
      badge("warn", "gone", "It has moved or died since the scan, or only the JVM can reach it"),
  );
}

export const rootLine = (root) => phrase(badge("root", "GC root"), root.description);

function step(held) {
  return [
    held.omitted && h("li.gap", badge("warn", `${count(held.omitted)} steps left out`)),
    h(
      "li",
      held.edge !== "root" &&
        h(
          "div.edge",
          phrase(
            held.via,
            held.repeats && badge("neutral", `${count(held.repeats + 1)} times`),
            held.soft && badge("warn", "soft"),
            held.keyMasked && maskedBadge(),
          ),
        ),
      h("div.stop", graphNode(held)),
    ),
  ];
}

export const chain = (path) => [
  path.changed &&
    notice("This path has changed since the scan, and no longer leads to the object."),
  path.soft &&
    notice("Only a soft reference holds it, so the JVM may free it when memory runs short."),
  h("ol.chain", h("li", h("div.stop", rootLine(path.root))), path.steps.map(step)),
  positionNote(path.steps),
];
