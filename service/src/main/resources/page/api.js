// The only module that talks to Heapside, and the only one that sees the token.
//
// A request is { path, query, method, body }. The path is relative, so that the page also works
// under a proxy's prefix. The body is JSON text, so that a long that was typed stays exact.

const TOKEN = "heapside.token";
let access;

/** A request that got no result. `problem` is the reply, or stands in for one. */
export class Refusal extends Error {
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

/** A tag for paths, which encodes each value as one segment. */
export const route = (parts, ...values) =>
  String.raw({ raw: parts }, ...values.map(encodeURIComponent));

/** Leaves out the parameters that are absent or empty. */
export const queryString = (query) =>
  new URLSearchParams(Object.entries(query).filter(([, value]) => (value ?? "") !== "")).toString();

export function urlOf({ path, query = {} }) {
  const url = new URL(path, document.baseURI);
  url.username = url.password = "";
  url.search = queryString(query);
  return url.href;
}

/** Resolves to the reply's JSON. Rejects with a Refusal, or with the signal's reason. */
export async function send(request, signal, token = sessionStorage.getItem(TOKEN)) {
  const { method, body } = request;
  const headers = { Authorization: `Bearer ${token}`, Accept: "application/json" };
  let response, reply;
  try {
    response = await fetch(urlOf(request), { method, body, headers, signal, redirect: "error" });
    reply = await response.json();
  } catch {
    signal?.throwIfAborted();
    const detail = response
      ? `The reply, with status ${response.status}, was cut short or did not come from Heapside.`
      : "Heapside did not answer. Check that the JVM runs, and that the tunnel to it is open.";
    throw new Refusal({
      title: "No answer",
      detail: body ? `${detail} The change may have been made.` : detail,
    });
  }
  // A failing health check is a 503, but no problem.
  if (response.ok || reply.status === "DOWN") return reply;
  if (response.status === 401 && access) signOut();
  throw new Refusal(reply);
}

/** Keeps the token for this tab, if it may read the heap. */
export async function signIn(token) {
  const reply = await send({ path: "access" }, undefined, token).catch((error) => {
    if (error.problem?.status !== 401) throw error;
    const detail = "The token is not valid for this JVM. A generated one changes at each start.";
    throw new Refusal({ title: "Wrong token", detail });
  });
  if (reply.access === "metrics") {
    const detail = "That is the metrics token. This page needs the read token or the admin token.";
    throw new Refusal({ title: "Too weak a token", detail });
  }
  sessionStorage.setItem(TOKEN, token);
  access = reply.access;
}

/** Signs in with the token that this tab has kept. Resolves to whether there was one. */
export async function resume() {
  const token = sessionStorage.getItem(TOKEN);
  if (token) await signIn(token);
  return token !== null;
}

/** Reloading also drops every result that the page holds. */
export function signOut() {
  sessionStorage.removeItem(TOKEN);
  location.reload();
}

export const isAdmin = () => access === "admin";
