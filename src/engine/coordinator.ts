import type { Snapshot } from '../core/work';
import { postable } from '../core/problem';
import type { Data } from '../recipe/recipe';
import type { DataFile } from '../table/read';
import type { Pool } from './pool';
import { QUERIES, type QueryName } from './queries';
import { SNAPSHOT_MS } from './runner';
import { Workspace } from './workspace';

/** A smaller file opens sooner if the pool is not started beside it, and may never need it. */
const SMALL_FILE = 200_000;

/** Quick work shows no progress or snapshot, which would only flash by. */
const FIRST_SNAPSHOT_MS = 500;

/** Takes and posts the latest of the values on offer, a few times a second, until the request ends. */
function throttled<Value>(post: (value: Value) => void, signal: AbortSignal) {
  let latest: (() => Value) | undefined;
  let due = performance.now() + FIRST_SNAPSHOT_MS;
  function flush() {
    if (!signal.aborted) post(latest!());
    latest = undefined;
    due = performance.now() + SNAPSHOT_MS;
  }
  return (take: () => Value) => {
    if (!latest) setTimeout(flush, due - performance.now());
    latest = take;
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
      if (file.bytes.size > SMALL_FILE) void pool.warm();
      workspace.addFile(key, file);
    },
    hold: (held: readonly Data[]) => workspace.hold(held),
    cancel(id: number) {
      requests.get(id)?.abort();
    },
    async ask(id: number, name: QueryName, input: unknown, isWatched: boolean): Promise<unknown> {
      const controller = new AbortController();
      const offerShare = throttled((share: number) => report(id, share), controller.signal);
      const onProgress = (share: number) => offerShare(() => share);
      const show = isWatched ? throttled((snapshot: Snapshot) => post(id, snapshot), controller.signal) : undefined;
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
