import { polygonHull } from 'd3-polygon';
import type { Position } from '../../analyses/watch/stage';
import { counted, listed, rounded, whole } from '../../core/words';
import { sizesOf } from '../../numeric/groups';
import { GREY, type Bracket, type Scene } from './scene';
import { pointCountOf, dotsOf, placeOf, type Director, type View } from './shared';

const groupText = (size: number) => (size === 1 ? 'a lone point' : `a group of ${whole(size)}`);

function hullOf(view: View, points: ArrayLike<number>, colour: number) {
  const places = Array.from(points, (point) => placeOf(view, point));
  return { corners: polygonHull(places) ?? places, colour };
}

export const directHierarchical: Director<'hierarchical'> = ({ tree, labels }, view, { k }) => {
  const { order, starts, middles, ends, heights } = tree;
  const count = pointCountOf(view);
  const merges = [...heights.keys()];
  // Undoing the merges from the top, the larger side keeps its colour, so that the last few groups all differ.
  const leafPaints = new Int32Array(count);
  const colourOf: number[] = [];
  const atCut = new Int32Array(count);
  merges.toReversed().forEach((merge, undone) => {
    const [start, middle, end] = [starts[merge], middles[merge], ends[merge]];
    colourOf[merge] = leafPaints[start];
    if (undone === k - 1) order.forEach((point, leaf) => (atCut[point] = leafPaints[leaf]));
    if (middle - start < end - middle) leafPaints.fill(undone + 1, start, middle);
    else leafPaints.fill(undone + 1, middle, end);
  });

  const colours = new Int32Array(count).fill(GREY);
  /** The groups so far, by their first leaves. */
  const groups = new Map<number, { top: Position; hull: ReturnType<typeof hullOf> }>();
  const topOf = (leaf: number) => groups.get(leaf)?.top ?? ([leaf, 0] as Position);
  const brackets: Bracket[] = [];
  const scenes = merges.map((merge): Scene => {
    const [start, middle, end, height] = [starts[merge], middles[merge], ends[merge], heights[merge]];
    const [left, right, members] = [topOf(start), topOf(middle), order.subarray(start, end)];
    brackets.push({ left, right, height, points: [order[start], order[middle]] });
    for (const point of members) colours[point] = colourOf[merge];
    groups.delete(middle);
    groups.set(start, { top: [(left[0] + right[0]) / 2, height], hull: hullOf(view, members, colourOf[merge]) });
    const sizes = [middle - start, end - middle].sort((a, b) => a - b);
    const pair = end - start === 2 ? 'two lone points' : sizes.map(groupText).join(' and ');
    return {
      text: `The nearest two, ${pair}, merge at a height of ${rounded(height, 3)}. That leaves ${counted(count - 1 - merge, 'group')}.`,
      dots: dotsOf(view, colours.slice()),
      hulls: [...groups.values()].map(({ hull }) => hull),
      ringed: members,
    };
  });

  const apart = scenes[count - 1 - k] as Scene | undefined;
  const sizes = listed(Array.from(sizesOf(labels, k), whole), k);
  const cut = k > 1 ? ((heights[count - 1 - k] ?? 0) + heights[count - k]) / 2 : undefined;
  return {
    summary: [
      'Every point starts as a group of its own. The two nearest groups merge, again and again, and the dendrogram records how far apart they were.',
    ],
    scenes: [
      { text: `Each of the ${counted(count, 'point')} is a group of its own.`, dots: dotsOf(view) },
      ...scenes,
      {
        text: `Undoing ${k === 2 ? 'the last merge' : k === 1 ? 'no merge' : `the last ${k - 1} merges`} cuts the tree into ${counted(k, 'cluster')}, of ${sizes} points.`,
        dots: dotsOf(view, atCut),
        hulls: apart?.hulls,
      },
    ],
    merges: { order: [...order], brackets, cut },
    caption: 'Rings mark the group just made. A long upright in the dendrogram is a gap between real clusters.',
  };
};
