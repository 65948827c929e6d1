import { counted, quotedList, rounded } from '../../core/words';
import { chartOf } from './charts';
import type { Scene } from './scene';
import { classDots, pointCountOf, dotsOf, type Director } from './shared';

/** An exact map leaves only rounding error. */
const tidy = (stress: number) => (stress < 1e-6 ? 0 : stress);

export const directMap: Director<'mds'> = ({ iterations, stress, converged }, view, { start, method }) => {
  const dots = view.classes ? classDots(view) : dotsOf(view, new Int8Array(pointCountOf(view)));
  const show = (value: number) => rounded(tidy(value), 4);
  const scenes = iterations.map(({ iteration, stress: own, axes: [x, y] }): Scene => ({
    text:
      iteration === 0
        ? `The points start ${start === 'random' ? 'at random places' : 'on the classical map'}, with a stress of ${show(own)}.`
        : `Iteration ${iteration}: pairs that are too near push apart, and those too far pull together. The stress is ${show(own)}.`,
    dots: { ...dots, x, y },
  }));
  const last = iterations.at(-1)!.iteration;
  const ending = `The stress ${converged ? 'has stopped falling' : 'is still falling'}, at ${show(stress)}. The map is turned to lie as the classical one does, which changes no distance.`;
  const source = view.measured ? ` in ${quotedList(view.measured, 4)}` : '';
  return {
    summary: [
      `Scaling knows only ${method === 'metric' ? '' : 'the order of '}the distances between ${counted(pointCountOf(view), 'point')}${source}, and moves them until a flat map fits.`,
      `Here it takes ${counted(last, 'iteration')}.`,
    ],
    scenes: [...scenes, { text: ending, dots }],
    charts: [
      chartOf(
        'stress',
        'Iteration',
        [...iterations.map(({ iteration }) => iteration), last],
        [...iterations.map((frame) => frame.stress), stress].map(tidy),
      ),
    ],
    caption:
      'Stress is the misfit between distances on the map and the given ones: 0 is perfect, and under 0.1 is fair.',
  };
};
