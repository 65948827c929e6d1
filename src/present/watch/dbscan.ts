import { NOISE } from '../../clusters/partition';
import { counted, rounded, whole } from '../../core/words';
import { UnionFind } from '../../numeric/union-find';
import { chartOf } from './charts';
import { GREY, type Scene, type Segment } from './scene';
import { pointCountOf, dotsOf, placeOf, type Director } from './shared';

export const directDbscan: Director<'dbscan'> = ({ labels, k, isCore, eps, radius, joins }, view, { minPoints }) => {
  const count = pointCountOf(view);
  const all = [...labels.keys()];
  const cores = all.filter((point) => isCore[point]);
  const border = all.filter((point) => !isCore[point] && labels[point] !== NOISE);
  const noise = all.filter((point) => labels[point] === NOISE);
  const hollow = isCore.map((flag) => 1 - flag);

  /** Each core point in turn, with those that it drew in. */
  const reaches: [number, number[]][] = [];
  for (const [from, to] of joins) {
    if (reaches.at(-1)?.[0] !== from) reaches.push([from, []]);
    reaches.at(-1)![1].push(to);
  }

  const sets = new UnionFind(count);
  const colours = new Int32Array(count).fill(GREY);
  const lines: Segment[] = [];
  const groupCounts = [cores.length];
  const growth = reaches.map(([from, reached]): Scene => {
    const fresh = reached.map((to): Segment => [placeOf(view, from), placeOf(view, to)]);
    const lone = reached.filter((to) => colours[to] === GREY).length;
    const found = [
      lone && counted(lone, 'more core point'),
      lone < reached.length && counted(reached.length - lone, 'other group'),
    ];
    for (const to of reached) sets.union(from, to);
    for (const point of [from, ...reached]) colours[point] = labels[point];
    const group = cores.filter((point) => sets.find(point) === sets.find(from));
    groupCounts.push(groupCounts.at(-1)! - reached.length);
    lines.push(...fresh);
    return {
      text: `A core point reaches ${found.filter(Boolean).join(' and ')} within its radius. Together they are a group of ${whole(group.length)}.`,
      dots: dotsOf(view, colours.slice(), { hollow }),
      discs: { points: [from], radius, isOutlined: true },
      lines: [...lines],
      fresh,
    };
  });

  const dots = dotsOf(view, labels, { hollow });
  const reach = { points: cores, radius };
  const ending = cores.length
    ? `${counted(k, 'cluster')} in all. ${noise.length ? `${counted(noise.length, 'point is', 'points are')} out of every core point’s reach, and left as noise` : 'No point is left as noise'}.`
    : 'With no core point there is no cluster, and all is noise. Try a larger radius.';
  const scenes: Scene[] = [
    {
      text: `Each of the ${counted(count, 'point')} counts its neighbours within a radius of ${rounded(eps)}, as this one does.`,
      dots: dotsOf(view),
      discs: { points: [reaches.at(0)?.[0] ?? 0], radius, isOutlined: true },
    },
    {
      text: `${counted(cores.length, 'point has', 'points have')} at least ${whole(minPoints)} within the radius, counting the point itself. These are the core points.`,
      dots: dotsOf(view, undefined, { hollow }),
    },
    ...growth,
    {
      text: `No two groups are in reach of each other. ${counted(border.length, 'border point')}, in reach of a core point, ${border.length === 1 ? 'joins' : 'join'} the nearest.`,
      dots,
      discs: reach,
      ringed: border,
    },
    { text: ending, dots, discs: reach, ringed: noise },
  ];
  const steps = scenes.map((_, at) => at);
  return {
    summary: [
      'DBSCAN links points that have many neighbours, so a cluster grows along dense ground into any shape.',
      `Here it finds ${counted(k, 'cluster')}, and ${counted(noise.length, 'point')} of noise.`,
    ],
    scenes,
    charts: [chartOf('groups', 'Step', steps, [null, ...groupCounts, k, k])],
    caption:
      'Solid dots are core points, and hollow ones have too few neighbours. A group takes the colour of the cluster that it ends in.',
  };
};
