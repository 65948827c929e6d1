import type { WatchOptions } from '../../analyses/watch/options';
import { counted, rounded, whole } from '../../core/words';
import { digitsFor } from '../explore/wording';
import { chartOf } from './charts';
import type { Scene } from './scene';
import { changesBetween, pointCountOf, dotsOf, type Director } from './shared';

const bestOfStarts = ({ start, starts }: WatchOptions) =>
  start === 'usual' && starts > 1 ? ` Of ${whole(starts)} starts, this is the one that ends best.` : '';

export const directKmeans: Director<'kmeans'> = ({ start, iterations, transferred }, view, options) => {
  const { length: k } = start;
  const place = view.startsAsGiven
    ? 'where you put them.'
    : options.start === 'usual'
      ? `on points picked at random, with distant ones favoured (k-means++).${bestOfStarts(options)}`
      : 'on points picked at random.';
  const opening = `${counted(k, 'centre starts', 'centres start')} ${place}`;
  const scenes: Scene[] = [{ text: `${opening} No point has a cluster yet.`, dots: dotsOf(view), centres: start }];
  const squares: (number | null)[] = [null];
  iterations.forEach(({ labels, centres, refilled, assigned, moved }, at) => {
    const earlier = iterations[at - 1] as (typeof iterations)[number] | undefined;
    const changed = earlier && changesBetween(earlier.labels, labels);
    const shared = { dots: dotsOf(view, labels), hasCells: true };
    const show = (value: number) => rounded(value, digitsFor(value, assigned - moved));
    const joining = !changed
      ? `Each point joins its nearest centre. The squared distances add up to ${show(assigned)}.`
      : changed.length === 0
        ? `No point is nearer to another centre, so k-means has settled, with a sum of squares of ${show(moved)}.`
        : `${counted(changed.length, 'point is', 'points are')} now nearer to another centre, and ${changed.length === 1 ? 'changes' : 'change'} cluster.`;
    const refilling = refilled ? ' A centre that won no point is given the one that fits worst.' : '';
    scenes.push({ ...shared, text: joining + refilling, centres: earlier?.centres ?? start, ringed: changed });
    squares.push(assigned);
    if (changed?.length === 0) return;
    const text = `Each centre moves to the mean of its points. The sum of squares goes from ${show(assigned)} to ${show(moved)}.`;
    scenes.push({ ...shared, text, centres });
    squares.push(moved);
  });
  if (transferred) {
    const { labels, centres } = transferred;
    const ringed = changesBetween(iterations.at(-1)!.labels, labels);
    const text = `Last, a point changes cluster wherever that pays once both centres have shifted (Hartigan’s transfers). That moves ${counted(ringed.length, 'point')}, and lowers the sum of squares to ${rounded(transferred.squares, digitsFor(transferred.squares, iterations.at(-1)!.moved - transferred.squares))}.`;
    scenes.push({ dots: dotsOf(view, labels), hasCells: true, text, centres, ringed });
    squares.push(transferred.squares);
  }
  const rounds = scenes.map((_, at) => at / 2);
  return {
    summary: [
      'k-means repeats two moves: each point joins its nearest centre, then each centre goes to the mean of its points.',
      `From this start it takes ${counted(iterations.length, 'round')} on ${whole(pointCountOf(view))} points.`,
    ],
    scenes,
    charts: [chartOf('squares', 'Round', rounds, squares)],
    caption:
      'Diamonds are the centres, and rings mark points that changed cluster. Drag a centre to start again from there.',
  };
};

const SURE = 0.9;

export const directMixture: Director<'mixture'> = ({ iterations, converged }, view, options) => {
  const { k, start } = options;
  const scenes = iterations.map(({ iteration, labels, certainty, ellipses, logLikelihood }, at): Scene => {
    const unsure = certainty.filter((share) => share < SURE).length;
    const doubt = unsure ? `That leaves ${counted(unsure, 'point')} in doubt.` : 'No point is in doubt.';
    const gain = at > 0 ? logLikelihood - iterations[at - 1].logLikelihood : 0;
    const likelihood = rounded(logLikelihood, Math.min(8, digitsFor(logLikelihood, gain)));
    const news =
      at === 0
        ? `For a first guess, an ellipse is fitted to ${start === 'random' ? `the points nearest to each of ${counted(k, 'random place')}` : 'each cluster of k-means'}. The log likelihood is ${likelihood}.`
        : at === iterations.length - 1 && converged
          ? `After ${counted(iteration, 'round')} the log likelihood has stopped rising, at ${likelihood}.`
          : `Round ${iteration}: the ellipses are refitted to their shares of the points, and the log likelihood rises to ${likelihood}.`;
    const strengths = certainty.map((share) => share * share * share);
    return { text: `${news} ${doubt}`, dots: dotsOf(view, labels, { strengths }), ellipses };
  });
  const opening = `${counted(pointCountOf(view), 'point')}, to be explained by ${counted(k, 'bell-shaped cloud')} that may overlap.${bestOfStarts(options)}`;
  return {
    summary: [
      'EM repeats two moves: each point is shared among the clusters by how likely each makes it, then each cluster is refitted to its shares.',
      `Here it ${converged ? 'takes' : 'has not settled after'} ${counted(iterations.at(-1)!.iteration, 'round')}.`,
    ],
    scenes: [{ text: opening, dots: dotsOf(view) }, ...scenes],
    charts: [
      chartOf(
        'likelihood',
        'Round',
        [0, ...iterations.map(({ iteration }) => iteration)],
        [null, ...iterations.map(({ logLikelihood }) => logLikelihood)],
      ),
    ],
    caption:
      'Ellipses lie one and two standard deviations from each mean. A point fades with doubt, and is in doubt if no cluster has 90% of it.',
  };
};
