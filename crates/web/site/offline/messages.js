// The page's side of what it asks of a service worker.

/** @type {(worker: ServiceWorker, request: string) => Promise<any>} */
const ask = (worker, request) =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    worker.postMessage(request, [port2]);
  });

/** Has every file of the worker's version stored. @type {(worker: ServiceWorker) => Promise<Saving>} */
export const save = (worker) => ask(worker, "save");

/** Whether a waiting worker is about to replace the running one. @type {(worker: ServiceWorker) => Promise<boolean>} */
export const takeOver = (worker) => ask(worker, "take-over");
