import { expose } from 'comlink';
import { createCoordinator } from '../../engine/coordinator';
import { Pool, type Spawn } from '../../engine/pool';
import { createRunner } from '../../engine/runner';
import { blobUrl, IS_SINGLE_FILE, WORKER_TYPE } from '../offline/files';

// One script is both the coordinator and each pool worker, so the engine is fetched and compiled once.
const POOL_WORKER = 'assay-pool';
const MOST_WORKERS = 16;

/** The single-file build wraps this script in a function of this name. */
declare const wholeScript: () => void;
let ownUrl: string | undefined;

const spawn: Spawn = (onFailure) => {
  // Over `file://`, Chromium does not let a worker use an address that the page made.
  ownUrl ??= IS_SINGLE_FILE ? blobUrl(`(${String(wholeScript)})()`, 'js') : self.location.href;
  const worker = new Worker(ownUrl, { type: WORKER_TYPE, name: POOL_WORKER });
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
