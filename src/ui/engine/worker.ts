import { expose } from 'comlink';
import { createCoordinator } from '../../engine/coordinator';
import { Pool, type Spawn } from '../../engine/pool';
import { createRunner } from '../../engine/runner';

// One script is both the coordinator and each pool worker, so the engine is fetched and compiled once.
const POOL_WORKER = 'assay-pool';
const MOST_WORKERS = 16;

const spawn: Spawn = (onFailure) => {
  const worker = new Worker(self.location.href, { type: 'module', name: POOL_WORKER });
  worker.addEventListener('error', (event) => {
    event.preventDefault();
    onFailure(event.message || 'it could not start');
  });
  return { endpoint: worker, terminate: () => worker.terminate() };
};

expose(
  self.name === POOL_WORKER
    ? createRunner()
    : createCoordinator(new Pool(Math.min(MOST_WORKERS, navigator.hardwareConcurrency), spawn)),
);
