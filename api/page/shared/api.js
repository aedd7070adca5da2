// Every function here resolves to the answer's JSON, or throws a Problem.

import { askForCredentials, token, who } from "./credentials.js";

/** A problem document: `message` is its detail, beside `status`, and `change` or `ids` if given. */
export class Problem extends Error {
  constructor({ detail, ...members }) {
    super(detail);
    Object.assign(this, members);
  }
}

export function get(path, query, { signal } = {}) {
  return send(url(path, query), { signal });
}

/** For the routes that read by POST. */
export function post(path, body, { signal } = {}) {
  return send(path, { method: "POST", signal, ...json(body) });
}

/** A signed change, made only once if `keyed`. It fires "graphchange" on the window. */
export async function write(method, path, { body, query, keyed = true } = {}) {
  await requireToken();
  const signed = body ? json({ who: who(), ...body }) : {};
  const headers = { ...signed.headers, ...(keyed && { "Idempotency-Key": newKey() }) };
  const target = url(path, body ? query : { who: who(), ...query });
  const answer = await send(target, { ...signed, method, headers });
  announceChange();
  return answer;
}

export const undo = (change) => write("POST", `/v1/changes/${change}/undo`);

export const announceChange = () => dispatchEvent(new Event("graphchange"));

/** Ask for the token, unless there is one. */
export async function requireToken() {
  if (!token() && !(await askForCredentials("This needs the token"))) {
    throw new Problem({ status: 401, detail: "Nothing was changed. Give the token to go on." });
  }
}

export function authorization() {
  return token() ? { Authorization: `Bearer ${token()}` } : {};
}

/** Null, undefined and "" are left out. */
export function url(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => (value ?? "") !== "");
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

async function send(target, options) {
  const headers = { ...options.headers, ...authorization() };
  const response = await fetch(target, { ...options, headers }).catch(unreachable);
  if (response.ok) return response.json();
  if (response.status === 401) {
    const reason = token() ? "That token was refused" : "This needs the token";
    if (await askForCredentials(reason)) return send(target, options);
  }
  const { status } = response;
  const detail = `The server answered ${status}. Try again, or see its log.`;
  throw new Problem(await response.json().catch(() => ({ status, detail })));
}

function unreachable(error) {
  if (error.name === "AbortError") throw error;
  const detail = "The server can't be reached. Check that it is running, and try again.";
  throw new Problem({ status: 0, detail });
}

function json(body) {
  return { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
}

// Not randomUUID, which plain HTTP lacks away from localhost.
function newKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
