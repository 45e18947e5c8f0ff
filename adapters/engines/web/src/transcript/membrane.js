// Stands between an adapter and its library, and writes down as JavaScript all that the adapter does
// to it. The lines go to the file that PHYSBENCH_TRANSCRIPT names;
// benchmarks/export/transcript.hpp describes them.
import { appendFileSync, openSync } from "node:fs";
import { DIALECTS, OWN_KEYS, PURE } from "./dialects.js";

/**
 * How the program gets at one of the library's objects.
 * @typedef {object} Reference
 * @property {any} raw
 * @property {any} proxy
 * @property {string} text An expression.
 * @property {string} key The property, or the function, that gave it.
 * @property {Reference} [owner] Whose property it is, if `text` is no variable and no call.
 * @property {boolean} [named] Whether `text` is a variable.
 * @property {boolean} [passing] Whether it comes from a running callback's arguments.
 */

/** @typedef {{ conditions: Set<string>, statements: string[], numbers: unknown[] }} CallbackRun */

const file = openSync(process.env.PHYSBENCH_TRANSCRIPT ?? "", "a");
/** @type {WeakMap<object, Reference>} By the object, and by its proxy. */
const references = new WeakMap();
/** @type {WeakSet<object>} The adapter's own data. */
const own = new WeakSet();
/** @type {Map<Function, { name: string, standIn: Function }>} */
const callbacks = new Map();
/** @type {Map<string, number>} */
const stems = new Map();
/** @type {CallbackRun | undefined} */
let running;
let reads = "";

/** @type {Set<unknown>} These work through the proxy that they are called on. */
const BUILT_IN_METHODS = new Set(
  [Array.prototype, Function.prototype]
    .flatMap((methods) => Object.values(Object.getOwnPropertyDescriptors(methods)))
    .map(({ value }) => value)
    .filter((value) => typeof value === "function"),
);

/** @param {string[]} fields */
const write = (...fields) => appendFileSync(file, fields.join("\t") + "\n");

/** @type {(value: unknown) => value is Record<string, any>} */
const isObject = (value) => Object(value) === value;

/** @param {object} value */
const isLiteral = (value) =>
  Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;

/** @param {string} statement In a callback, only what concerns its arguments has a lasting effect. */
function say(statement) {
  if (!running) write("do", `${statement};`);
  else if (/\barg\d/.test(statement)) running.statements.push(`${statement};`);
}

/** @param {string} source Such as "b2.b2CreateBody" or "Matter.Body.create". */
function newName(source) {
  const words = source
    .split(".")
    .map((word) => word.replace(/^(b2)?([cC]reate|Default|Make)?/, ""));
  const last = words.findLast((word) => /^[A-Za-z]\w*$/.test(word)) ?? "value";
  const stem = last[0].toLowerCase() + last.slice(1).replace(/\d+$/, "");
  stems.set(stem, (stems.get(stem) ?? 0) + 1);
  return `${stem}${stems.get(stem)}`;
}

/** @type {(reference: Reference, name?: string) => void} Keeps it in a variable from here on. */
function store(reference, name = newName(reference.key)) {
  write("global", `let ${name};`);
  say(`${name} = ${reference.text}`);
  Object.assign(reference, { text: name, named: true, owner: undefined });
}

/** @type {(reference: Reference) => Reference} */
const rootOf = (reference) => (reference.owner ? rootOf(reference.owner) : reference);

/** @type {(reference: Reference) => string} */
function textOf({ owner, key, text }) {
  if (!owner) return text;
  return textOf(owner) + (/^\d/.test(key) ? `[${key}]` : `.${key}`);
}

/** @param {Reference} reference What is about to change must be the same object afterward. */
function pin(reference) {
  const root = rootOf(reference);
  if (!root.named && !running) store(root);
}

