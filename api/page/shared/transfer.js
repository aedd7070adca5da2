// Files to and from the server. XMLHttpRequest, since fetch doesn't report an upload's progress.

import { authorization, Problem, requireToken, url } from "./api.js";
import { askForCredentials } from "./credentials.js";
import { save } from "./download.js";

const MAX_MIB = 64; // The server's limit, which it enforces by closing the connection.

/** Resolves to the answer's JSON. `query` may hold lists. `onprogress` gets the share sent. */
export async function upload(path, query, file, onprogress) {
  if (file.size > MAX_MIB * 2 ** 20) {
    const detail = `${file.name} is over ${MAX_MIB} MiB. Compress it, or give it to the command line.`;
    throw new Problem({ status: 413, detail });
  }
  await requireToken();
  const given = Object.entries(query).flatMap(([name, values]) =>
    [values].flat().map((value) => [name, value]),
  );
  const search = new URLSearchParams(given.filter(([, value]) => value !== ""));
  const request = await exchange("POST", `${path}?${search}`, file, onprogress);
  return JSON.parse(await request.response.text());
}

/** Save what a route gives, under the name that the server chose. */
export async function download(path, query) {
  const request = await exchange("GET", url(path, query));
  const [, name] = request.getResponseHeader("Content-Disposition").match(/filename="?([^";]+)/);
  save(name, request.response);
}

async function exchange(method, target, body, onprogress) {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "blob" });
  request.open(method, target);
  const headers = { ...authorization(), "Content-Type": "application/octet-stream" };
  for (const header of Object.entries(headers)) request.setRequestHeader(...header);
  request.upload.onprogress = ({ loaded, total }) => onprogress?.(loaded / total);
  await new Promise((done) => {
    request.onloadend = done;
    request.send(body);
  });
  const { status } = request;
  if (status === 200) return request;
  if (status === 401 && (await askForCredentials("This needs a valid token"))) {
    return exchange(method, target, body, onprogress);
  }
  const detail =
    "The transfer failed. Check that the server is running, and choose the file again.";
  throw new Problem(await new Response(request.response).json().catch(() => ({ status, detail })));
}
