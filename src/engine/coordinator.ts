import type { Snapshot, TakeSnapshot } from '../core/work';
import { postable } from '../core/problem';
import type { DataFile } from '../table/read';
import type { Pool } from './pool';
import { QUERIES, type QueryName } from './queries';
import { SNAPSHOT_MS } from './runner';
import { Workspace } from './workspace';

/** Progress is posted in steps of this share, however finely it is reported. */
const PROGRESS_STEP = 0.005;
/** Quick work shows no snapshot, which would only flash by. */
const FIRST_SNAPSHOT_MS = 500;

/** Takes and posts the latest of the snapshots on offer, a few times a second, until the request ends. */
function throttled(post: (snapshot: Snapshot) => void, signal: AbortSignal) {
  let latest: TakeSnapshot | undefined;
  let due = performance.now() + FIRST_SNAPSHOT_MS;
  function flush() {
    if (!signal.aborted) post(latest!());
    latest = undefined;
    due = performance.now() + SNAPSHOT_MS;
  }
  return (snapshot: TakeSnapshot) => {
    if (!latest) setTimeout(flush, due - performance.now());
    latest = snapshot;
  };
}

/** What the coordinating worker exposes to the page. Requests carry an id, by which they are followed and cancelled. */
export function createCoordinator(pool: Pool) {
  const workspace = new Workspace(pool);
  const requests = new Map<number, AbortController>();
  let report: (id: number, share: number) => void = () => {};
  let post: (id: number, snapshot: Snapshot) => void = () => {};
  return {
    watch(onProgress: typeof report, onSnapshot: typeof post) {
      report = onProgress;
      post = onSnapshot;
    },
    addFile(key: string, file: DataFile) {
      void pool.warm();
      workspace.addFile(key, file);
    },
    cancel(id: number) {
      requests.get(id)?.abort();
    },
    async ask(id: number, name: QueryName, input: unknown, isWatched: boolean): Promise<unknown> {
      const controller = new AbortController();
      let posted = 0;
      const onProgress = (share: number) => share - posted >= PROGRESS_STEP && report(id, (posted = share));
      const show = isWatched ? throttled((snapshot) => post(id, snapshot), controller.signal) : undefined;
      requests.set(id, controller);
      try {
        return await QUERIES[name](input as never, {
          workspace,
          work: workspace.startJob({ signal: controller.signal, onProgress, show }),
        });
      } catch (error) {
        throw postable(error);
      } finally {
        requests.delete(id);
        // Whatever a failed request left running stops with it.
        controller.abort();
      }
    },
  };
}

export type Coordinator = ReturnType<typeof createCoordinator>;
