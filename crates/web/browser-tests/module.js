import { readFileSync } from "node:fs";

/** Loads a WebAssembly module of the site, and answers requests as the site's worker does. */
export function load(path) {
  const module = new WebAssembly.Module(readFileSync(path));
  const host = { milliseconds: () => performance.now() };
  const engine = new WebAssembly.Instance(module, { host }).exports;
  return (request) => {
    const bytes = Buffer.from(JSON.stringify(request));
    const inbox = engine.reserve(bytes.length);
    Buffer.from(engine.memory.buffer).set(bytes, inbox);
    const length = engine.respond();
    const outbox = engine.message();
    return JSON.parse(Buffer.from(engine.memory.buffer, outbox, length)).answer;
  };
}
