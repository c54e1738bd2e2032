// The gate before every request that may stop the application. It opens only for a click.
import { button, fill, h } from "./dom.js";
import { duration } from "./format.js";
import { problemBox } from "./problem.js";
import { latest } from "./samples.js";
import { cost, progress } from "./scan-status.js";
import { keptScan, REUSE_MINUTES, startScan } from "./scans.js";
import { curlButton } from "./share.js";

function price(reusable) {
  const estimate = latest()?.jvm?.engine.estimatedPauseMs;
  const pause = estimate === undefined ? "briefly" : `for about ${duration(Math.ceil(estimate))}`;
  const reuse = reusable ? `, unless one from the last ${REUSE_MINUTES} minutes will do` : "";
  return `A scan stops the application ${pause}${reuse}.`;
}

/**
 * @param request what to send
 * @param label of the button that sends it
 * @param render makes the content from the reply
 * @param ask "reuse" or "fresh" if the user has just clicked for this
 * @param reusable whether an earlier scan's result will do
 * @param warning what the click costs, if it is no scan of the heap
 * @param restart takes an `ask`, for a request that names an analysis and so cannot scan anew
 */
export function scanPanel({ request, label, render, ask, reusable = true, warning, restart }) {
  const panel = h("div.panel", { tabindex: -1 });
  let lastGood;

  function start(options) {
    // The button is about to go, and the keyboard's place with it.
    if (panel.contains(document.activeElement)) panel.focus({ preventScroll: true });
    watch(startScan(request, options), options);
  }

  function gate() {
    const scan = button(label, () => start({ reuse: reusable }), "scan");
    return h(
      "div.bar.gate",
      scan,
      h("span.muted.grow", warning ?? price(reusable)),
      curlButton(request),
    );
  }

  function finish(scan, options) {
    const fresh = button(
      warning ? label : "Scan again",
      () => (restart ? restart("fresh") : start({})),
      "scan",
      warning ?? price(false),
    );
    const problem =
      scan.error &&
      !scan.cancelled &&
      problemBox(scan.error, (maxPause) => start({ ...options, maxPause }));
    // A refused or cancelled scan does not take away the result that was on show.
    if (scan.reply) lastGood = scan;
    if (lastGood) {
      const bar = h("div.bar", cost(lastGood), curlButton(lastGood.sent), fresh);
      fill(panel, problem, bar, render(lastGood.reply));
    } else if (problem && restart) {
      const anew = button("Start from the top", () => restart("reuse"), "scan", price(true));
      fill(panel, problem, h("div.bar", anew));
    } else fill(panel, problem, gate());
  }

  function watch(scan, options) {
    if (scan.reply) return finish(scan);
    fill(panel, progress(scan));
    scan.settled.then(() => panel.isConnected && finish(scan, options));
  }

  const kept = keptScan(request);
  if (ask) start({ reuse: reusable && ask === "reuse" });
  else if (kept) watch(kept, {});
  else fill(panel, gate());
  return panel;
}
