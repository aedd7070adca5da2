import { get } from "./shared/api.js";
import { askForCredentials, takeTokenFromUrl } from "./shared/credentials.js";
import { fill, iconButton } from "./shared/dom.js";
import { count } from "./shared/format.js";
import { startRouter } from "./shared/router.js";
import { themeSwitch } from "./shared/theme.js";

async function showTotals() {
  const stats = await get("/v1/stats").catch(() => null); // The view reports a server that is down.
  document.getElementById("totals").textContent = stats
    ? `${count(stats.entities, "entity", "entities")} · ${count(stats.facts, "fact")}`
    : "";
}

// Before the router, which must never see the token.
takeTokenFromUrl();
addEventListener("hashchange", takeTokenFromUrl);

fill(
  document.getElementById("settings"),
  iconButton("person", "Your name and token", () => askForCredentials()),
  themeSwitch(),
);
startRouter(document.getElementById("view"));
addEventListener("graphchange", showTotals);
showTotals();
