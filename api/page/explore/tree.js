// The graph as it is drawn: an entity, its relations, their entities, and so on where expanded.
//
// A node has a `kind` (entity, relation or more), a `key`, a `text` and `children`. An entity that
// is reached twice is drawn twice, so that no line crosses another, but expanded only once.

import { get } from "../shared/api.js";
import { count } from "../shared/format.js";
import { farEnd, groupName, groupsPath } from "./state.js";

const ROOT = { relations: 12, rows: 32 };
const BRANCH = { relations: 6, rows: 14 };
const FETCHED = 18;
const STEP = 10;
const MOST = 1000;

/** Reads groups, and keeps them until `forget`. An edit doesn't change their order. */
export function groupReader() {
  const [answers, places] = [new Map(), new Map()];
  function inOrder(answer) {
    const keyOf = (group) => `${answer.entity.id}.${groupName(group)}`;
    for (const key of answer.groups.map(keyOf)) places.set(key, places.get(key) ?? places.size);
    answer.groups.sort((one, other) => places.get(keyOf(one)) - places.get(keyOf(other)));
    return answer;
  }
  function read(entity, query) {
    const key = JSON.stringify([entity, query]);
    if (!answers.has(key)) {
      answers.set(key, get(groupsPath(entity), { status: "live", ...query }).then(inOrder));
      answers.get(key).catch(() => answers.delete(key));
    }
    return answers.get(key);
  }
  return { read, forget: () => answers.clear() };
}

export async function growTree(state, read) {
  const { entity } = await read(state.entity, { limit: FETCHED });
  const root = { kind: "entity", key: "root", text: entity.name, entity, children: [] };
  const expanded = new Set();
  const isDue = (node) => {
    const wanted = node === root || state.open.has(node.key);
    return wanted && !expanded.has(node.entity.id) && expanded.add(node.entity.id);
  };
  for (let level = [root]; level.length; ) {
    const due = level.filter(isDue);
    await Promise.all(due.map((node) => expand(node, state, read)));
    const relations = due.flatMap((node) => node.children);
    level = relations.flatMap((node) => node.children).filter((node) => node.entity);
  }
  return root;
}

export const nodesOf = (node) => [node, ...node.children.flatMap(nodesOf)];

async function expand(node, state, read) {
  const { id } = node.entity;
  const size = node.fact ? BRANCH : ROOT;
  const all = (await read(id, { limit: FETCHED })).groups;
  const groups = all.map((group) => without(group, node.fact)).filter((group) => group.count);
  const each = share(groups.slice(0, size.relations), size.rows);
  const shown = fitting(groups.length, state.more.get(id) ?? size.relations);
  const relations = groups.slice(0, shown).map((group) => relation(node, group, each, state, read));
  node.expanded = true;
  node.children = await Promise.all(relations);
  if (shown < groups.length) node.children.push(more(id, shown, groups.length, "more relation"));
}

async function relation(parent, group, first, state, read) {
  const key = `${parent.entity.id}.${groupName(group)}`;
  const shown = fitting(group.count, Math.min(state.more.get(key) ?? first, MOST - 2));
  const facts = shown > group.facts.length ? await longer(parent, group, shown, read) : group.facts;
  const children = facts.slice(0, shown).map((fact) => entityNode(fact, group));
  if (shown < group.count) children.push(more(key, shown, group.count, "more", "more"));
  const rows = Math.min(group.count, first + 1);
  return { kind: "relation", key: `r${key}`, text: group.relation, ...group, rows, children };
}

async function longer(parent, { relation, reverse }, shown, read) {
  const { groups } = await read(parent.entity.id, { relation, reverse, limit: shown + 1 });
  return groups.flatMap((group) => without(group, parent.fact).facts);
}

function entityNode(fact, group) {
  const entity = farEnd(fact, group);
  const key = `${fact.id}${group.reverse ? "h" : "t"}`;
  return { kind: "entity", key, text: entity.name, entity, fact, children: [] };
}

function more(of, shown, total, ...noun) {
  const text = count(total - shown, ...noun);
  return { kind: "more", key: `m${of}`, text, of, next: shown + STEP, children: [] };
}

/** A group less the fact by which its entity was reached. */
function without(group, fact) {
  const facts = group.facts.filter(({ id }) => id !== fact?.id);
  return { ...group, facts, count: group.count - (group.facts.length - facts.length) };
}

/** "1 more" would take the room of the one that it hides. */
const fitting = (total, wanted) => (total <= wanted + 1 ? total : wanted);

/** How many facts each group can show, for all to fit in `rows`. */
function share(groups, rows) {
  const needed = (each) => groups.reduce((sum, group) => sum + Math.min(group.count, each + 1), 0);
  let each = FETCHED - 2;
  while (each > 2 && needed(each) > rows) each -= 1;
  return each;
}
