import { defineTask, runAll, type Work } from '../../core/work';
import { blocksOf, takeCodes } from '../../numeric/indices';
import { GAP } from '../../table/column';
import { frameRange, type Frame, type Variable } from '../../table/frame';
import { binEdgesOf, GAP_BIN } from './edges';

/** Each number input's bin edges, learned from the training rows. A category has none. */
export type Binning = Float64Array[];

/** Inputs as trees read them. */
export interface Binned {
  rowCount: number;
  inputCount: number;
  /** Row after row, so that a small node's rows share few cache lines. */
  bytes: Uint8Array;
  /** The codes of each category that is split by subsets. Two levels need none: they are two bins. */
  codes: (Int32Array | undefined)[];
}

const BLOCK_CELLS = 1 << 18;
const EDGE_COST = 70;
const BYTE_COST = 15;

export const binningCost = (rows: number, inputs: number) => rows * inputs * (EDGE_COST + BYTE_COST);

const subsetCodes = (input: Variable) =>
  input.type === 'category' && input.levels.length > 2 ? input.codes : undefined;

const findEdges = defineTask('trees/edges', function* (columns: (Float64Array | undefined)[]) {
  const binning: Binning = [];
  for (const values of columns) binning.push(values ? yield* binEdgesOf(values) : new Float64Array());
  return binning;
});

export async function learnBinning({ inputs, rowCount }: Frame, work: Work): Promise<Binning> {
  const groups = blocksOf(inputs.length, Math.ceil(BLOCK_CELLS / rowCount));
  const units = groups.map(([start, end]) =>
    inputs.slice(start, end).map((input) => (input.type === 'number' ? input.values : undefined)),
  );
  const cost = rowCount * inputs.length * EDGE_COST;
  return (await runAll(work, findEdges, { units, count: units.length, shared: undefined, cost })).flat();
}

const paddedEdges = new Float64Array(GAP_BIN + 1);

/** A binary search without branches, which a processor could not predict. */
function binNumbers(values: Float64Array, edges: Float64Array, bytes: Uint8Array, first: number, stride: number) {
  const firstStep = edges.length && 1 << (31 - Math.clz32(edges.length));
  paddedEdges.fill(Infinity).set(edges);
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    let bin = 0;
    for (let step = firstStep; step > 0; step >>= 1) bin += step & -Number(paddedEdges[bin + step - 1] < value);
    bytes[first + row * stride] = Number.isNaN(value) ? GAP_BIN : bin;
  }
}

/** For a block of rows, inside a task. */
export function binHere({ inputs, rowCount }: Frame, binning: Binning): Binned {
  const bytes = new Uint8Array(rowCount * inputs.length);
  inputs.forEach((input, at) => {
    if (input.type === 'number') binNumbers(input.values, binning[at], bytes, at, inputs.length);
    else if (!subsetCodes(input))
      input.codes.forEach((code, row) => (bytes[at + row * inputs.length] = code === GAP ? GAP_BIN : code));
  });
  return { rowCount, inputCount: inputs.length, bytes, codes: inputs.map(subsetCodes) };
}

const binBlock = defineTask('trees/bin', (frame: Frame, binning: Binning) => binHere(frame, binning).bytes);

export async function binFrame(frame: Frame, binning: Binning, work: Work): Promise<Binned> {
  const { rowCount, inputs } = frame;
  const blocks = blocksOf(rowCount, Math.ceil(BLOCK_CELLS / Math.max(1, inputs.length)));
  function* units() {
    for (const [start, end] of blocks) yield frameRange(frame, start, end);
  }
  const bytes = new Uint8Array(rowCount * inputs.length);
  const batch = { units: units(), count: blocks.length, shared: binning, cost: bytes.length * BYTE_COST };
  let filled = 0;
  for await (const block of work.stream(binBlock, { ...batch, movesUnits: true })) {
    bytes.set(block, filled);
    filled += block.length;
  }
  return { rowCount, inputCount: inputs.length, bytes, codes: inputs.map(subsetCodes) };
}

export function takeBinned({ bytes, codes, inputCount }: Binned, rows: Int32Array): Binned {
  const copy = new Uint8Array(rows.length * inputCount);
  for (let i = 0, to = 0; i < rows.length; i++) {
    for (let input = 0; input < inputCount; input++) copy[to++] = bytes[rows[i] * inputCount + input];
  }
  return { rowCount: rows.length, inputCount, bytes: copy, codes: codes.map((all) => all && takeCodes(all, rows)) };
}
