import { counted, whole } from '../../core/words';
import { chartOf } from './charts';
import type { Scene } from './scene';
import { classDots, pointCountOf, wrongText, type Director } from './shared';
import { levelLinesOf } from './surface';

const SUPPORT_AREA = 1.8;

export const directSvm: Director<'svm'> = ({ frames }, view) => {
  const count = pointCountOf(view);
  const { colours, levels } = view.classes!;
  const steps = [0, ...frames.map(({ step }) => step)];
  const last = frames.at(-1)!;
  const hasTwo = levels.length === 2;
  const scenes = frames.map(({ step, moved, support, mistakes, surface, decisions }): Scene => {
    const sizes = new Float32Array(count).fill(1 / SUPPORT_AREA);
    for (const point of support) sizes[point] = SUPPORT_AREA;
    const news = `Step ${whole(step)} reweighs the ringed ${hasTwo ? 'pair' : 'points, a pair for each two classes'}.`;
    const end = step === last.step ? ' No pair can improve the margin any more.' : '';
    return {
      text: `${news} With ${counted(support.length, 'support vector')}, the machine gets ${wrongText(mistakes.length, count)}.${end}`,
      dots: classDots(view, { sizes }),
      ringed: moved,
      surface: surface.map((shares, code) => ({ shares, colour: colours[code] })),
      margins: decisions && levelLinesOf(decisions, view, [-1, 1]),
    };
  });
  return {
    summary: [
      'A support vector machine weighs its points two at a time, always those that most spoil the margin, until none does.',
      `After ${counted(last.step, 'step')} it rests on ${counted(last.support.length, 'support vector')}, and gets ${wrongText(last.mistakes.length, count)}.`,
    ],
    scenes: [{ text: `All ${counted(count, 'point')} start with no weight.`, dots: classDots(view) }, ...scenes],
    charts: [
      chartOf('violation', 'Step', steps, [null, ...frames.map(({ violation }) => violation)]),
      chartOf('wrong', 'Step', steps, [null, ...frames.map(({ mistakes }) => mistakes.length / count)]),
    ],
    caption: `Large points are the support vectors. The solid line is where the likeliest class changes${hasTwo ? ', and the dashed ones are the edges of the margin' : ''}.`,
  };
};
