// A table that puts only the rows in sight into the document, so its length costs next to nothing.
import { button, fill, h } from "./dom.js";

/** As data.css sets it. */
const ROW_PIXELS = 26;
const SPARE_ROWS = 15;

/** Orders rows by the `key` of the column that `sort` names. */
function sorted(rows, columns, sort) {
  const key = columns.find((column) => column.name === sort.name)?.key;
  const sign = sort.descending ? -1 : 1;
  return key ? rows.toSorted((a, b) => sign * ((key(a) > key(b)) - (key(a) < key(b)))) : rows;
}

function heading(column, sort, onSort) {
  const active = column.name !== undefined && column.name === sort?.name;
  const order = active && (sort.descending ? "descending" : "ascending");
  const next = {
    name: column.name,
    descending: active ? !sort.descending : Boolean(column.numeric),
  };
  const label =
    onSort && column.name ? button(column.title, () => onSort(next), "sort") : column.title;
  if (label instanceof Node) label.name = `sort ${column.name}`;
  const cell = h(
    column.numeric ? "th.number" : "th",
    { scope: "col", title: column.title, "aria-sort": order },
    label,
  );
  if (column.width) cell.style.width = `${column.width}ch`;
  return cell;
}

/**
 * A column is { title, cell(row), width, numeric, name }, with its width in characters. A click on
 * the heading of one that has a name calls `onSort` with { name, descending }.
 */
export function table(columns, rows, { sort, onSort, empty = "Nothing to show." } = {}) {
  if (rows.length === 0) return h("p.empty", empty);
  const [above, below] = [h("tr.spacer"), h("tr.spacer")];
  const body = h("tbody", { onkeydown: step }, above, below);
  const head = h(
    "thead",
    h(
      "tr",
      columns.map((column) => heading(column, sort, onSort)),
    ),
  );
  const grid = h("table", { "aria-rowcount": rows.length + 1 }, head, body);
  grid.style.minWidth = `${columns.reduce((sum, column) => sum + (column.width ?? 24), 0)}ch`;
  const box = h("div.table", { onscroll: draw }, grid);
  const shown = new Map();

  function line(index) {
    const cells = columns.map((column) => {
      const cell = h(column.numeric ? "td.number" : "td", column.cell(rows[index]));
      cell.title = cell.textContent;
      return cell;
    });
    return h("tr", { "aria-rowindex": index + 2 }, cells);
  }

  /** Rows that stay in sight stay in place, and so keep the focus. */
  function draw() {
    const first = Math.max(0, Math.floor(box.scrollTop / ROW_PIXELS) - SPARE_ROWS);
    const end = Math.min(
      rows.length,
      first + Math.ceil(screen.height / ROW_PIXELS) + 2 * SPARE_ROWS,
    );
    for (const [index, row] of shown) {
      if (index < first || index >= end) {
        row.remove();
        shown.delete(index);
      }
    }
    for (let index = end - 1; index >= first; index--) {
      if (shown.has(index)) continue;
      shown.set(index, body.insertBefore(line(index), shown.get(index + 1) ?? below));
    }
    above.style.height = `${first * ROW_PIXELS}px`;
    below.style.height = `${(rows.length - end) * ROW_PIXELS}px`;
  }

  function step(event) {
    const row = event.target.closest("tr");
    const next = { ArrowDown: row.nextElementSibling, ArrowUp: row.previousElementSibling }[
      event.key
    ];
    const target = next?.querySelector("a, button");
    if (!target) return;
    event.preventDefault();
    target.focus();
  }

  draw();
  return box;
}

/** A table that sorts itself, by its columns' `key(row)`. */
export function sortableTable(columns, rows, { sort, onSort, empty }) {
  const holder = h("div.fills");
  function show(order) {
    fill(
      holder,
      table(columns, sorted(rows, columns, order), { sort: order, onSort: resort, empty }),
    );
  }
  function resort(order) {
    show(order);
    onSort?.(order);
    holder.querySelector("[aria-sort] button").focus();
  }
  show(sort);
  return holder;
}

/** A bar for a fraction of one, with a text beside it. */
export function meter(share, text) {
  const bar = h("i");
  bar.style.width = `${Math.min(100, 100 * share)}%`;
  return h("span.meter", h("span.track", bar), h("span", text));
}
