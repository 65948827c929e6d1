import type { Task, Work } from '../../core/work';
import { blocksOf } from '../../numeric/indices';
import { frameRange, type Frame } from '../../table/frame';

const UNIT_ROWS = 32_768;

/** Runs a task on blocks of a frame's rows. `beside` gives what else a block needs, ready to post. */
export function overBlocks<Beside, Shared, Output>(
  work: Work,
  task: Task<{ frame: Frame } & Beside, Shared, Output>,
  frame: Frame,
  beside: (start: number, end: number) => Beside,
  { shared, cost }: { shared: Shared; cost: number },
): AsyncIterable<Output> {
  // A costly pass over few rows is still shared out.
  const blocks = blocksOf(frame.rowCount, Math.min(UNIT_ROWS, Math.ceil(frame.rowCount / (cost > 5e7 ? 4 : 1))));
  // A lone block often stays on this thread, pass after pass, so it is copied only if it is posted.
  const movesUnits = blocks.length > 1;
  const { rowCount, inputs, terms, intercept } = frame;
  function* units() {
    for (const [start, end] of blocks) {
      const block = movesUnits ? frameRange(frame, start, end) : { rowCount, inputs, terms, intercept };
      yield { frame: block, ...beside(start, end) };
    }
  }
  return work.stream(task, { units: units(), count: blocks.length, shared, cost, movesUnits });
}

/** The blocks' values for each row, end to end. */
export async function joined(blocks: AsyncIterable<Float64Array>, rowCount: number): Promise<Float64Array> {
  const values = new Float64Array(rowCount);
  let filled = 0;
  for await (const block of blocks) {
    values.set(block, filled);
    filled += block.length;
  }
  return values;
}
