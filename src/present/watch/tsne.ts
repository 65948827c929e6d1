import { counted, quotedList, rounded } from '../../core/words';
import { EARLY_ITERATIONS } from '../../maps/embedding/tsne';
import { chartOf } from './charts';
import type { Scene } from './scene';
import { classDots, dotsOf, pointCountOf, type Director } from './shared';

function happeningAt(iteration: number): string {
  if (iteration < EARLY_ITERATIONS)
    return 'neighbours pull twelve times as hard as they should, so that groups form first';
  if (iteration === EARLY_ITERATIONS) return 'the pull is eased to its true strength';
  return 'all points push apart while neighbours hold together, and each group opens out';
}

export const directTsne: Director<'tsne'> = ({ iterations, trustworthiness }, view, { start }) => {
  const dots = view.classes ? classDots(view) : dotsOf(view, new Int8Array(pointCountOf(view)));
  const { iteration: last, divergence: least } = iterations.at(-1)!;
  const scenes = iterations.slice(0, -1).map(({ iteration, divergence, axes: [x, y] }): Scene => ({
    text:
      iteration === 0
        ? `The points start ${start === 'random' ? 'at random places' : 'on their first two principal components'}, all close together.`
        : `Iteration ${iteration}: ${happeningAt(iteration)}. The divergence is ${rounded(divergence, 3)}.`,
    dots: { ...dots, x, y },
  }));
  const ending = `After ${counted(last, 'iteration')} the divergence is ${rounded(least, 3)}, and the trustworthiness ${rounded(trustworthiness, 3, 3)}. Neighbours are kept, but not the sizes of groups or the gaps between them.`;
  const source = view.measured ? ` in ${quotedList(view.measured, 4)}` : '';
  return {
    summary: [
      `t-SNE knows only which of ${counted(pointCountOf(view), 'point')} are neighbours${source}, and moves them until they are neighbours on a plane.`,
    ],
    scenes: [...scenes, { text: ending, dots }],
    charts: [
      chartOf(
        'divergence',
        'Iteration',
        iterations.map(({ iteration }) => iteration),
        iterations.map(({ divergence }) => divergence),
      ),
    ],
    caption: 'The map grows as it settles, so each step is magnified to fill the picture.',
  };
};
