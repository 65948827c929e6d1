import type { CsvKernels } from './csv';
import dataUrl from './kernels.wasm?inline';
import type { MapKernels } from './maps';
import type { NetworkKernels } from './network';
import type { SupportVectorKernels } from './support-vectors';

type MeasureTiles = (point: number, tiles: number, width: number, start: number, end: number, out: number) => void;
type PointPairs = [pairs: number, count: number, points: number, width: number, lengths: number];
type LabelledRows = [rows: number, count: number, width: number, centres: number, labels: number, bounds: number];
type Block = [block: number, width: number, height: number, isFull: boolean];

/** The exports of `assembly/index.ts`. Arrays are passed as byte offsets into the memory. */
interface Kernels extends CsvKernels, MapKernels, NetworkKernels, SupportVectorKernels {
  addColumns(to: number, block: number, factors: number, count: number, height: number): void;
  addCrossProduct(sums: number, block: number, weights: number, pair: number, size: number, height: number): void;
  addDots(sums: number, block: number, values: number, count: number, height: number): void;
  divideByTriangle(block: number, triangle: number, count: number, height: number): void;
  euclideanFrom: MeasureTiles;
  manhattanFrom: MeasureTiles;
  gowerFrom(...args: [...Parameters<MeasureTiles>, caps: number]): void;
  screenTiles(
    query: number,
    tiles: number,
    width: number,
    start: number,
    end: number,
    limit: number,
    passed: number,
  ): number;
  tightenBounds(...rows: LabelledRows): void;
  reassignRows(...args: [...LabelledRows, k: number, across: number, lanes: number, ...arrays: number[]]): number;
  logDensities(...args: [...Block, mean: number, factor: number, peak: number, centred: number, out: number]): void;
  shareOut(densities: number, k: number, height: number, count: number, tops: number, rests: number): number;
  softmax(scores: number, k: number, height: number, count: number, tops: number, rests: number): void;
  weighNewcomer(apart: number, first: number, second: number, labels: number, count: number, changes: number): number;
  addMoments(...args: [...Block, weights: number, sums: number, products: number, scratch: number]): number;
  addToBins(bins: number, stride: number, offsets: number, width: number, ...rowsAndHistogram: number[]): void;
  bestCut(
    bins: number,
    count: number,
    ...args: [
      left: number,
      sum: number,
      weight: number,
      mean: number,
      least: number,
      bar: number,
      tieFactor: number,
      found: number,
    ]
  ): number;
  raiseBins(histogram: number, part: number, step: number, bytes: number): void;
  addLeaves(scores: number, leafOf: number, count: number, leaves: number, weight: number): void;
  takeScores(values: number, scores: number, bytes: number): number;
  reweigh(masses: number, losses: number, weight: number, bytes: number): void;
  gatherPairs(
    rows: number,
    count: number,
    weights: number,
    values: number,
    pivot: number,
    pairs: number,
    totals: number,
  ): void;
  descend(nodes: number, bytes: number, inputCount: number, columns: number, ...rowsAndScratch: number[]): void;
  enterNode(own: number, parent: number, earlier: number, ...rowsAndPoints: number[]): void;
  leaveNode(own: number, parent: number, earlier: number, ...rowsAndPoints: number[]): void;
  visitLeaf(parent: number, earlier: number, ...rowsAndPoints: number[]): void;
  divideRows(bins: number, rows: number, count: number, spare: number, cut: number, also: number): number;
  dot(a: number, b: number, bytes: number): number;
  addMultiple(to: number, from: number, factor: number, bytes: number): void;
  addAndSum(to: number, from: number, bytes: number): number;
  addSymmetricProduct(matrix: number, size: number, x: number, y: number, count: number): void;
  subtractRankTwo(matrix: number, size: number, v: number, w: number): void;
  pairLengths(...pairs: PointPairs): void;
  addPairForces(...pairs: [...PointPairs, slack: number, stiffness: number, forces: number]): void;
  substituteEight(triangle: number, vectors: number, first: number, end: number): void;
  absorbRows(triangle: number, block: number, size: number, height: number): void;
  squaredDistances(point: number, others: number, width: number, count: number, out: number): number;
}

export interface KernelSpace {
  kernels: Kernels;
  /** Zeroed arrays of the requested lengths, inside the kernels' memory. */
  arrays: Float64Array[];
}

const PAGE_BYTES = 65_536;
const ALIGNMENT = 64;

/** The same memory as whole numbers. */
export const wholesIn = ({ buffer, byteOffset, length }: Float64Array) =>
  new Int32Array(buffer, byteOffset, 2 * length);

function compile(): WebAssembly.Module {
  const text = atob(dataUrl.split(',')[1]);
  return new WebAssembly.Module(new Uint8Array(text.length).map((_, at) => text.charCodeAt(at)));
}

let compiled: WebAssembly.Module | undefined;

/** The kernels with a memory of their own, so that tasks that take turns on a thread cannot disturb each other. */
export function kernelSpace(...lengths: number[]): KernelSpace {
  compiled ??= compile();
  // The first page holds the kernels' own constants.
  let end = PAGE_BYTES;
  const offsets = lengths.map((length) => {
    const offset = end;
    end += Math.ceil((length * 8) / ALIGNMENT) * ALIGNMENT;
    return offset;
  });
  // Made at its full size: growing would detach a buffer, after which V8 checks every typed array on this thread.
  const memory = new WebAssembly.Memory({ initial: Math.ceil(end / PAGE_BYTES) });
  const { exports } = new WebAssembly.Instance(compiled, { env: { memory } });
  return {
    kernels: exports as unknown as Kernels,
    arrays: lengths.map((length, i) => new Float64Array(memory.buffer, offsets[i], length)),
  };
}
