import type { DataFile } from '../table/read';
import type { Pool } from './pool';
import { QUERIES, type QueryName } from './queries';
import { Workspace } from './workspace';

/** Progress is posted in steps of this share, however finely it is reported. */
const PROGRESS_STEP = 0.005;

/** What the coordinating worker exposes to the page. Requests carry an id, by which they are followed and cancelled. */
export function createCoordinator(pool: Pool) {
  const workspace = new Workspace(pool);
  const requests = new Map<number, AbortController>();
  let report: (id: number, share: number) => void = () => {};
  return {
    watch(listener: typeof report) {
      report = listener;
    },
    addFile(key: string, file: DataFile) {
      pool.warm();
      workspace.addFile(key, file);
    },
    cancel(id: number) {
      requests.get(id)?.abort();
    },
    async ask(id: number, name: QueryName, input: unknown): Promise<unknown> {
      const controller = new AbortController();
      let posted = 0;
      const onProgress = (share: number) => share - posted >= PROGRESS_STEP && report(id, (posted = share));
      requests.set(id, controller);
      try {
        return await QUERIES[name](input as never, {
          workspace,
          work: workspace.startJob({ signal: controller.signal, onProgress }),
        });
      } finally {
        requests.delete(id);
        // Whatever a failed request left running stops with it.
        controller.abort();
      }
    },
  };
}

export type Coordinator = ReturnType<typeof createCoordinator>;
