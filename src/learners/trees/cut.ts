import { GAP_BIN, TIE_TOLERANCE } from './edges';
import type { OpenNode } from './node';

/** The best place found so far to cut one input's bins in two. */
export class Cut {
  /** The fall in impurity. */
  gain = 0;
  /** The gain that a cut must beat to be taken. */
  bar = 0;
  /** The last bin that goes left, or -1 while no cut has been taken. */
  bin = -1;
  gapsGoLeft = false;
  leftWeight = 0;
  /** The plan's, and its direction for the input that is being cut. */
  penalty = 0;
  direction = 0;

  reset(bar: number, direction = 0): void {
    this.direction = direction;
    this.bar = bar;
    this.bin = -1;
  }

  /** Takes a cut between two occupied bins. The empty bins between them are shared out evenly. */
  take(gain: number, lastLeft: number, firstRight: number, leftWeight: number, gapsGoLeft: boolean): void {
    this.gain = gain;
    this.bar = gain * TIE_TOLERANCE;
    this.bin = firstRight === GAP_BIN ? GAP_BIN - 1 : (lastLeft + firstRight - 1) >> 1;
    this.leftWeight = leftWeight;
    this.gapsGoLeft = gapsGoLeft;
  }
}

/** Looks for a better cut of an input whose bin for a row is `bytes[first + row * stride]`. False if it is constant. */
export type CutFinder = (
  node: OpenNode,
  bytes: Uint8Array,
  first: number,
  stride: number,
  minLeaf: number,
  cut: Cut,
) => boolean;

/** The position of the lowest bit that is set. */
export const lowestBit = (bits: number) => 31 - Math.clz32(bits & -bits);
