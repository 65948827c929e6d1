import type { Running } from '../core/work';
import { lanczos, type Eigen } from './eigen';
import { kernelSpace } from './kernels';
import { padded } from './tiles';

/** Four rows make a strip, as wide as its last row. The square that ends a strip is stored whole, but halved. */
const startOf = (row: number) => (padded(row + 1) * (row + (row % 4))) / 2;

/** The eigenvalues of a tridiagonal matrix by QL with implicit shifts, in place of its diagonal. */
function* diagonalize(diagonal: Float64Array, beside: Float64Array): Running<void> {
  const norm = diagonal.reduce((most, value, i) => Math.max(most, Math.abs(value) + Math.abs(beside[i])), 0);
  for (let low = 0; low < diagonal.length;) {
    let high = low;
    while (high < diagonal.length - 1 && Math.abs(beside[high]) > Number.EPSILON * norm) high++;
    if (high === low) {
      low++;
      yield;
      continue;
    }
    const slope = (diagonal[low + 1] - diagonal[low]) / (2 * beside[low]);
    const shift = diagonal[low] - beside[low] / (slope + (slope < 0 ? -1 : 1) * Math.sqrt(slope * slope + 1));
    let [sine, cosine, moved, pivot] = [1, 1, 0, diagonal[high] - shift];
    for (let i = high - 1; i >= low; i--) {
      const bulge = sine * beside[i];
      const kept = cosine * beside[i];
      const length = Math.sqrt(bulge * bulge + pivot * pivot);
      beside[i + 1] = length;
      sine = length ? bulge / length : 0;
      cosine = length ? pivot / length : 1;
      const lower = diagonal[i + 1] - moved;
      const turned = (diagonal[i] - lower) * sine + 2 * cosine * kept;
      moved = sine * turned;
      diagonal[i + 1] = lower + moved;
      pivot = cosine * turned - kept;
    }
    diagonal[low] -= moved;
    beside[low] = pivot;
    beside[high] = 0;
  }
}

/** A dense symmetric matrix, of which the lower half lies in the kernels' memory. It takes `width` vectors at once. */
export function symmetricMatrix(size: number, width = 1) {
  const stride = padded(size);
  const { kernels, arrays } = kernelSpace(startOf(stride), stride * width, stride * width);
  const [entries, x, y] = arrays;

  function times(vectors: Float64Array[]): Float64Array[] {
    vectors.forEach((vector, k) => x.set(vector, k * stride));
    y.fill(0);
    kernels.addSymmetricProduct(entries.byteOffset, stride, x.byteOffset, y.byteOffset, vectors.length);
    return vectors.map((_, k) => y.slice(k * stride, k * stride + size));
  }

  function* multiply(vectors: Float64Array[]): Running<Float64Array[]> {
    yield;
    return times(vectors);
  }

  function subtractRankTwo(v: Float64Array, w: Float64Array) {
    x.set(v);
    y.fill(0).set(w);
    kernels.subtractRankTwo(entries.byteOffset, stride, x.byteOffset, y.byteOffset);
  }

  /** Clears a row up to the entry beside its diagonal by a Householder reflection, and returns that entry. */
  function reflect(row: number): number {
    const [start, length] = [startOf(row), padded(row)];
    x.fill(0).set(entries.subarray(start, start + row));
    for (let j = row - (row % 4); j < row; j++) x[j] *= 2;
    const squares = kernels.dot(x.byteOffset, x.byteOffset, 8 * length);
    if (squares < 1e-200) return 0;
    const entry = x[row - 1] > 0 ? -Math.sqrt(squares) : Math.sqrt(squares);
    const scale = 1 / Math.sqrt(squares - entry * x[row - 1]);
    x[row - 1] -= entry;
    for (let j = 0; j < row; j++) x[j] *= scale;
    y.fill(0);
    kernels.addSymmetricProduct(entries.byteOffset, length, x.byteOffset, y.byteOffset, 1);
    y.fill(0, row);
    const overlap = kernels.dot(x.byteOffset, y.byteOffset, 8 * length);
    kernels.addMultiple(y.byteOffset, x.byteOffset, -overlap / 2, 8 * length);
    kernels.subtractRankTwo(entries.byteOffset, length, x.byteOffset, y.byteOffset);
    return entry;
  }

  return {
    times,
    /** A -= v w' + w v' */
    subtractRankTwo,
    /** Takes the row's entries up to the diagonal. */
    setRow(row: number, values: Float64Array) {
      const own = row - (row % 4);
      entries.set(values.subarray(0, own), startOf(row));
      for (let j = own; j <= row; j++) entries[startOf(row) + j] = entries[startOf(j) + row] = values[j] / 2;
    },
    /** As many as its `width`. */
    leading: (precise?: number): Running<Eigen> => lanczos(size, width, multiply, precise),
    /** All of them, descending. This uses the matrix up. */
    *eigenvalues(): Running<Float64Array> {
      const [diagonal, beside] = [new Float64Array(size), new Float64Array(size)];
      for (let row = size - 1; row >= 0; row--) {
        diagonal[row] = 2 * entries[startOf(row) + row];
        if (row) beside[row - 1] = reflect(row);
        yield;
      }
      yield* diagonalize(diagonal, beside);
      return diagonal.sort().reverse();
    },
  };
}
