export interface Downloaded {
  module: WebAssembly.Module;
  /** Starts a worker, and sends it the module as its first message. */
  startWorker: () => Worker;
}

async function download(name: string): Promise<ArrayBuffer> {
  const response = await fetch(name).catch(() => undefined);
  if (!response?.ok) throw new Error(`The file ${name} did not arrive. Check your connection.`);
  return response.arrayBuffer();
}

/** Fetches all that a game will ever need, so that it can go on with no connection. */
export async function downloadEngine(moduleName: string, workerName: string): Promise<Downloaded> {
  const [engine, script] = await Promise.all([moduleName, workerName].map(download));
  // Streaming would need a static host to know the media type.
  const module = await WebAssembly.compile(engine);
  const workerUrl = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const startWorker = (): Worker => {
    const worker = new Worker(workerUrl);
    worker.postMessage(module);
    return worker;
  };
  return { module, startWorker };
}
