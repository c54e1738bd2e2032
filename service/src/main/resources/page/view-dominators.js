// What holds the heap's bytes: the dominator tree, as a treemap that zooms and as a list.
//
// An address names a level by its object's id, which outlasts an analysis. A request names it by the
// analysis's own key where this tab knows one, since that never scans.
import { send } from "./api.js";
import { graphNode, positionNote } from "./chain.js";
import { button, fill, h, notice } from "./dom.js";
import { bytes, count, percent, plural, simpleName } from "./format.js";
import { go, href, link } from "./router.js";
import { scanPanel } from "./scan-panel.js";
import { meter, table } from "./table.js";
import { treemap } from "./treemap.js";
import { className } from "./values.js";

const LIMIT = 100;

/** Each nested level costs the JVM a pass over the graph. */
const MAX_NESTED_LEVELS = 10;
const MIN_NESTED_SHARE = 0.05;

/** By address, for the levels that the user has zoomed into: the `key`, and the `trail` down to it. */
const visited = new Map();

const placeOf = ({ node, class: name, loader, groupBy }) => ({
  node,
  class: name,
  loader,
  groupBy,
});

const labelOf = (child) =>
  child.describes ? `class ${simpleName(child.describes)}` : simpleName(child.class);

function zoom(place, key, trail) {
  visited.set(href("dominators", placeOf(place)), { key, trail });
  go("dominators", placeOf(place), "reuse");
}

/** Opens the level below an object of the latest analysis. */
export function zoomInto(child) {
  const place = { node: child.id ?? child.node };
  zoom(place, child.node, [{ label: labelOf(child), place, key: child.node }]);
}

/** The treemap's items for one reply. `trail` leads to its parent, which is at `place`. */
function items(reply, place, trail) {
  const listed = (reply.groups ?? reply.nodes).map((child) => {
    const below = reply.groups
      ? { node: place.node, class: child.class, loader: child.loader }
      : { node: child.id ?? child.node };
    const label = reply.groups ? `${count(child.count)} × ${labelOf(child)}` : labelOf(child);
    const key = child.node ?? reply.node;
    const deeper = [...trail, { label, place: below, key }];
    return {
      child,
      label,
      bytes: child.retainedBytes,
      figure: bytes(child.retainedBytes),
      hint: [child.describes ?? child.class, child.via].filter(Boolean).join("\n"),
      open: () => zoom(below, key, deeper),
      children: child.nested && items(child.nested, below, deeper),
    };
  });
  const others = unlisted(reply);
  // With a class chosen, the reply does not say what the others of that class retain.
  if (others === 0 || place.class) return listed;
  const rest = reply.retainedBytes - listed.reduce((sum, item) => sum + item.bytes, 0);
  const open = reply.groups
    ? undefined
    : () => zoom({ node: place.node, groupBy: "class" }, reply.node, trail);
  const hint = "Smaller objects, and the holder itself";
  return [
    ...listed,
    { rest: true, label: `${count(others)} more`, bytes: rest, figure: bytes(rest), hint, open },
  ];
}

const unlisted = (reply) =>
  reply.count - (reply.groups ?? reply.nodes).reduce((sum, child) => sum + (child.count ?? 1), 0);

/** By class if a crowd of small objects makes up most of it, as in a collection that leaks. */
async function inside(child, signal) {
  const ask = (groupBy) =>
    send({ path: "heap/dominators", query: { node: child.node, groupBy, limit: 20 } }, signal);
  const largest = await ask();
  const listed = largest.nodes.reduce((sum, node) => sum + node.retainedBytes, 0);
  return unlisted(largest) > 0 && listed < largest.retainedBytes / 2 ? ask("class") : largest;
}

/** Fetches what lies inside the largest tiles, by keys, and keeps it with the reply. */
async function nest(reply, onLevel, signal) {
  const waiting = [...reply.nodes];
  for (let level = 0; level < MAX_NESTED_LEVELS; level++) {
    const child = waiting.sort((a, b) => a.retainedBytes - b.retainedBytes).pop();
    if (!child || child.retainedBytes < MIN_NESTED_SHARE * reply.retainedBytes) return;
    child.nested ??= await inside(child, signal);
    waiting.push(...child.nested.nodes);
    onLevel();
  }
}

function level(reply, place, trail, signal) {
  const root = () => {
    const children = items(reply, place, trail);
    return { bytes: children.reduce((sum, item) => sum + item.bytes, 0), children };
  };
  const map = treemap(root);
  const rows = root().children.filter((item) => !item.rest);
  const totals = h(
    "div.bar.totals",
    h(
      "span",
      h("strong", bytes(reply.retainedBytes)),
      place.node
        ? ` retained${place.class ? " by their holder" : ""}, of ${bytes(reply.heapBytes)} live`
        : " live",
    ),
    h("span", `${plural(reply.count, "object")} directly below`),
    unlisted(reply) > 0 &&
      h(
        "span.badge.warn",
        `the ${rows.length} largest ${reply.groups ? "classes" : "objects"} are listed`,
      ),
  );
  nest(reply, map.draw, signal).catch(
    (error) =>
      signal.aborted || totals.after(notice(`The inner tiles are missing. ${error.message}`)),
  );
  if (rows.length === 0) return [totals, h("p.empty", "It keeps nothing else alive by itself.")];
  const columns = [
    {
      title: "Retained",
      width: 20,
      cell: (item) => meter(item.bytes / reply.retainedBytes, item.figure),
    },
    { title: "Heap", numeric: true, width: 8, cell: (item) => percent(item.child.share) },
    { title: "", width: 8, cell: (item) => button("Zoom", item.open, "quiet") },
    reply.groups && {
      title: "Objects",
      numeric: true,
      width: 12,
      cell: (item) => count(item.child.count),
    },
    {
      title: reply.groups ? "Class" : "Object",
      cell: ({ child }) => (reply.groups ? className(child.class) : graphNode(child)),
    },
    !reply.groups && { title: "Held through", cell: (item) => item.child.via },
  ];
  return [totals, map.element, table(columns.filter(Boolean), rows), positionNote(reply.nodes ?? [])];
}

export function dominators(params, { ask, signal }) {
  const place = placeOf(params);
  const unvisited =
    place.node || place.class ? [{ label: place.class ?? place.node, place, key: place.node }] : [];
  const { key = place.node, trail = unvisited } = visited.get(href("dominators", place)) ?? {};
  const crumb = (step, index) => [
    h("span.muted", "›"),
    button(step.label, () => zoom(step.place, step.key, trail.slice(0, index + 1)), "quiet"),
  ];
  function restart(asking) {
    visited.clear();
    go("dominators", { groupBy: place.groupBy }, asking);
  }
  const regrouping = h("span");
  return [
    h(
      "nav.bar.trail",
      { "aria-label": "Zoom" },
      link("dominators", {}, "Whole heap"),
      trail.map(crumb),
      h("span.grow"),
      regrouping,
    ),
    h(
      "div.fills",
      scanPanel({
        request: {
          path: "heap/dominators",
          query: { ...place, node: key, subclasses: place.class && false, limit: LIMIT },
        },
        label: "Analyse the heap",
        ask,
        restart,
        render(reply) {
          const byKey = () =>
            zoom(
              { node: place.node, groupBy: place.groupBy ? undefined : "class" },
              reply.node,
              place.class ? trail.slice(0, -1) : trail,
            );
          fill(regrouping, button(place.groupBy ? "List objects" : "Group by class", byKey));
          return level(reply, place, trail, signal);
        },
      }),
    ),
  ];
}
