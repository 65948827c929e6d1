import type { WatchedNode } from '../../analyses/watch/trees';
import { counted, percent, quoted, rounded, whole } from '../../core/words';
import { sumOf } from '../../numeric/vectors';
import { demandText } from '../model/tree/conditions';
import { chartOf } from './charts';
import type { SceneFork, Scene } from './scene';
import { classDots, pointCountOf, patchesOf, regionsIn, segmentAt, wrongText, type Director } from './shared';

const below = (high: number, closed = false) => demandText({ column: '', high, closed });

export const directTree: Director<'tree'> = ({ nodes }, view) => {
  const { levels, colours } = view.classes!;
  const [count, dots] = [pointCountOf(view), classDots(view)];
  const nodeOf = (id: number) => nodes.find((node) => node.id === id)!;
  // Children are numbered as they are made.
  const splits = nodes.filter(({ split }) => split).sort((a, b) => a.split!.children[0] - b.split!.children[0]);
  const cuts = splits.map(({ split, x, y }) => segmentAt(split!.axis, split!.threshold, split!.axis === 'x' ? y : x));
  const sideText = ({ counts, code, share }: WatchedNode) =>
    `${whole(sumOf(counts))} (${share === 1 ? 'all' : percent(share, 0)} ${quoted(levels[code])})`;

  const errors: number[] = [];
  let leaves = [nodes[0]];
  const scenes = [undefined, ...splits].map((node, made): Scene => {
    const children = node?.split!.children.map(nodeOf) ?? [];
    leaves = [...leaves.filter((leaf) => leaf !== node), ...children];
    const wrong = count - sumOf(leaves.map(({ counts, code }) => counts[code]));
    errors.push(wrong / count);
    const news = node
      ? `Asking whether ${view[node.split!.axis].name} ${below(node.split!.threshold)} parts ${counted(sumOf(node.counts), 'point')} into ${children.map(sideText).join(' and ')}. The tree now gets`
      : `Before any split, every point is called ${quoted(levels[nodes[0].code])}, the commonest class. That gets`;
    return {
      text: `${news} ${wrongText(wrong, count)}.`,
      dots,
      patches: patchesOf(view, leaves),
      lines: cuts.slice(0, made),
      fresh: node && [cuts[made - 1]],
    };
  });

  function forkOf(node: WatchedNode, from: number): SceneFork {
    const { split, code, counts } = node;
    const made = splits.indexOf(node) + 1;
    const asked = split && {
      from: made,
      column: view[split.axis].name,
      test: `< ${rounded(split.threshold, 3)}`,
      children: split.children.map((id) => forkOf(nodeOf(id), made)),
    };
    return { from, colour: colours[code], count: sumOf(counts), split: asked };
  }
  return {
    summary: [
      'A tree finds the one cut that best parts the classes, and then does the same on each side.',
      `With ${counted(leaves.length, 'leaf', 'leaves')} it gets ${wrongText(Math.round(errors.at(-1)! * count), count)}.`,
    ],
    scenes,
    root: forkOf(nodes[0], 0),
    charts: [chartOf('wrong', 'Splits', [...errors.keys()], errors)],
    caption:
      'Each region takes the colour of its commonest class, and is paler the more mixed it is. Yes goes left in the tree.',
  };
};

export const directBoosting: Director<'adaboost'> = ({ rounds, ending }, view) => {
  const count = pointCountOf(view);
  const stop = ending === 'weak' ? ' No further stump beats a guess, so boosting stops.' : '';
  const scenes = rounds.map(({ cut, say, weights, stump, vote }, at): Scene => {
    const before = rounds[at - 1]?.weights as Float64Array | undefined;
    const missed = sumOf(Array.from(stump.mistakes, (point) => before?.[point] ?? 1)) / count;
    const fresh = cut && [segmentAt(cut.axis, cut.threshold, view.ranges[cut.axis === 'x' ? 1 : 0])];
    const question = cut ? `cuts at ${view[cut.axis].name} ${below(cut.threshold, true)}` : 'makes no cut';
    const verdict = missed
      ? `, misses ${percent(missed, 0)} of the weight, and so gets a say of ${rounded(say, 2)}. The points that it missed grow.`
      : ' and misses no point.';
    return {
      text: `Stump ${at + 1} ${question}${verdict} The vote gets ${wrongText(vote.mistakes.length, count)}.${at === rounds.length - 1 ? stop : ''}`,
      dots: classDots(view, { sizes: weights }),
      ...regionsIn(view, vote.regions),
      fresh,
      inset: {
        title: `Stump ${at + 1} alone`,
        scene: {
          text: '',
          dots: classDots(view, { sizes: before }),
          patches: patchesOf(view, stump.regions).map((patch) => ({ ...patch, strength: 0.7 })),
          ringed: stump.mistakes,
          fresh,
        },
      },
    };
  });
  const first = {
    text: `All ${counted(count, 'point')} start with the same weight.${rounds.length ? '' : stop}`,
    dots: classDots(view),
  };
  const errors = rounds.map(({ vote }) => vote.mistakes.length / count);
  return {
    summary: [
      'AdaBoost fits one stump after another, each attending most to the points that those before it got wrong, and lets them vote.',
      ...rounds
        .slice(-1)
        .map(
          ({ vote }) =>
            `The vote of ${counted(rounds.length, 'stump')} gets ${wrongText(vote.mistakes.length, count)}.`,
        ),
    ],
    scenes: [{ ...first, inset: { title: 'No stump yet', scene: first } }, ...scenes],
    charts: [chartOf('vote', 'Stumps', [0, ...errors.map((_, at) => at + 1)], [null, ...errors])],
    caption:
      'A point’s area is its weight, and the regions are the vote so far. Rings mark what the newest stump missed.',
  };
};

export const directNetwork: Director<'network'> = ({ frames }, view) => {
  const [count, dots] = [pointCountOf(view), classDots(view)];
  const epochs = frames.map(({ epoch }) => epoch);
  const last = frames.at(-1)!;
  return {
    summary: [
      'A network nudges its weights after each batch of points, which bends its boundary towards the classes.',
      `After ${counted(last.epoch, 'epoch')} it gets ${wrongText(last.mistakes.length, count)}.`,
    ],
    scenes: frames.map(({ epoch, loss, mistakes, surface }) => ({
      text: `${epoch ? `After ${counted(epoch, 'pass', 'passes')} over the points` : 'With random starting weights'}, the log loss is ${rounded(loss, 3)} and the network gets ${wrongText(mistakes.length, count)}.`,
      dots,
      surface: surface.map((shares, code) => ({ shares, colour: view.classes!.colours[code] })),
    })),
    charts: [
      chartOf(
        'logLoss',
        'Epoch',
        epochs,
        frames.map(({ loss }) => loss),
      ),
      chartOf(
        'wrong',
        'Epoch',
        epochs,
        frames.map(({ mistakes }) => mistakes.length / count),
      ),
    ],
    caption: 'The line is where the likeliest class changes. The deeper the tint, the surer the network is.',
  };
};
