// node --single-threaded worker.js NODE_MODULES ENGINE
import { Console } from "node:console";

// Before any engine is loaded: what it prints must not reach the protocol.
Object.defineProperty(process, "stdout", { value: process.stderr });
globalThis.console = new Console(process.stderr);

const name = process.argv[3];
try {
  const { serve } = await import("./serve.js");
  serve(name, (await import(`./${name}/engine.js`)).engine);
} catch (error) {
  // Node's own report ends with a stack, and a row shows only the last lines.
  console.error(String(error));
  process.exitCode = 1;
}
