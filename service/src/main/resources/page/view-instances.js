// The live instances of a class, filtered, with an inspector beside them.
import { send } from "./api.js";
import { classInput } from "./class-input.js";
import { button, field, fill, form, h, input, notice, select } from "./dom.js";
import { bytes, count, percent, plural, simpleName } from "./format.js";
import { inspector } from "./inspector.js";
import { problemBox } from "./problem.js";
import { amend, go, href, link } from "./router.js";
import { scanPanel } from "./scan-panel.js";
import { meter, table } from "./table.js";
import { inline, isByPosition, isObject } from "./values.js";

const PARAMETERS = [
  "class",
  "loader",
  "subclasses",
  "where",
  "orderBy",
  "order",
  "fields",
  "groupBy",
  "retained",
  "limit",
];
const MAX_FIELD_COLUMNS = 50;

const RETAINED_COLUMN = {
  title: "Retained",
  name: "retained",
  numeric: true,
  width: 14,
  cell: (row) => row.retainedBytes !== undefined && bytes(row.retainedBytes),
};

function queryForm(params) {
  const expression = (name, label, placeholder, style) =>
    field(label, input(name, params[name], { placeholder }), style);
  return form(
    "query",
    (values) => go("instances", values, "reuse"),
    classInput(params),
    expression("where", "Where", "state == 'OPEN' && size(items) > 3", "field.widest"),
    expression("fields", "Fields", "all"),
    expression("orderBy", "Order by"),
    field(
      "Order",
      select("order", params.order, { "": "default", asc: "rising", desc: "falling" }),
      "field.narrow",
    ),
    expression("groupBy", "Group by"),
    field(
      "Sizes",
      select("retained", params.retained, { "": "shallow", true: "retained" }),
      "field.narrow",
    ),
    field(
      "Rows",
      input("limit", params.limit, { type: "number", min: 0, max: 10000, placeholder: 100 }),
      "field.narrow",
    ),
    h("button.scan", { title: "Scans, unless a recent scan will do" }, "Find"),
  );
}

const caveats = (reply) => [
  isByPosition(reply) &&
    notice(
      "By position: there are too many instances to tell apart, so a retained size may be another's. Measure one under Object, or choose a narrower class.",
    ),
  reply.missing > 0 &&
    notice(
      `Incomplete: ${plural(reply.missing, "instance")} came, went or moved since the scan, and could not be read.`,
    ),
  reply.failed > 0 &&
    notice(
      `Incomplete: the expression had no answer for ${plural(reply.failed, "instance")}. ${reply.failure}`,
    ),
  reply.ungrouped > 0 &&
    notice(`Incomplete: ${plural(reply.ungrouped, "match", "matches")} found no room for a group.`),
];

const groupTable = (reply) =>
  table(
    [
      { title: "Value", cell: (group) => inline(group.value) },
      { title: "Instances", numeric: true, width: 14, cell: (group) => count(group.count) },
      {
        title: "Share",
        width: 30,
        cell: (group) => meter(group.count / reply.matched, percent(group.count / reply.matched)),
      },
    ],
    reply.groups,
    { empty: "No instance matches." },
  );

function fieldColumn(name, rows) {
  const valueOf = (row) =>
    row.fields && Object.hasOwn(row.fields, name) ? row.fields[name] : undefined;
  const sample = rows
    .slice(0, 200)
    .map(valueOf)
    .filter((value) => value !== undefined);
  const widest = Math.max(
    name.length + 2,
    ...sample.map((value) => inline(value).textContent.length + 2),
  );
  return {
    title: name,
    name: sample.some(isObject) ? undefined : name,
    numeric: sample.every((value) => typeof value === "number"),
    width: Math.min(48, widest + 3),
    cell: (row) => valueOf(row) !== undefined && inline(valueOf(row)),
  };
}

