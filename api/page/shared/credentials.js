// The token lasts as long as the tab. The curator's name is no secret, and is kept.

import { ask, field } from "./dialog.js";
import { h } from "./dom.js";

const TOKEN = "attnio.token";
const WHO = "attnio.who";
const TOKEN_IN_URL = /[#?&]token=([^&]*)/;

export const token = () => sessionStorage.getItem(TOKEN);
export const who = () => localStorage.getItem(WHO) || "page";

export function takeTokenFromUrl() {
  const found = location.hash.match(TOKEN_IN_URL);
  if (!found) return;
  const rest = location.hash.replace(TOKEN_IN_URL, "").replace(/^([^?]*?)&/, "$1?");
  history.replaceState(null, "", rest.startsWith("#") ? rest : location.pathname);
  sessionStorage.setItem(TOKEN, found[1]);
}

let asking = null;

/** Resolves to true once they are saved. Requests that are refused together share one dialog. */
export function askForCredentials(reason) {
  asking ??= showDialog(reason).finally(() => {
    asking = null;
  });
  return asking;
}

function showDialog(reason) {
  const secret = h("input", {
    type: "password",
    autocomplete: "off",
    required: Boolean(reason),
    pattern: "[ -~]*",
    placeholder: token() && !reason && "Unchanged",
  });
  const name = h("input", { value: localStorage.getItem(WHO), maxlength: 200 });
  return ask({
    title: reason ?? "Your name and token",
    content: [
      h("p.muted", "It is the server's ATTNIO_TOKEN, or in the file that it names on starting."),
      field("Token", secret),
      field("Your name, for the history", name),
    ],
    submit() {
      if (secret.value.trim()) sessionStorage.setItem(TOKEN, secret.value.trim());
      localStorage.setItem(WHO, name.value.trim());
      return true;
    },
  });
}
