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

/** Whether a waiting worker could replace the running one. @type {(worker: ServiceWorker) => Promise<boolean>} */
export const canTakeOver = (worker) => ask(worker, "can-take-over");

/** Has the running worker hand over during the next load. @type {(worker: ServiceWorker) => Promise<void>} */
export const makeWay = (worker) => ask(worker, "make-way");
