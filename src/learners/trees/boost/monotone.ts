import { GAP_BIN } from '../edges';
import { LEFT, RIGHT, ROOT_LINK, unpackTest, type PackedTree } from '../tree';

/**
 * Clips a tree's leaves so that it never moves against an input's direction, 1 or -1. Below a split on such an input,
 * each side stays on its own side of the point halfway between their means. `leafWeights` weigh those means.
 */
export function makeMonotone({ nodes, leaves }: PackedTree, leafWeights: Float64Array, directions: readonly number[]) {
  function totalsAt(link: number): [weight: number, sum: number] {
    if (link < 0) return [leafWeights[~link], leafWeights[~link] * leaves[~link]];
    const [left, right] = [totalsAt(nodes[link + LEFT]), totalsAt(nodes[link + RIGHT])];
    return [left[0] + right[0], left[1] + right[1]];
  }
  function clip(link: number, low: number, high: number): void {
    const clipped = (value: number) => Math.max(low, Math.min(high, value));
    if (link < 0) {
      leaves[~link] = clipped(leaves[~link]);
      return;
    }
    const sides = [nodes[link + LEFT], nodes[link + RIGHT]];
    const { input, cut } = unpackTest(nodes[link]);
    // A split of the gaps from all values orders no two values.
    const direction = nodes[link] < 0 || cut === GAP_BIN - 1 ? 0 : directions[input];
    if (direction === 0) return sides.forEach((side) => clip(side, low, high));
    const [left, right] = sides.map(totalsAt).map(([weight, sum]) => clipped(sum / weight));
    const [lower, upper] = direction > 0 ? sides : sides.toReversed();
    clip(lower, low, (left + right) / 2);
    clip(upper, (left + right) / 2, high);
  }
  clip(nodes[ROOT_LINK], -Infinity, Infinity);
}
