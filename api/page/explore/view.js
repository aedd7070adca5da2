import { get } from "../shared/api.js";
import { entityPicker } from "../shared/combobox.js";
import { fill, h, isTyping } from "../shared/dom.js";
import { listen, refresh } from "../shared/refresh.js";
import { go, link } from "../shared/router.js";
import { createEntity } from "./entity_edits.js";
import { addFact } from "./fact_edits.js";
import { overview } from "./overview.js";
import { readState } from "./state.js";
import { workbench } from "./workbench.js";

export function mount(root, params) {
  const state = readState(params);
  const search = entityPicker({
    label: "Search for an entity",
    placeholder: "Search for an entity  ( / )",
    onpick: ({ id }) => go("explore", { entity: id }),
  });
  const body = h(state.entity ? "div.workbench" : "div.overview");
  fill(root, h("h1.unseen", "Explore"), toolbar(search, state), body);

  const update = state.entity ? workbench(body, state) : () => refresh(body, overview);
  if (!state.entity) {
    update();
    search.input.focus();
  }
  return listen({
    graphchange: update,
    keydown(event) {
      if (event.key !== "/" || isTyping(event)) return;
      event.preventDefault();
      search.input.select();
      search.input.focus();
    },
  });
}

function toolbar(search, state) {
  const connect = ({ id }) => go("explore", { entity: state.selected || state.entity, to: id });
  const target = entityPicker({ label: "Find paths to…", onpick: connect });
  const addFirst = async () => {
    const added = await addFact();
    if (added) go("explore", { entity: (await headOf(added)).id });
  };
  return h(
    "div.row.toolbar",
    search,
    state.entity && target,
    h("span.grow"),
    state.entity
      ? h("a.button.quiet", { href: link("explore") }, "Overview")
      : h("button", { onclick: addFirst }, "Add fact"),
    h("button", { onclick: createEntity }, "New entity"),
  );
}

async function headOf({ facts }) {
  return (await get(`/v1/facts/${facts[0]}`)).head;
}
