// This tab's scans. Keeping them lets Back and the tabs show a result again with no request, and
// lets a scan finish while the user looks at something else.
import { send, urlOf } from "./api.js";

export const REUSE_MINUTES = 10;
const MAX_KEPT = 30;
const kept = new Map();

/** The latest scan for this request that is under way or has a result. */
export const keptScan = (request) => kept.get(urlOf(request));

export const reusing = (request) => ({
  ...request,
  query: { ...request.query, maxAge: `${REUSE_MINUTES}m` },
});

/**
 * Sends a request that may stop the application, so call it only for the user's click.
 * Once `settled` resolves, the scan has a `reply` and the time `received`, or an `error`.
 */
export function startScan(request, { reuse, maxPause }) {
  const key = urlOf(request);
  const base = reuse ? reusing(request) : request;
  const controller = new AbortController();
  const scan = {
    sent: { ...base, query: { ...base.query, maxPause } },
    started: Date.now(),
    cancel: () => controller.abort(),
  };
  scan.settled = send(scan.sent, controller.signal).then(
    (reply) => Object.assign(scan, { reply, received: Date.now() }),
    (error) => {
      if (kept.get(key) === scan) kept.delete(key);
      Object.assign(scan, { error, cancelled: controller.signal.aborted });
    },
  );
  kept.delete(key);
  if (!request.method) kept.set(key, scan);
  if (kept.size > MAX_KEPT) kept.delete(kept.keys().next().value);
  return scan;
}
