// The driver for JavaScript solutions: a new context for each request.
// docs/architecture.md describes the protocol.
"use strict";
const fs = require("node:fs");
const path = require("node:path");
const vm = require("node:vm");

const MOST_TREE_NODES = 1 << 20;
const MOST_DEPTH = 200;

/** @param {string} name */
const read = (name) => fs.readFileSync(path.join(__dirname, name), "utf8");

/**
 * @typedef {{name: string, nodes: string[], instance: boolean, void: boolean}} Callable
 * @type {{owner: string[], functions: Callable[], design: boolean, changed: number, packages: string[]}}
 */
const entry = JSON.parse(read("entry.json"));
const source = read("submitted.js");
const suppliedScript = new vm.Script(read("supplied.js"), { filename: "supplied.js" });
const solutionScript = new vm.Script(source, { filename: "submitted.js" });
const target = entry.owner.length ? entry.owner.join(".") : entry.functions[0].name;
const exportsScript = new vm.Script(`({ target: ${target}, ListNode, TreeNode, parse: JSON.parse })`);

/** A result that has no JSON form. */
class Unwritable extends Error {}

const cpuTime = () => {
  const { user, system } = process.cpuUsage();
  return (user + system) * 1000;
};

/** Runs the solution's top level in a context of its own, and returns what the driver calls. */
function load() {
  // An ordinary context makes every global variable many times slower.
  const context = vm.createContext(vm.constants?.DONT_CONTEXTIFY ?? {});
  const module = { exports: {} };
  const host = { console, process, require, module, Buffer, TextEncoder, TextDecoder, structuredClone, performance };
  Object.assign(context, host, { exports: module.exports, setTimeout, clearTimeout, global: context });
  for (const name of entry.packages) {
    try {
      context._ = require(name);
    } catch {
      // The solution's own ReferenceError names what is missing.
    }
  }
  Object.assign(context, suppliedScript.runInContext(context)(/\.element\b/.test(source)));
  solutionScript.runInContext(context);
  return exportsScript.runInContext(context);
}

/**
 * Turns the arrays that stand for nodes into nodes. `kind` is empty for all else.
 * @param {string} kind
 * @param {any} value
 * @param {any} solution
 * @returns {any}
 */
function build(kind, value, solution) {
  if (!kind) return value;
  if (kind.endsWith("[]")) return value.map((/** @type {any} */ item) => build(kind.slice(0, -2), item, solution));
  const links = kind === "ListNode" ? ["next"] : ["left", "right"];
  const holder = { root: null };
  /** @type {[any, string][]} */
  const places = [[holder, "root"]];
  for (const [index, item] of value.entries()) {
    if (item === null) continue;
    const node = new solution[kind](item);
    places[index][0][places[index][1]] = node;
    for (const link of links) places.push([node, link]);
  }
  return holder.root;
}

/** @param {any} head */
function flattenList(head) {
  const nodes = new Set();
  for (let node = head; node; node = node.next) {
    if (nodes.has(node)) throw new Unwritable("the list has a cycle");
    nodes.add(node);
  }
  return Array.from(nodes, (node) => node.val);
}

/** @param {any} root */
function flattenTree(root) {
  const queue = [root];
  for (const node of queue) {
    if (node) queue.push(node.left, node.right);
    if (queue.length > 2 * MOST_TREE_NODES) throw new Unwritable("the tree has a cycle, or over a million nodes");
  }
  while (!queue.at(-1)) queue.pop();
  return queue.map((node) => node?.val);
}

/**
 * @param {any} value
 * @returns {string}
 */
function encode(value, depth = 0) {
  if (value === null || value === undefined) return "null";
  if (typeof value === "string") return JSON.stringify(value);
  // Past 2^53 the usual text of a number is rounded; this is its exact value.
  if (Number.isInteger(value) && !Number.isSafeInteger(value)) return String(BigInt(value));
  if (["number", "bigint", "boolean"].includes(typeof value)) return String(value);
  if (depth === MOST_DEPTH) throw new Unwritable("the result has a cycle, or is nested too deeply");
  let items = value;
  if (typeof value === "object" && "val" in value) items = "left" in value ? flattenTree(value) : flattenList(value);
  if (!items[Symbol.iterator]) throw new Unwritable(`the result holds a value of type ${typeof value}, which is not supported`);
  return `[${Array.from(items, (item) => encode(item, depth + 1)).join(",")}]`;
}

/**
 * One case's reply.
 * @param {any} solution
 * @param {any[]} values
 * @param {boolean} wantsArgument
 */
function runCase(solution, values, wantsArgument) {
  let cpu = 0;
  let wall = 0;
  /** @param {() => any} call */
  const timed = (call) => {
    const [wallBefore, cpuBefore] = [performance.now(), cpuTime()];
    const value = call();
    cpu += cpuTime() - cpuBefore;
    wall += performance.now() - wallBefore;
    return value;
  };
  /** @type {(callable: Callable, given: any[]) => any[]} */
  const prepare = (callable, given) => given.map((value, index) => build(callable.nodes[index], value, solution));
  let result;
  if (entry.design) {
    /** @type {any} */
    let object;
    const results = values.map(([index, ...given]) => {
      const callable = entry.functions[index];
      const list = prepare(callable, given);
      if (index === 0) object = timed(() => new solution.target(...list));
      const value = index === 0 ? null : timed(() => object[callable.name](...list));
      return encode(callable.void ? null : value);
    });
    result = `[${results.join(",")}]`;
  } else {
    const [callable] = entry.functions;
    const list = prepare(callable, values);
    const owner = callable.instance ? timed(() => new solution.target()) : solution.target;
    const call = entry.owner.length ? owner[callable.name].bind(owner) : owner;
    const value = timed(() => call(...list));
    result = encode(callable.void ? list[entry.changed] : wantsArgument ? [value, list[entry.changed]] : value);
  }
  return `= ${cpu} ${Math.round(wall * 1e6)} ${result}\n`;
}

/** @param {string} text */
function send(text) {
  const bytes = Buffer.from(text);
  for (let sent = 0; sent < bytes.length; ) sent += fs.writeSync(4, bytes, sent);
}

const chunk = Buffer.alloc(1 << 16);

/** judge sends one line and then waits, so a chunk that ends a line ends the request. */
function receive() {
  const parts = [];
  for (let length; (length = fs.readSync(3, chunk)) > 0; ) {
    parts.push(Buffer.from(chunk.subarray(0, length)));
    if (chunk[length - 1] === 10) return Buffer.concat(parts).toString();
  }
  return null;
}

let kept = null;
send("ready\n");
for (let request; (request = receive()) !== null; ) {
  try {
    const before = cpuTime();
    /** @type {any} */
    const solution = kept ?? load();
    const setup = cpuTime() - before;
    if (process.env.JUDGE_SHARED_STATE) kept = solution;
    const wantsArgument = request[0] === "1";
    /** @type {any[][]} */
    const cases = solution.parse(request.slice(1));
    send(`${cases.map((values) => runCase(solution, values, wantsArgument)).join("")}+ ${setup}\n. 0\n`);
  } catch (error) {
    if (error instanceof Unwritable) {
      send(`! ${error.message}\n. 0\n`);
    } else {
      fs.writeSync(2, `${/** @type {any} */ (error)?.stack ?? `Error: the solution threw ${String(error)}`}\n`);
      send(". 256\n");
    }
  }
}
