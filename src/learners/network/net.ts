import { sequence } from '../../numeric/indices';
import { kernelSpace } from '../../numeric/kernels';
import type { NetworkKernels } from '../../numeric/kernels/network';
import { padded } from '../../numeric/tiles';
import { ACTIVATIONS, type NetworkOptions } from './options';
import { networkShapeOf } from './shape';

/** Rows pass through this many at a time, whatever the size of a batch, so that they stay in the cache. */
export const CHUNK = 64;

export interface Architecture {
  /** The inputs, each hidden layer's units, and the scores. */
  sizes: number[];
  activation: NetworkOptions['activation'];
  /** 0 for a number. */
  classes: number;
}

/** Byte offsets for the inputs or a layer. `kept` is `values` after dropout. */
interface Stage extends Record<'pitch' | 'values' | 'slopes' | 'mask' | 'kept', number> {
  /** About half of its values and slopes are zero. */
  isSparse: boolean;
}

/**
 * A network in the kernels' memory, with room for some rows. It passes them forward, and backpropagates their
 * gradients.
 */
export class Net {
  readonly kernels: NetworkKernels;
  readonly shape: ReturnType<typeof networkShapeOf>;
  /** The optimizer's two arrays follow these two in memory. */
  readonly parameters: Float32Array;
  readonly gradient: Float32Array;
  /** Standardized inputs by rows, and for each row a standardized number or a class's code. */
  readonly inputs: Float32Array;
  readonly targets: Float32Array;
  /** A chunk is a run of this list of rows. */
  readonly order: Int32Array;
  readonly classWeights: Float32Array;
  /** The state of dropout's generators. None may be zero. */
  readonly dropoutState: Int32Array;
  /** The latest chunk's, by rows. */
  readonly scores: Float32Array;
  private readonly stages: Stage[];
  private readonly zeros: number;
  private readonly transposed: number;
  private readonly activation: number;
  private readonly classes: number;

  constructor({ sizes, activation, classes }: Architecture, rowCount: number) {
    this.shape = networkShapeOf(sizes);
    this.activation = Object.keys(ACTIVATIONS).indexOf(activation);
    this.classes = classes;
    const { length } = this.shape;
    const widths = sizes.map(padded);
    const lengths = [4 * length, rowCount * widths[0], rowCount, rowCount, classes, 4, Math.max(...widths), length];
    lengths.push(...widths.map((width) => 4 * CHUNK * width));
    const { kernels, arrays } = kernelSpace(...lengths.map((count) => Math.ceil(count / 2)));
    const [state, inputs, targets, order, classWeights, dropoutState, zeros, transposed, ...stages] = arrays.map(
      ({ buffer, byteOffset }, i) => new Float32Array(buffer, byteOffset, lengths[i]),
    );
    const asIntegers = (array: Float32Array) => new Int32Array(array.buffer, array.byteOffset, array.length);
    this.kernels = kernels;
    this.parameters = state.subarray(0, length);
    this.gradient = state.subarray(length, 2 * length);
    this.inputs = inputs;
    this.targets = targets;
    this.order = asIntegers(order);
    this.order.set(sequence(rowCount));
    this.classWeights = classWeights.fill(1);
    this.dropoutState = asIntegers(dropoutState);
    this.scores = stages.at(-1)!;
    this.zeros = zeros.byteOffset;
    this.transposed = transposed.byteOffset;
    this.stages = stages.map(({ byteOffset }, i) => {
      const pitch = 4 * widths[i];
      const [values, slopes, mask, kept] = [0, 1, 2, 3].map((part) => byteOffset + part * CHUNK * pitch);
      return { pitch, values, slopes, mask, kept, isSparse: activation === 'relu' && i > 0 && i < sizes.length - 1 };
    });
  }

  /** Scores the `rows` rows from place `start` of the order. */
  forward(start: number, rows: number, dropout = 0): void {
    const { kernels, stages, shape, order, inputs } = this;
    const parameters = this.parameters.byteOffset;
    let source = stages[0].values;
    kernels.gatherRows(source, inputs.byteOffset, stages[0].pitch, order.byteOffset + 4 * start, rows);
    for (let i = 0; i < shape.layers.length; i++) {
      const { inputs: depth, units, weights, biases } = shape.layers[i];
      const { pitch, values, mask, kept } = stages[i + 1];
      const [matrix, first] = [parameters + 4 * weights, parameters + 4 * biases];
      kernels.multiply(values, first, 0, source, stages[i].pitch, 4, matrix, pitch, rows, depth, stages[i].isSparse);
      if (i === shape.layers.length - 1) return;
      kernels.activate(this.activation, values, pitch, units, rows);
      source = dropout ? kept : values;
      if (!dropout) continue;
      kernels.drawMask(mask, rows * pitch, dropout, this.dropoutState.byteOffset);
      kernels.applyMask(kept, values, mask, rows * pitch);
    }
  }

  /**
   * The summed loss of the rows just scored. Its derivatives by their scores, times `scale`, are left for `backward`.
   */
  loss(start: number, rows: number, scale = 0): number {
    const { kernels, classes, classWeights } = this;
    const { slopes, values, pitch } = this.stages.at(-1)!;
    const [targets, indices] = [this.targets.byteOffset, this.order.byteOffset + 4 * start];
    return classes
      ? kernels.logLoss(slopes, values, pitch, targets, indices, rows, scale, classes, classWeights.byteOffset)
      : kernels.squaredLoss(slopes, values, pitch, targets, indices, rows, scale);
  }

  /** Adds the gradient of that loss. */
  backward(rows: number, dropout: number): void {
    const { kernels, stages, shape, transposed } = this;
    const gradient = this.gradient.byteOffset;
    for (let i = shape.layers.length - 1; i >= 0; i--) {
      const { inputs, units, weights, biases } = shape.layers[i];
      const { pitch, slopes, isSparse } = stages[i + 1];
      const below = stages[i];
      const source = dropout && i > 0 ? below.kept : below.values;
      const sums = gradient + 4 * weights;
      kernels.multiply(sums, sums, pitch, source, 4, below.pitch, slopes, pitch, inputs, rows, below.isSparse);
      kernels.addRows(gradient + 4 * biases, slopes, pitch, rows);
      if (i === 0) return;
      kernels.transpose(transposed, below.pitch, this.parameters.byteOffset + 4 * weights, pitch);
      kernels.multiply(below.slopes, this.zeros, 0, slopes, pitch, 4, transposed, below.pitch, rows, units, isSparse);
      if (dropout) kernels.applyMask(below.slopes, below.slopes, below.mask, rows * below.pitch);
      kernels.passBack(this.activation, below.slopes, below.values, below.pitch, rows);
    }
  }

  /** Adds the gradient of the penalties on the weights. */
  penalize(l1: number, l2: number): void {
    this.kernels.penalize(this.gradient.byteOffset, this.parameters.byteOffset, 4 * this.shape.weightsLength, l1, l2);
  }
}