/** @type {(value: any) => string} */
function spell(value) {
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "string") return JSON.stringify(value);
  if (!isObject(value)) return String(value);
  const reference = references.get(value);
  if (reference) {
    const { raw, passing } = reference;
    // An answer of plain numbers, such as a vector or an id, is clearer than its question.
    const plain = isLiteral(raw) && !Object.values(raw).some(isObject);
    if (passing || !plain || rootOf(reference).named) return textOf(reference);
    value = raw;
  }
  if (typeof value === "function") return callbackFor(value).name;
  if (Array.isArray(value)) return `[${value.map(spell).join(", ")}]`;
  if (ArrayBuffer.isView(value)) return `new ${value.constructor.name}([${value}])`;
  const entries = Object.entries(value).filter(([key]) => !OWN_KEYS.has(key));
  return `{ ${entries.map(([key, item]) => `${key}: ${spell(item)}`).join(", ")} }`;
}

/** @type {(value: any, key?: string) => any} What the library gets in place of the adapter's value. */
function unwrap(value, key = "") {
  if (!isObject(value)) return value;
  if (OWN_KEYS.has(key)) own.add(value);
  if (own.has(value) || ArrayBuffer.isView(value)) return value;
  const reference = references.get(value);
  if (reference) return reference.raw;
  if (typeof value === "function") return callbackFor(value).standIn;
  if (Array.isArray(value)) return value.map((item) => unwrap(item));
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [name, unwrap(item, name)]),
  );
}

/** @param {Function} original The program's version repeats what it did in each case. */
function callbackFor(original) {
  const known = callbacks.get(original);
  if (known) return known;
  const name = newName("callback");
  const parameters = Array.from({ length: original.length }, (_, i) => `arg${i}`);
  write("callback", name, `function ${name}(${parameters.join(", ")}) {`, "usual", "}");
  /** @param {unknown[]} given */
  const standIn = (...given) => {
    const values = given.slice(0, parameters.length);
    /** @type {CallbackRun} */
    const run = { conditions: new Set(), statements: [], numbers: values };
    if (!values.some(isObject))
      values.forEach((value, i) => run.conditions.add(`arg${i} === ${spell(value)}`));
    running = run;
    const result = original(
      ...values.map((raw, i) => wrap(raw, { text: `arg${i}`, passing: true })),
    );
    running = undefined;
    if (result !== undefined) run.statements.push(`return ${spell(result)};`);
    const conditions = [...run.conditions].slice(0, values.some(isObject) ? 2 : undefined);
    write("call", name, conditions.join(" && ") || "true", ...run.statements);
    return result;
  };
  callbacks.set(original, { name, standIn });
  return { name, standIn };
}

/** @type {(raw: any, origin: Partial<Reference>) => any} What the adapter gets for a library's value. */
function wrap(raw, origin) {
  if (!isObject(raw) || own.has(raw)) return raw;
  /** @type {Reference} */
  const reference = { raw, proxy: undefined, text: "", key: "", ...origin };
  const known = references.get(raw);
  if (known?.named && origin.passing)
    running?.conditions.add(`${textOf(reference)} === ${known.text}`);
  if (known?.named) return known.proxy;
  // Until it has a name, the latest way to an object is the one that holds.
  if (known && typeof raw !== "function")
    return Object.assign(known, { owner: undefined, passing: false }, origin).proxy;
  // A proxy may not differ from its target in what is frozen, so its target is a blank.
  const blank =
    typeof raw === "function" ? function () {}.bind(null) : Array.isArray(raw) ? [] : {};
  reference.proxy = new Proxy(blank, trapsOf(reference));
  references.set(raw, reference).set(reference.proxy, reference);
  return reference.proxy;
}

