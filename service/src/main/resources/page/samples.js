// Polls the routes that stop nothing, and keeps half an hour of their replies' figures.
import { send } from "./api.js";

const EVERY_MILLIS = 2000;
const PATIENCE_MILLIS = 10_000;
const MAX_POINTS = 900;
const ROUTES = { jvm: "jvm", health: "health/ready", watches: "watches", scans: "heap/scans" };

/** Series past this number are listed, but not drawn. */
export const MAX_DRAWN = 6;

const listeners = new Set();
let last;

/** One { time, heap, gcShare, watches } for each poll. What did not answer is absent. */
export const points = [];

/** The last replies by the names in ROUTES, with the `time`, and the `error` of any that failed. */
export const latest = () => last;

/** Calls the listener with the latest sample and each later one, until the signal ends it. */
export function onSample(listener, signal) {
  listeners.add(listener);
  signal?.addEventListener("abort", () => listeners.delete(listener));
  if (last) listener(last);
}

export const seriesName = (series) =>
  Object.entries(series.labels)
    .map((pair) => pair.join("="))
    .join(", ");

const pausedMillis = (jvm) =>
  jvm.collectors.reduce((sum, gc) => sum + (gc.concurrent ? 0 : gc.timeMs), 0);

function gcShare(before, now) {
  const elapsed = now?.uptimeMs - before?.uptimeMs;
  return elapsed > 0
    ? Math.min(1, (pausedMillis(now) - pausedMillis(before)) / elapsed)
    : undefined;
}

function watchValues({ watches = [], classes = [] } = {}) {
  const drawn = (watch) =>
    watch.series.slice(0, MAX_DRAWN).map((series) => [seriesName(series), Number(series.value)]);
  return new Map([
    ...watches.map((watch) => [watch.name, new Map(drawn(watch))]),
    ...classes.map((watched) => [
      `Live ${watched.class}`,
      new Map("count" in watched ? [["instances", watched.count]] : []),
    ]),
  ]);
}

async function poll() {
  const sample = { time: Date.now() };
  const signal = AbortSignal.timeout(PATIENCE_MILLIS);
  await Promise.all(
    Object.entries(ROUTES).map(([name, path]) =>
      send({ path }, signal).then(
        (reply) => (sample[name] = reply),
        (error) =>
          (sample.error =
            error.problem?.detail ?? "The JVM has not answered for 10 s. It may be paused."),
      ),
    ),
  );
  points.push({
    time: sample.time,
    heap: sample.jvm?.memory.heap,
    gcShare: gcShare(last?.jvm, sample.jvm),
    watches: watchValues(sample.watches),
  });
  if (points.length > MAX_POINTS) points.shift();
  last = sample;
  setTimeout(poll, EVERY_MILLIS);
  listeners.forEach((listener) => listener(sample));
}

/** Resolves once there is a first sample. */
export const startSampling = poll;
