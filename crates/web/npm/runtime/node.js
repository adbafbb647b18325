/**
 * Asks for one of Node's modules at run time, since a bundler for browsers stumbles over an import.
 * @type {(name: string) => any}
 */
export function nodeModule(name) {
  const process = Reflect.get(globalThis, "process");
  if (!process?.getBuiltinModule)
    throw new Error("connect4-rs needs Node.js 20.16 or 22.3, or later");
  return process.getBuiltinModule(name);
}
