// How the JVM is doing now. Nothing here stops the application.
import { chart } from "./chart.js";
import { badge, card, fill, h } from "./dom.js";
import { bytes, clock, count, duration, percent, plural } from "./format.js";
import { onSample } from "./samples.js";
import { watchCards } from "./watch-cards.js";

const RECENT_SCANS = 8;

const tile = (label, figure, detail) =>
  h("div.card.tile", h("span.muted", label), h("strong", figure), h("span.muted", detail));

const facts = (pairs) =>
  h(
    "dl.facts",
    pairs.map(([name, ...value]) => [h("dt", name), h("dd", value)]),
  );

function tiles({ memory: { heap }, collectors, threads, container, engine, uptimeMs, pid }) {
  const stopping = collectors.filter((gc) => !gc.concurrent);
  const total = (key) => stopping.reduce((sum, gc) => sum + gc[key], 0);
  const limit = container.memoryLimitBytes;
  const estimate = engine.estimatedPauseMs;
  return [
    tile(
      "Heap used",
      bytes(heap.usedBytes),
      heap.maxBytes && `${percent(heap.usedBytes / heap.maxBytes)} of ${bytes(heap.maxBytes)}`,
    ),
    tile("GC pauses", duration(total("timeMs")), `in ${plural(total("count"), "collection")}`),
    tile("Threads", count(threads.platform), `${count(threads.states.BLOCKED ?? 0)} blocked`),
    tile(
      "Memory headroom",
      bytes(container.memoryHeadroomBytes),
      limit ? `under a limit of ${bytes(limit)}` : "no container limit",
    ),
    tile(
      "A scan would pause",
      estimate === undefined ? "–" : duration(Math.ceil(estimate)),
      `engine: ${engine.name}`,
    ),
    tile("Up for", duration(uptimeMs), `pid ${pid}`),
  ];
}

const checks = (health) =>
  facts(
    health.checks.map((check) => [
      check.name,
      badge(check.status === "UP" ? "good" : "bad", check.status),
      " ",
      check.detail,
    ]),
  );

const pools = (jvm) =>
  h(
    "div.pools",
    jvm.memory.pools
      .toSorted((a, b) => b.heap - a.heap)
      .map(({ name, heap, usedBytes, maxBytes }) => [
        h(heap ? "span" : "span.muted", name),
        h("span", bytes(usedBytes)),
        h("span.muted", maxBytes && `of ${bytes(maxBytes)}`),
      ]),
  );

const runtime = (jvm) =>
  facts([
    ["Runtime", `${jvm.name} ${jvm.version}, ${jvm.vendor}`],
    ["Processors", jvm.container.processors],
    ["Collectors", jvm.collectors.map((gc) => gc.name).join(", ")],
    ["Scan engine", `${jvm.engine.name}. ${jvm.engine.reason}`],
    ["Flags", h("code", jvm.flags.join(" ") || "none")],
  ]);

function scans({ running, recent }) {
  const line = (scan) => [
    clock(scan.started),
    scan === running
      ? badge("neutral", "running")
      : ["paused ", h("strong", duration(scan.pauseMs))],
    h("span.muted", ` · ${scan.engine}, ${duration(scan.durationMs)} in all `),
    scan.failure && badge("warn", scan.failure),
  ];
  const all = [running, ...recent].filter(Boolean).slice(0, RECENT_SCANS);
  return all.length > 0 ? facts(all.map(line)) : h("p.muted", "Nobody has scanned this JVM yet.");
}

/** Leaves an unchanged part alone, so that text in it can be selected. */
function refresh(place, content) {
  const next = fill(place.cloneNode(), content);
  if (!next.isEqualNode(place)) fill(place, [...next.childNodes]);
}

export function overview(_, { signal }) {
  const heap = chart(
    [
      { label: "used", read: (point) => point.heap?.usedBytes },
      { label: "committed", read: (point) => point.heap?.committedBytes },
    ],
    { format: bytes, binary: true },
  );
  const gc = chart([{ label: "paused", read: (point) => point.gcShare }], {
    format: percent,
    floor: 0.05,
  });
  const parts = {
    tiles: h("div.tiles"),
    checks: h("div"),
    pools: h("div"),
    runtime: h("div"),
    scans: h("div"),
  };
  const charts = h(
    "div.cards",
    card("Heap", heap.element),
    card("Time in GC pauses", gc.element),
    card("Health checks", parts.checks),
  );
  const showWatches = watchCards(charts, signal);
  signal.addEventListener("abort", () => [heap, gc].forEach((drawn) => drawn.destroy()));
  onSample((sample) => {
    heap.update();
    gc.update();
    if (sample.watches) showWatches(sample.watches);
    refresh(parts.checks, sample.health ? checks(sample.health) : badge("warn", "unknown"));
    if (sample.scans) refresh(parts.scans, scans(sample.scans));
    parts.tiles.classList.toggle("outdated", !sample.jvm);
    if (!sample.jvm) return;
    refresh(parts.tiles, tiles(sample.jvm));
    refresh(parts.pools, pools(sample.jvm));
    refresh(parts.runtime, runtime(sample.jvm));
  }, signal);
  return [
    parts.tiles,
    charts,
    h(
      "div.cards",
      card("Memory pools", parts.pools),
      card("Recent scans", parts.scans),
      card("JVM", parts.runtime),
    ),
  ];
}
