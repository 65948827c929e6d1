import { plusProduct } from './vector';

// The steps of `learners/shapley/tree-paths.ts`, for a block of rows, two at a time. A node's state holds, for each pair
// of rows, the share of each that follows the path's tests of the node's player, and then three pairs for each point of
// the quadrature: the product of the path's factors, the reciprocal of that player's factor, and the sum over the leaves
// below. `earlier` is the state of the nearest node above with the same player, or the root's. `cover` is the share of
// the training rows that follows that player's tests. `rowBytes` and `pointBytes` are lengths of vectors of doubles.

export function enterNode(
  own: usize, parent: usize, earlier: usize, follows: usize, rowBytes: usize, points: usize, pointBytes: usize,
  cover: f64,
): void {
  const covers = f64x2.splat(cover);
  for (let row: usize = 0, at: usize = 0; row < rowBytes; row += 16) {
    const followed = f64x2.mul(v128.load(earlier + at), v128.load(follows + row));
    const gain = f64x2.sub(followed, covers);
    v128.store(own + at, followed);
    at += 16;
    for (let point: usize = 0; point < pointBytes; point += 8, at += 48) {
      const factor = plusProduct(covers, gain, v128.load64_splat(points + point));
      v128.store(own + at, f64x2.mul(f64x2.mul(v128.load(parent + at), v128.load(earlier + at, 16)), factor));
      v128.store(own + at, f64x2.div(f64x2.splat(1), factor), 16);
      v128.store(own + at, f64x2.splat(0), 32);
    }
  }
}

/** Adds a node's part to its player's `values`, less the part that the earlier node will add for the same leaves. */
export function leaveNode(
  own: usize, parent: usize, earlier: usize, values: usize, rowBytes: usize, pointBytes: usize,
  cover: f64, earlierCover: f64,
): void {
  for (let row: usize = 0, at: usize = 0; row < rowBytes; row += 16) {
    const gain = f64x2.sub(v128.load(own + at), f64x2.splat(cover));
    const earlierLoss = f64x2.sub(f64x2.splat(earlierCover), v128.load(earlier + at));
    let added = f64x2.splat(0);
    let taken = added;
    at += 16;
    for (let point: usize = 0; point < pointBytes; point += 8, at += 48) {
      const below = v128.load(own + at, 32);
      added = plusProduct(added, below, v128.load(own + at, 16));
      taken = plusProduct(taken, below, v128.load(earlier + at, 16));
      v128.store(parent + at, f64x2.add(v128.load(parent + at, 32), below), 32);
    }
    v128.store(values + row, plusProduct(plusProduct(v128.load(values + row), gain, added), earlierLoss, taken));
  }
}

/** Enters and leaves a leaf at once, which needs neither a state nor a division. */
export function visitLeaf(
  parent: usize, earlier: usize, follows: usize, values: usize, rowBytes: usize, points: usize, pointBytes: usize,
  cover: f64, earlierCover: f64, leaf: f64,
): void {
  const covers = f64x2.splat(cover);
  const leaves = f64x2.splat(leaf);
  for (let row: usize = 0, at: usize = 0; row < rowBytes; row += 16) {
    const followedEarlier = v128.load(earlier + at);
    const gain = f64x2.sub(f64x2.mul(followedEarlier, v128.load(follows + row)), covers);
    const earlierLoss = f64x2.sub(f64x2.splat(earlierCover), followedEarlier);
    let added = f64x2.splat(0);
    let taken = added;
    at += 16;
    for (let point: usize = 0; point < pointBytes; point += 8, at += 48) {
      const reciprocal = v128.load(earlier + at, 16);
      const others = f64x2.mul(f64x2.mul(v128.load(parent + at), reciprocal), leaves);
      const below = f64x2.mul(others, plusProduct(covers, gain, v128.load64_splat(points + point)));
      added = f64x2.add(added, others);
      taken = plusProduct(taken, below, reciprocal);
      v128.store(parent + at, f64x2.add(v128.load(parent + at, 32), below), 32);
    }
    v128.store(values + row, plusProduct(plusProduct(v128.load(values + row), gain, added), earlierLoss, taken));
  }
}
