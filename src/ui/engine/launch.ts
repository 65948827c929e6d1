import { WORKER_TYPE } from '../offline/files';

// A browser may end a worker without any event. So each holds a lock for life, and whoever started it queues behind.

const HOLDS = 'assay-holds-lock';

/** Starts a worker that calls `reportFate`. `onFailure` hears of its death, however that comes, but not of `terminate`. */
export function launch(url: string, name: string, onFailure: (reason: string) => void) {
  const worker = new Worker(url, { type: WORKER_TYPE, name });
  let isOver = false;
  function terminate() {
    isOver = true;
    worker.terminate();
  }
  function fail(reason: string) {
    if (isOver) return;
    terminate();
    onFailure(reason);
  }
  worker.addEventListener('error', (event) => {
    event.preventDefault();
    fail(event.message || 'it could not start');
  });
  worker.addEventListener('messageerror', () => fail('its answer did not fit in memory'));
  worker.addEventListener('message', ({ data }: MessageEvent<{ [HOLDS]?: string }>) => {
    if (data[HOLDS]) void navigator.locks.request(data[HOLDS], () => fail('the browser ended it'));
  });
  return { endpoint: worker, terminate };
}

/** Called in a worker, so that `launch` learns of the failures that raise no error by themselves. */
export function reportFate(): void {
  addEventListener('messageerror', () => reportError(new Error('its data did not fit in memory')));
  // Only secure pages have locks, and those opened from a disk may be refused them.
  if (!isSecureContext) return;
  const lock = crypto.randomUUID();
  navigator.locks.request(lock, () => new Promise(() => postMessage({ [HOLDS]: lock }))).catch(() => {});
}
