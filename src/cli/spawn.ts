import { Worker, type ResourceLimits } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import { isOutOfMemory } from '../core/problem';
import type { Spawn } from '../engine/pool';

/** Pool workers as threads that run the built `worker.js`. */
export const threadsOf =
  (script: URL, resourceLimits?: ResourceLimits): Spawn =>
  (onFailure) => {
    const worker = new Worker(script, { resourceLimits });
    worker.on('error', (error) => onFailure(isOutOfMemory(error) ? 'it ran out of memory' : error.message));
    worker.on('messageerror', () => onFailure('its answer did not fit in memory'));
    worker.on('exit', () => onFailure('it ended unasked'));
    return { endpoint: nodeEndpoint(worker), terminate: () => void worker.terminate() };
  };
