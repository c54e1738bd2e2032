// The application's threads, with their stacks and locks.
import { badge, field, fill, form, h, input, lines, notice, phrase } from "./dom.js";
import { count, duration } from "./format.js";
import { amend, link } from "./router.js";
import { scanPanel } from "./scan-panel.js";
import { sortableTable } from "./table.js";
import { className } from "./values.js";

const TONES = { RUNNABLE: "good", BLOCKED: "warn" };

const threadLink = (thread) =>
  link("object", { id: thread.id }, thread.name || `#${thread.threadId}`);

const state = (thread) =>
  thread.deadlocked
    ? badge("bad", "DEADLOCKED")
    : badge(TONES[thread.state] ?? "neutral", thread.state);

function detail(thread) {
  const lock = thread.waitingFor;
  return [
    h("h3", threadLink(thread), " ", state(thread)),
    lock &&
      h(
        "p",
        "Waits for ",
        lock.id ? link("object", { id: lock.id }, className(lock.class)) : className(lock.class),
        lock.owner && [", held by ", threadLink(lock.owner)],
      ),
    thread.stack?.length > 0 ? lines(thread.stack) : h("p.muted", "No Java frames."),
    thread.stackTruncated && badge("warn", "cut"),
  ];
}

export function threads(params) {
  const [list, side] = [h("div.fills"), h("aside.card")];
  const search = input("match", params.match, { type: "search", oninput: draw });
  let all = [];
  const show = (thread) => fill(side, detail(thread)).scrollIntoView({ block: "nearest" });
  const opener = (thread) =>
    h(
      "button.quiet",
      { type: "button", onclick: () => show(thread) },
      thread.name || `#${thread.threadId}`,
    );
  const columns = [
    {
      title: "Thread",
      name: "name",
      width: 36,
      key: (one) => one.name,
      cell: (one) => [opener(one), one.virtual && badge("neutral", "virtual")],
    },
    { title: "State", name: "state", width: 18, key: (one) => one.state, cell: state },
    {
      title: "CPU",
      name: "cpu",
      numeric: true,
      width: 12,
      key: (one) => one.cpuMs ?? -1,
      cell: (one) => one.cpuMs !== undefined && duration(one.cpuMs),
    },
    { title: "Top frame", cell: (one) => one.stack?.[0] },
  ];

  function draw() {
    amend({ match: search.value });
    const text = search.value.toLowerCase();
    const rows = all.filter((one) =>
      [one.name, one.state, ...(one.stack ?? [])].some((part) => part.toLowerCase().includes(text)),
    );
    fill(list, sortableTable(columns, rows, { sort: {}, empty: "No thread matches." }));
  }

  function render(reply) {
    all = reply.threads;
    fill(side);
    draw();
    return [
      h(
        "div.bar.totals",
        h("span", h("strong", count(reply.platform)), " platform"),
        h("span", h("strong", count(reply.virtual)), " virtual"),
        h("span.muted", `The longest stop of one thread was ${duration(reply.threadPauseMs)}`),
      ),
      reply.deadlocks.map((cycle) =>
        h(
          "div.problem",
          h("strong", "Deadlock"),
          phrase(
            cycle.threads.map((thread) => [threadLink(thread), "waits for"]),
            threadLink(cycle.threads[0]),
          ),
        ),
      ),
      !reply.complete && notice("Incomplete: not all virtual threads were looked at."),
      !reply.monitorOwners &&
        notice("The owners of monitors could not be read, so a deadlock may be missed."),
      reply.truncated &&
        notice(`${count(all.length)} of ${count(reply.matched)} threads are shown.`),
      list,
    ];
  }

  const panel = scanPanel({
    request: { path: "threads", query: { limit: 10000, depth: 64 } },
    label: "Take the stacks",
    warning: "Taking stacks stops threads for a moment.",
    reusable: false,
    render,
  });
  return [
    form("query", () => {}, field("Name, state or frame", search, "field.wide")),
    h("div.split", panel, side),
  ];
}
