import { bytesIn } from '../core/memory';
import { defineTask, shareOf, type Running, type Work } from '../core/work';
import { blocksOf } from '../numeric/indices';

/** Each worker that takes part holds the rows twice, so a large table's starts go in fewer units. */
const MOST_BYTES = 1e9;
const MOST_UNITS = 32;

/**
 * Defines a fit that is tried from several starts on the pool. `prepare` runs once on each worker that takes part,
 * and the first of the best fits wins.
 */
export function defineRestarts<Shared extends object, Fit>(
  name: string,
  prepare: (shared: Shared) => (start: number) => Running<Fit>,
  isBetter: (fit: Fit, than: Fit) => boolean,
) {
  const better = (best: Fit | undefined, fit: Fit) => (best === undefined || isBetter(fit, best) ? fit : best);
  const prepared = new WeakMap<Shared, ReturnType<typeof prepare>>();
  const task = defineTask(name, function* ([first, end]: readonly [number, number], shared: Shared) {
    if (!prepared.has(shared)) prepared.set(shared, prepare(shared));
    let best: Fit | undefined;
    for (let start = first; start < end; start++) {
      const running = prepared.get(shared)!(start);
      let step = running.next();
      for (; !step.done; step = running.next()) yield (start - first + (shareOf(step.value) ?? 0)) / (end - first);
      best = better(best, step.value);
    }
    return best!;
  });
  return async (shared: Shared, starts: number, cost: number, work: Work): Promise<Fit> => {
    const most = Math.min(MOST_UNITS, Math.ceil(MOST_BYTES / (2 * bytesIn(shared))));
    const units = blocksOf(starts, Math.ceil(starts / most));
    let best: Fit | undefined;
    // A copy, so that no two batches on one thread share what was prepared.
    for await (const fit of work.stream(task, { units, count: units.length, shared: { ...shared }, cost }))
      best = better(best, fit);
    return best!;
  };
}
