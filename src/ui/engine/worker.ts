import { expose } from 'comlink';
import { createCoordinator } from '../../engine/coordinator';
import { Pool, type Spawn } from '../../engine/pool';
import { createRunner } from '../../engine/runner';
import { blobUrl, IS_SINGLE_FILE } from '../offline/files';
import { launch, reportFate } from './launch';

// One script is both the coordinator and each pool worker, so the engine is fetched and compiled once.
const POOL_WORKER = 'assay-pool';
const MOST_WORKERS = 16;

/** The single-file build wraps this script in a function of this name. */
declare const wholeScript: () => void;
let ownUrl: string | undefined;

const spawn: Spawn = (onFailure) => {
  // Over `file://`, Chromium does not let a worker use an address that the page made.
  ownUrl ??= IS_SINGLE_FILE ? blobUrl(`(${String(wholeScript)})()`, 'js') : self.location.href;
  return launch(ownUrl, POOL_WORKER, onFailure);
};

reportFate();
expose(
  self.name === POOL_WORKER
    ? createRunner()
    : createCoordinator(new Pool(Math.min(MOST_WORKERS, navigator.hardwareConcurrency), spawn)),
);
