import { tooLargeToSquare } from '../../core/problem';
import type { Running } from '../../core/work';
import { blocksOf } from '../../numeric/indices';
import { moments } from '../../numeric/summary';
import { padded } from '../../numeric/tiles';
import { fillColumn, type DesignColumn } from '../../table/design';
import type { Frame, Variable } from '../../table/frame';
import type { Net } from './net';

interface Scale {
  centre: number;
  spread: number;
}

/** How rows are standardized for the network. */
export interface Encoding {
  /** Only the design's columns that vary. */
  inputs: (Scale & { column: DesignColumn })[];
  target: Scale;
}

/** In deviations. A wilder value in a new row would overflow single precision. */
const FARTHEST = 1e12;
const CACHED_ROWS = 256;

function scaleOf(name: string, values: Float64Array): Scale {
  const { mean, sd } = moments(values);
  if (values.length > 1 && !Number.isFinite(sd)) throw tooLargeToSquare(name);
  return { centre: mean, spread: sd > 0 ? sd : 0 };
}

export const standardized = (value: number, { centre, spread }: Scale) =>
  spread && Math.max(-FARTHEST, Math.min(FARTHEST, (value - centre) / spread));

export function* learnEncoding(frame: Frame, design: DesignColumn[], target: Variable): Running<Encoding> {
  const values = new Float64Array(frame.rowCount);
  const inputs: Encoding['inputs'] = [];
  for (const column of design) {
    fillColumn(frame, column, 0, frame.rowCount, values, 0);
    const scale = scaleOf(column.name, values);
    if (scale.spread > 0) inputs.push({ column, ...scale });
    yield;
  }
  return { inputs, target: target.type === 'number' ? scaleOf(target.name, target.values) : { centre: 0, spread: 1 } };
}

/** Writes the frame's rows into the net, from its row `first` on. */
export function* loadInputs(net: Net, { inputs }: Encoding, frame: Frame, first = 0): Running<void> {
  const width = padded(inputs.length);
  const values = new Float64Array(CACHED_ROWS);
  for (const [start, end] of blocksOf(frame.rowCount, CACHED_ROWS)) {
    inputs.forEach((input, j) => {
      fillColumn(frame, input.column, start, end, values, 0);
      for (let row = start; row < end; row++)
        net.inputs[(first + row) * width + j] = standardized(values[row - start], input);
    });
    yield;
  }
}

export function loadTargets(net: Net, encoding: Encoding, target: Variable, first = 0): void {
  if (target.type === 'category') net.targets.set(target.codes, first);
  else target.values.forEach((value, row) => (net.targets[first + row] = standardized(value, encoding.target)));
}
