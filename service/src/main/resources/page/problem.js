// Shows why a request got no result.
import { Refusal } from "./api.js";
import { button, fill, h } from "./dom.js";
import { clock } from "./format.js";

const HINTS = { candidates: "Candidates", suggestions: "Similar names", fields: "Fields" };

const trace = (thrown) =>
  [[thrown.class, thrown.message].filter(Boolean).join(": "), ...thrown.stack].join("\n    at ") +
  (thrown.truncated ? "\n    … cut" : "");

/** The sentence in the reply says how long to wait, but not since when. */
const retryTime = (seconds) =>
  h("p", "Try again at ", h("strong", clock(Date.now() + 1000 * seconds)), ".");

/** With `retry`, a refusal that offers a larger maxPause gets a button that passes it on. */
export function problemBox(error, retry) {
  if (!(error instanceof Refusal)) throw error;
  const { title, status, detail, exception, retryAfterSeconds, suggestedMaxPause: offer } = error.problem;
  return h(
    "div.problem",
    { role: "alert" },
    h("strong", title, status && ` (${status})`),
    h("p", detail),
    Object.entries(HINTS).map(
      ([key, label]) =>
        Array.isArray(error.problem[key]) &&
        h("p", `${label}: `, h("code", error.problem[key].join(", "))),
    ),
    exception &&
      h("pre", [exception, ...(exception.causes ?? [])].map(trace).join("\nCaused by: ")),
    retry && offer && button(`Retry, and allow a pause of ${offer}`, () => retry(offer), "scan"),
    retryAfterSeconds !== undefined && retryTime(retryAfterSeconds),
  );
}

/** Fills `place` with what `render` makes of the reply, or with the refusal. Returns `place`. */
export function awaiting(place, reply, render) {
  reply.then(
    (result) => fill(place, render(result)),
    (error) => fill(place, problemBox(error)),
  );
  return fill(place, h("p.muted", "Reading…"));
}
