import { defineTask, type Running, type Work } from '../core/work';
import { sequence } from '../numeric/indices';

/**
 * Defines a fit that is tried from several starts on the pool. `prepare` runs once on each worker that takes part,
 * and the first of the best fits wins.
 */
export function defineRestarts<Shared extends object, Fit>(
  name: string,
  prepare: (shared: Shared) => (start: number) => Running<Fit>,
  isBetter: (fit: Fit, than: Fit) => boolean,
) {
  const prepared = new WeakMap<Shared, ReturnType<typeof prepare>>();
  const task = defineTask(name, (start: number, shared: Shared) => {
    if (!prepared.has(shared)) prepared.set(shared, prepare(shared));
    return prepared.get(shared)!(start);
  });
  return async (shared: Shared, starts: number, cost: number, work: Work): Promise<Fit> => {
    let best: Fit | undefined;
    // A copy, so that no two batches on one thread share what was prepared.
    for await (const fit of work.stream(task, { units: sequence(starts), count: starts, shared: { ...shared }, cost }))
      if (best === undefined || isBetter(fit, best)) best = fit;
    return best!;
  };
}
