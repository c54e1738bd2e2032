// Live objects by class, or how the classes grew since a baseline.
import { send } from "./api.js";
import { button, field, fill, form, h, input, notice, select } from "./dom.js";
import { bytes, clock, count, percent, plural } from "./format.js";
import { awaiting } from "./problem.js";
import { amend, go } from "./router.js";
import { scanPanel } from "./scan-panel.js";
import { meter, sortableTable } from "./table.js";
import { instancesLink } from "./values.js";

const MAX_CLASSES = 200_000;
const MAX_GROWN = 10_000;

const change = (number, format) =>
  h(
    number > 0 ? "span.grew" : number < 0 ? "span.shrank" : "span",
    number > 0 && "+",
    format(number),
  );

const figure = (title, name, cell) => ({
  title,
  name,
  numeric: true,
  width: 15,
  key: (row) => row[name],
  cell: (row) => cell(row[name]),
});

const COMMON = [
  { title: "Class", name: "class", key: (row) => row.class, cell: instancesLink },
  figure("Objects", "count", count),
  figure("Shallow", "bytes", bytes),
];

const censusColumns = (reply) => [
  ...COMMON,
  {
    title: "Share of the heap",
    width: 26,
    cell: (row) => meter(row.bytes / reply.bytes, percent(row.bytes / reply.bytes)),
  },
  {
    title: "Loader",
    name: "loader",
    width: 24,
    key: (row) => row.loader,
    cell: (row) => h("span.muted", row.loader),
  },
];

const GROWTH_COLUMNS = [
  ...COMMON,
  figure("More objects", "countDelta", (number) => change(number, count)),
  figure("More bytes", "bytesDelta", (number) => change(number, bytes)),
  {
    title: "Grew under",
    cell: (row) => row.holders.map((one) => `${one.holder} (+${bytes(one.bytesDelta)})`).join(", "),
  },
];

/** Picking a baseline only changes the address. The comparison takes its own click. */
function listBaselines(place, since, onPick) {
  return awaiting(place, send({ path: "heap/baselines" }), ({ baselines }) => {
    const choices = { "": "no baseline", ...(since && { [since]: since }) };
    baselines.forEach(
      (one) => (choices[one.id] = `${clock(one.taken)}, with ${bytes(one.bytes)} live`),
    );
    const choice = select("since", since ?? "", choices);
    choice.onchange = () => onPick(choice.value);
    return field("Growth since", choice);
  });
}

export function histogram(params, { ask }) {
  const { since } = params;
  const search = input("match", params.match, {
    type: "search",
    placeholder: "Part of a name",
    oninput: () => draw?.(),
  });
  const [content, list, matching, baselines] = [
    h("div.fills"),
    h("div.fills"),
    h("span"),
    h("div.field.wide"),
  ];
  const compare = (id, asking) => go("histogram", { match: search.value, since: id }, asking);
  let sort = {
    name: params.sort ?? (since ? "bytesDelta" : "bytes"),
    descending: params.order !== "asc",
  };
  let draw;

  function onSort(order) {
    sort = order;
    amend({ sort: order.name, order: order.descending ? "desc" : "asc" });
  }

  function render(reply) {
    draw = () => {
      const text = search.value.trim().toLowerCase();
      const rows = reply.classes.filter((row) => row.class.toLowerCase().includes(text));
      const empty = text ? "No class matches." : "No class has grown.";
      amend({ match: search.value });
      fill(
        matching,
        text && `${count(rows.length)} of `,
        plural(reply.classes.length, "class", "classes"),
        since && " grew",
      );
      fill(
        list,
        sortableTable(since ? GROWTH_COLUMNS : censusColumns(reply), rows, { sort, onSort, empty }),
      );
    };
    draw();
    return [
      h(
        "div.bar.totals",
        h("span", h("strong", bytes(reply.bytes)), ` live in ${plural(reply.objects, "object")}`),
        since &&
          h(
            "span",
            change(reply.bytesDelta, bytes),
            " and ",
            change(reply.objectsDelta, count),
            ` objects since ${clock(reply.since.taken)}`,
          ),
        matching,
      ),
      (reply.truncated || (since && reply.classes.length === MAX_GROWN)) &&
        notice("Only the largest classes are listed."),
      list,
    ];
  }

  function takeBaseline() {
    function taken(baseline) {
      listBaselines(baselines, since, compare);
      return h(
        "div.bar.gate",
        button("Compare now", () => compare(baseline.id, "fresh"), "scan"),
        `The baseline of ${clock(baseline.taken)} has ${bytes(baseline.bytes)} live. Give the leak some time, then compare.`,
      );
    }
    const request = { method: "POST", path: "heap/baselines" };
    fill(
      content,
      scanPanel({
        request,
        label: "Take a baseline",
        ask: "fresh",
        reusable: false,
        render: taken,
      }),
    );
  }

  const question = since
    ? {
        request: { path: "heap/growth", query: { since, limit: MAX_GROWN } },
        label: "Compare now",
        reusable: false,
      }
    : {
        request: { path: "heap/histogram", query: { limit: MAX_CLASSES } },
        label: "Count the heap",
      };
  return [
    form(
      "query",
      () => {},
      field("Search", search, "field.wide"),
      listBaselines(baselines, since, compare),
      button("Take a baseline", takeBaseline, "scan"),
    ),
    fill(content, scanPanel({ ...question, ask, render })),
  ];
}
