import { Worker } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import type { Spawn } from '../engine/pool';

/** Pool workers as threads that run the built `worker.js`. */
export const threadsOf =
  (script: URL): Spawn =>
  (onFailure) => {
    const worker = new Worker(script);
    worker.on('error', (error) => onFailure(error.message));
    return { endpoint: nodeEndpoint(worker), terminate: () => void worker.terminate() };
  };
