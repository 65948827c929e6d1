import { Cancelled } from '../core/problem';
import type { Batch, Snapshot, Task, Work } from '../core/work';
import type { Watcher } from './cache';
import type { Pool } from './pool';
import { yieldToEventLoop, drive } from './runner';

/** A batch under this many nanoseconds is done before a worker could have been told about it. */
const CHEAP = 8e6;
/** And a lone unit under this many is done before the first worker could have started. */
const WORKER_START_COST = 1.5e8;

let batchesStarted = 0;

export interface JobSettings extends Partial<Watcher> {
  /** Without a pool every task runs on this thread. */
  pool?: Pool;
}

type Audience = Pick<Watcher, 'show' | 'isWatched'>;

const NOBODY: Audience = { show: () => {}, isWatched: () => false };

/** The `Work` that one request hands to the algorithms. */
export function startJob(settings: JobSettings = {}): Work {
  const { pool, signal = new AbortController().signal, onProgress, show, isWatched = () => true } = settings;
  async function pause() {
    await yieldToEventLoop();
    if (signal.aborted) throw new Cancelled();
  }

  async function* here<Unit, Shared, Output>(
    task: Task<Unit, Shared, Output>,
    batch: Batch<Unit, Shared>,
    report: Report,
    audience: Audience,
  ) {
    let index = 0;
    for await (const unit of batch.units) {
      await pause();
      const output = await drive(
        task.run(unit, batch.shared),
        () => signal.aborted,
        (share) => report(index, share),
        audience.show,
      );
      report(index++, 1);
      yield output as Output;
    }
  }

  async function* onPool<Unit, Shared, Output>(
    workers: Pool,
    task: Task<Unit, Shared, Output>,
    batch: Batch<Unit, Shared>,
    report: Report,
    audience: Audience,
  ) {
    const id = batchesStarted++;
    const end = () => workers.end(id);
    const common = { task: task.name, batch: id, shared: batch.shared, movesUnit: batch.movesUnits ?? false };
    const pass = (snapshot: Snapshot) => audience.show(() => snapshot);
    const underWay: Promise<Output>[] = [];
    signal.addEventListener('abort', end);
    try {
      let submitted = 0;
      for await (const unit of batch.units) {
        if (signal.aborted) throw new Cancelled();
        const index = submitted++;
        const output = workers.run({
          ...common,
          unit,
          report: (share) => report(index, share),
          show: audience.isWatched() ? pass : undefined,
        }) as Promise<Output>;
        // A failure is met below, in the units' order.
        output.then(() => report(index, 1)).catch(() => {});
        underWay.push(output);
        if (underWay.length > 2 * workers.size) yield await underWay.shift()!;
      }
      while (underWay.length) yield await underWay.shift()!;
    } finally {
      signal.removeEventListener('abort', end);
      end();
    }
  }

  function part(onShare: (share: number) => void, audience: Audience): Work {
    let done = 0;
    const reach = (share: number) => share > done && onShare((done = Math.min(1, share)));
    /** Progress as the weighted mean of several shares. */
    const tally = (weightOf: (index: number) => number, total: number): Report => {
      const shares: number[] = [];
      let sum = 0;
      return (index, share) => {
        sum += (share - (shares[index] ?? 0)) * weightOf(index);
        shares[index] = share;
        reach(sum / total);
      };
    };
    return {
      pause,
      signal,
      onProgress: reach,
      ...audience,
      unwatched: () => part(reach, NOBODY),
      split(weights) {
        const report = tally(
          (index) => weights[index],
          weights.reduce((sum, weight) => sum + weight, 0),
        );
        return weights.map((_, index) => part((share) => report(index, share), audience));
      },
      stream(task, batch) {
        const report = tally(() => 1, batch.count);
        const least = pool?.isUnstarted && batch.count === 1 ? WORKER_START_COST : CHEAP;
        return pool && batch.cost >= least
          ? onPool(pool, task, batch, report, audience)
          : here(task, batch, report, audience);
      },
    };
  }

  return part((share) => onProgress?.(share), show ? { show, isWatched } : NOBODY);
}

type Report = (index: number, share: number) => void;
