// A scan's progress while it runs, and its cost afterwards.
import { send } from "./api.js";
import { badge, button, fill, h } from "./dom.js";
import { clock, count, duration, plural } from "./format.js";

const POLL_MILLIS = 300;

function phase({ running, analysis }) {
  if (running)
    return `Scanning with the ${running.engine} engine: ${plural(running.objectsMarked ?? 0, "object")} so far`;
  return analysis
    ? `Analysing (${analysis.phase}): ${count(analysis.steps)} steps`
    : "Waiting for the reply";
}

export function progress(scan) {
  const text = h("span", "Waiting for the reply");
  const line = h(
    "div.bar.progress",
    { role: "status" },
    h("progress"),
    text,
    button("Cancel", scan.cancel),
  );
  async function poll() {
    if (!line.isConnected) return;
    const doing = await send({ path: "heap/scans" }).then(phase, (error) => error.message);
    fill(text, `${doing} · ${duration(Date.now() - scan.started)}`);
    setTimeout(poll, POLL_MILLIS);
  }
  setTimeout(poll, POLL_MILLIS);
  return line;
}

function age(since) {
  const text = h("span");
  function tick() {
    const millis = Date.now() - since;
    fill(
      text,
      `as of ${clock(since)}, ${millis < 1000 ? "just now" : duration(millis - (millis % 1000)) + " ago"}`,
    );
    text.className = millis > 300_000 ? "stale" : "";
    setTimeout(() => text.isConnected && tick(), 1000);
  }
  tick();
  return text;
}

export function cost({ reply, started, received }) {
  const { engine, reason, pauseMs, durationMs, ageMs = 0, uncertain } = reply.scan ?? reply;
  const reused = reply.scan && ageMs > received - started + 1;
  return h(
    "span.cost.grow",
    h(
      "span",
      reused ? "Reused a scan that paused the application " : "Paused the application ",
      h("strong", duration(pauseMs)),
    ),
    engine && h("span", `${engine} engine, ${duration(durationMs)} in all`),
    age(received - ageMs),
    reason && badge("warn", `Fell back. ${reason}`),
    uncertain && badge("warn", `${plural(uncertain, "object")} may be dead or unnamed`),
  );
}
