import { clamped, exp, flushed, log1p, plusProduct, total } from './single';

/** In the order of `ACTIVATIONS` in the network's options. */
const enum Activation { Relu, Tanh, Sigmoid, HardSigmoid, Softplus, Softsign, Softmax, Linear }

// @ts-ignore: AssemblyScript allows decorators on functions.
@inline
function valueOf(kind: Activation, x: v128): v128 {
  const one = f32x4.splat(1);
  switch (kind) {
    case Activation.Tanh:
      return f32x4.sub(one, f32x4.div(f32x4.splat(2), f32x4.add(one, exp(f32x4.add(x, x)))));
    case Activation.Sigmoid:
      return f32x4.div(one, f32x4.add(one, exp(f32x4.neg(x))));
    case Activation.HardSigmoid:
      return clamped(plusProduct(f32x4.splat(0.5), x, f32x4.splat(0.2)), 0, 1);
    case Activation.Softplus:
      return f32x4.add(f32x4.pmax(x, f32x4.splat(0)), log1p(exp(f32x4.neg(f32x4.abs(x)))));
    case Activation.Softsign:
      return f32x4.div(x, f32x4.add(one, f32x4.abs(x)));
    default:
      return x;
  }
}

/** The slope where the activation's value is `y`. */
// @ts-ignore
@inline
function slopeOf(kind: Activation, y: v128): v128 {
  const one = f32x4.splat(1);
  switch (kind) {
    case Activation.Tanh:
      return f32x4.sub(one, f32x4.mul(y, y));
    case Activation.Sigmoid:
      return f32x4.mul(y, f32x4.sub(one, y));
    case Activation.HardSigmoid:
      return v128.and(f32x4.splat(0.2), v128.and(f32x4.gt(y, f32x4.splat(0)), f32x4.lt(y, one)));
    case Activation.Softplus:
      return f32x4.sub(one, exp(f32x4.neg(y)));
    case Activation.Softsign:
      return f32x4.mul(f32x4.sub(one, f32x4.abs(y)), f32x4.sub(one, f32x4.abs(y)));
    default:
      return one;
  }
}

function softmax(row: usize, pitch: usize, units: usize): void {
  const end = row + pitch;
  for (let at = row + units * 4; at < end; at += 4) store<f32>(at, -Infinity);
  let greatest = v128.load(row);
  for (let at = row; at < end; at += 16) greatest = f32x4.pmax(greatest, v128.load(at));
  greatest = f32x4.pmax(greatest, f32x4.shuffle(greatest, greatest, 2, 3, 0, 1));
  greatest = f32x4.pmax(greatest, f32x4.shuffle(greatest, greatest, 1, 0, 3, 2));
  let sum = f32x4.splat(0);
  for (let at = row; at < end; at += 16) {
    const share = exp(f32x4.sub(v128.load(at), greatest));
    v128.store(at, share);
    sum = f32x4.add(sum, share);
  }
  const scale = f32x4.splat(1 / total(sum));
  for (let at = row; at < end; at += 16) v128.store(at, f32x4.mul(v128.load(at), scale));
}

/** Turns sums into the units' values, in place. Padding is left at zero, so that its weights never learn. */
export function activate(kind: Activation, values: usize, pitch: usize, units: usize, rows: usize): void {
  const end = values + rows * pitch;
  const zero = f32x4.splat(0);
  if (kind == Activation.Relu) for (let at = values; at < end; at += 16) v128.store(at, f32x4.pmax(v128.load(at), zero));
  else if (kind == Activation.Softmax) for (let row = values; row < end; row += pitch) softmax(row, pitch, units);
  else for (let at = values; at < end; at += 16) v128.store(at, valueOf(kind, v128.load(at)));
  for (let unit = units * 4; unit < pitch; unit += 4) for (let at = values + unit; at < end; at += pitch) store<f32>(at, 0);
}

/**
 * Backpropagation through the activation: turns the loss's derivatives by the units' values into those by their sums,
 * in place.
 */
export function passBack(kind: Activation, slopes: usize, values: usize, pitch: usize, rows: usize): void {
  const bytes = rows * pitch;
  const zero = f32x4.splat(0);
  if (kind == Activation.Relu) {
    for (let i: usize = 0; i < bytes; i += 16)
      v128.store(slopes + i, v128.and(v128.load(slopes + i), f32x4.gt(v128.load(values + i), zero)));
  } else if (kind == Activation.Softmax) {
    for (let row: usize = 0; row < bytes; row += pitch) {
      let sum = zero;
      for (let i = row; i < row + pitch; i += 16) sum = plusProduct(sum, v128.load(slopes + i), v128.load(values + i));
      const mean = f32x4.splat(total(sum));
      for (let i = row; i < row + pitch; i += 16)
        v128.store(slopes + i, flushed(f32x4.mul(f32x4.sub(v128.load(slopes + i), mean), v128.load(values + i))));
    }
  } else {
    for (let i: usize = 0; i < bytes; i += 16)
      v128.store(slopes + i, flushed(f32x4.mul(v128.load(slopes + i), slopeOf(kind, v128.load(values + i)))));
  }
}

/**
 * Inverted dropout: fills `mask` with 0 for a dropped unit and 1 / (1 - share) for the rest. `dropoutState` holds four xorshift
 * generators.
 */
export function drawMask(mask: usize, bytes: usize, share: f64, dropoutState: usize): void {
  const threshold = i32x4.splat(<u32>(share * 4294967296));
  const scale = f32x4.splat(<f32>(1 / (1 - share)));
  let bits = v128.load(dropoutState);
  for (let at = mask; at < mask + bytes; at += 16) {
    bits = v128.xor(bits, i32x4.shl(bits, 13));
    bits = v128.xor(bits, i32x4.shr_u(bits, 17));
    bits = v128.xor(bits, i32x4.shl(bits, 5));
    v128.store(at, v128.and(scale, i32x4.ge_u(bits, threshold)));
  }
  v128.store(dropoutState, bits);
}

export function applyMask(out: usize, values: usize, mask: usize, bytes: usize): void {
  for (let i: usize = 0; i < bytes; i += 16) v128.store(out + i, f32x4.mul(v128.load(values + i), v128.load(mask + i)));
}