function instanceTable(rows, query, open) {
  const names = [...new Set(rows.flatMap((row) => Object.keys(row.fields ?? {})))];
  const opener = (row) => {
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      open(row.id);
      document.querySelector("aside").scrollIntoView({ block: "nearest" });
    };
    return h(
      "a",
      { href: href("object", { id: row.id }), onclick },
      simpleName(row.class),
      h("span.muted", ` ${row.id.slice(0, 8)}`),
    );
  };
  const rest = ({ id, ...row }) =>
    inline(row.text === undefined ? row : { ...row, value: row.text });
  const columns = [
    {
      title: "Object",
      width: Math.min(
        44,
        13 + Math.max(...rows.slice(0, 200).map((row) => simpleName(row.class).length)),
      ),
      cell: opener,
    },
    { title: "Size", numeric: true, width: 10, cell: (row) => bytes(row.size) },
    ...(query.retained ? [RETAINED_COLUMN] : []),
    ...names.slice(0, MAX_FIELD_COLUMNS).map((name) => fieldColumn(name, rows)),
    { title: "", width: names.length > 0 ? 2 : undefined, cell: rest },
  ];
  if (rows.some((row) => row.masked || row.truncated || "value" in row || "length" in row)) {
    Object.assign(columns.at(-1), { title: "Contents", width: undefined });
  }
  return [
    names.length > MAX_FIELD_COLUMNS &&
      notice(`${MAX_FIELD_COLUMNS} of ${names.length} fields are shown. Name others under Fields.`),
    table(columns, rows, {
      empty: "No instance to show.",
      sort: { name: query.orderBy, descending: query.order === "desc" },
      onSort: ({ name, descending }) =>
        go("instances", { ...query, orderBy: name, order: descending ? "desc" : "asc" }, "reuse"),
    }),
  ];
}

/** Adds the next page to the reply itself, so that it is still there after Back. */
async function extend(reply) {
  const next = await send({ path: "heap/instances", query: { cursor: reply.nextCursor } });
  reply.instances.push(...next.instances);
  // Each page counts the scan's missing instances again, beside those that it has lost itself.
  reply.missingInScan ??= reply.missing ?? 0;
  reply.missing = (reply.missing ?? 0) + Math.max(0, (next.missing ?? 0) - reply.missingInScan);
  reply.nextCursor = next.nextCursor;
  reply.truncated = next.truncated;
}

function results(reply, query, open) {
  const box = h("div.fills");
  function more({ target }) {
    target.disabled = true;
    const top = box.querySelector(".table")?.scrollTop;
    extend(reply).then(
      () => draw().querySelector(".table")?.scrollTo({ top }),
      (error) => draw().prepend(problemBox(error)),
    );
  }
  function draw() {
    const [shown, all] = reply.groups
      ? [reply.groups.length, reply.distinct]
      : [reply.instances.length, reply.matched];
    const { class: name, loader, subclasses } = query;
    return fill(
      box,
      h(
        "div.bar.totals",
        h("span", h("strong", count(reply.count)), ` live, ${bytes(reply.bytes)} shallow`),
        query.where && h("span", h("strong", count(reply.matched)), " match"),
        reply.truncated &&
          h(
            "span.badge.warn",
            `${count(shown)} of ${plural(all, reply.groups ? "group" : "row")} shown`,
          ),
        reply.nextCursor && button("Show more", more, "quiet"),
        link("paths", { class: name, loader, subclasses }, "What holds them?"),
      ),
      caveats(reply),
      reply.groups ? groupTable(reply) : instanceTable(reply.instances, query, open),
    );
  }
  return draw();
}

export function instances(params, { ask }) {
  const query = Object.fromEntries(PARAMETERS.map((name) => [name, params[name]]));
  const side = h("aside.card");
  function open(id) {
    amend({ open: id });
    const bar = h(
      "div.bar",
      h("span.grow", link("object", { id }, "Why is it alive?")),
      button("Close", () => open(), "quiet"),
    );
    fill(side, id && [bar, inspector(id)]);
  }
  if (params.open) open(params.open);
  const content = query.class
    ? scanPanel({
        request: { path: "heap/instances", query },
        label: "Find instances",
        ask,
        render: (reply) => results(reply, query, open),
      })
    : h("p.empty", "Name a class, with or without its package, or pick one in the histogram.");
  return [queryForm(params), h("div.split", content, side)];
}
