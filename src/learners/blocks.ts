import type { Task, Work } from '../core/work';
import { blocksOf } from '../numeric/indices';
import { frameRange, type Frame } from '../table/frame';
import type { Prediction } from './prediction';

/** Predicts blocks of rows on the pool and joins them. `outputs` is the number of arrays in a prediction. */
export async function predictInBlocks<Model>(
  task: Task<Frame, Model, Prediction>,
  model: Model,
  frame: Frame,
  { outputs, blockRows, cost }: { outputs: number; blockRows: number; cost: number },
  work: Work,
): Promise<Prediction> {
  const blocks = blocksOf(frame.rowCount, blockRows);
  function* units() {
    for (const [start, end] of blocks) yield frameRange(frame, start, end);
  }
  const joined = Array.from({ length: outputs }, () => new Float64Array(frame.rowCount));
  const batch = { units: units(), count: blocks.length, shared: model, cost, movesUnits: true };
  let filled = 0;
  for await (const block of work.stream(task, batch)) {
    for (const [k, values] of block.entries()) joined[k].set(values, filled);
    filled += block[0].length;
  }
  return joined;
}