/** @type {(callee: Reference, self: Reference | undefined, values: any[], isNew: boolean) => any} */
function call(callee, self, values, isNew) {
  const passing = [self, ...values.map((value) => references.get(value))].some(
    (one) => one?.passing,
  );
  const dropped = callee.key === "delete" && self && !rootOf(self).named && !passing;
  const pure = PURE.test(textOf(callee)) || callee.key === "setUserData" || dropped;
  if (self && !pure) pin(self);
  const path = textOf(callee);
  if (callee.key === reads && !running) write("body", spell(values[0] ?? self?.proxy));
  // A pure function's callback, such as forEach's, is part of the adapter's own flow.
  const inline = (/** @type {any} */ value) => pure && typeof value === "function";
  const texts = values.map((value, i) => {
    if (inline(value) || callee.key === "setUserData") return "";
    return passing && !isObject(value) && value === running?.numbers[i] ? `arg${i}` : spell(value);
  });
  const text = `${isNew ? "new " : ""}${path}(${texts.join(", ")})`;
  const raws = values.map((value) =>
    inline(value)
      ? (/** @type {unknown[]} */ ...given) => value(...given.map((raw) => wrap(raw, {})))
      : unwrap(value, callee.key === "setUserData" ? "userData" : ""),
  );
  let result;
  try {
    result = isNew
      ? Reflect.construct(callee.raw, raws)
      : Reflect.apply(callee.raw, self?.raw, raws);
  } catch (error) {
    say(text);
    throw error;
  }
  if (result instanceof Promise) return result.then((raw) => kept(raw, `await ${text}`, "b2"));
  if (pure || (running && isObject(result)))
    return wrap(result, { text, key: path.replace(/\(.*\)/, ""), passing });
  return kept(
    result,
    text,
    isObject(result) && !references.get(result)?.named ? newName(path) : "",
  );
}

/** @type {(raw: any, text: string, name: string) => any} Writes a call, and names what it made. */
function kept(raw, text, name) {
  const proxy = wrap(raw, { text });
  const reference = references.get(proxy);
  if (reference && !reference.named) store(reference, name);
  else say(text);
  return proxy;
}

/** @type {(reference: Reference) => ProxyHandler<any>} */
function trapsOf(reference) {
  const { raw } = reference;
  return {
    get(_, key) {
      const value = raw[key];
      if (typeof key === "symbol" || key === "prototype" || key === "constructor") return value;
      if (BUILT_IN_METHODS.has(value)) return value;
      const { passing } = reference;
      if (passing && key === "index1")
        running?.conditions.add(`${textOf(reference)}.index1 === ${value}`);
      if (key === reads && typeof value !== "function" && !running)
        write("body", textOf(reference));
      return wrap(value, { owner: reference, key, passing });
    },
    set(_, key, value) {
      const name = String(key);
      const next = unwrap(value, name);
      const old = references.get(typeof raw[name] === "function" ? raw[name] : {});
      if (old?.raw === next) return true;
      // A function that is replaced may still be called.
      if (old && !old.named) store(Object.assign(old, { text: textOf(old) }));
      if (!OWN_KEYS.has(name)) {
        pin(reference);
        say(`${textOf({ ...reference, owner: reference, key: name })} = ${spell(value)}`);
      }
      return Reflect.set(raw, key, next);
    },
    apply: (_, self, values) => call(reference, references.get(self), values, false),
    construct: (_, values) => call(reference, undefined, values, true),
    has: (_, key) => key in raw,
    ownKeys: () => Reflect.ownKeys(raw),
    getPrototypeOf: () => Object.getPrototypeOf(raw),
    getOwnPropertyDescriptor(_, key) {
      const found = Reflect.getOwnPropertyDescriptor(raw, key);
      return (
        found && (Array.isArray(raw) && key === "length" ? found : { ...found, configurable: true })
      );
    },
  };
}

/**
 * A library's module, behind the membrane.
 * @param {string} path Its file, from the package's name on.
 * @param {any} module
 */
export function transcribed(path, module) {
  const dialect = DIALECTS.find(({ name }) => path.startsWith(`${name}/`));
  if (!dialect) return module;
  const { name, root, isDefault, state, helper } = dialect;
  reads = dialect.reads;
  write("build", `npm install ${name}@$version && node $file`);
  write("state", state);
  write("import", `import ${isDefault ? "" : "* as "}${root} from "${name}";`);
  for (const line of helper.split("\n")) write("helper", line);
  const library = wrap(isDefault ? module.default : module, {
    text: root,
    named: true,
  });
  return isDefault ? { default: library } : library;
}
