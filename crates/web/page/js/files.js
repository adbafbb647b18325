// Games to and from files. The engine reads the bytes, whatever their encoding.

import { ask } from "./engine.js";
import { Refused } from "./refusals.js";

const MOST_MEBIBYTES = 8;
/** Matches in one request, which keeps each well under the server's limit. */
export const BATCH = 200;

/** @type {(content: Blob, rules: Rules, zeroBased?: boolean) => Promise<Source>} */
export async function sourceOf(content, rules, zeroBased = false) {
  if (content.size > MOST_MEBIBYTES * 2 ** 20) {
    const name = content instanceof File ? content.name : "this text";
    throw new Refused(`${name} is over the limit of ${MOST_MEBIBYTES} MiB.`);
  }
  const reader = new FileReader();
  await new Promise((resolve, reject) => {
    reader.onload = resolve;
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(content.slice());
  });
  return { bytes: String(reader.result).split(",")[1] ?? "", rules, zeroBased };
}

/** Hands the browser a games file. @param {{ session: string, summary: MatchSummary }[]} matches */
export async function download(matches) {
  const parts = [];
  for (let start = 0, firstNumber = 1; start < matches.length; start += BATCH) {
    const batch = matches.slice(start, start + BATCH);
    parts.push(await ask("save", { sessions: batch.map(({ session }) => session), firstNumber }));
    for (const { summary } of batch) firstNumber += summary.games.length;
  }
  handOver(new Blob(parts));
}

/** Has the browser save a file, which is a games file unless `extension` says otherwise. @param {Blob} content */
export function handOver(content, extension = "jsonl") {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = `connect4-${new Date().toLocaleDateString("sv")}.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
