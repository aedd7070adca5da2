import { inspector } from "../inspect/inspector.js";
import { fill, h } from "../shared/dom.js";
import { segments } from "../shared/segments.js";
import { chat } from "./chat.js";
import { Conversation } from "./conversation.js";
import { readState } from "./state.js";

export function mount(root, params) {
  const conversation = new Conversation(readState(params));
  const { state } = conversation;
  const choices = [
    ["chat", "Conversation"],
    ["inspect", "Attention"],
  ];
  const halves = segments("Show", choices, (half) => conversation.set({ half }));
  const arrange = () => {
    const several = state.versus || state.head === "all";
    halves.choose(state.half);
    root.dataset.half = state.half;
    root.classList.toggle("wide", Boolean(conversation.inspected && several));
  };
  const switcher = h("div.halves", halves);
  fill(root, h("h1.unseen", "Converse"), switcher, chat(conversation), inspector(conversation));
  conversation.on("state", arrange);
  arrange();
  if (state.exchanges.length) conversation.answerFrom(0);
  if (matchMedia("(hover: hover)").matches) root.querySelector(".composer textarea").focus();
  return () => conversation.close();
}
