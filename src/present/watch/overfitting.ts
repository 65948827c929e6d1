import { counted, percent, rounded } from '../../core/words';
import { indexOfMax } from '../../numeric/summary';
import type { Colour } from '../figure';
import { MEASURES, type Measure } from './charts';
import type { Chart } from './scene';
import { classDots, dotsOf, regionsIn, type Director } from './shared';

interface Errors {
  training: number;
  test: number;
}

/** The words and the chart for errors along a growing size, such as "degree". */
function compare(fits: Errors[], size: string, sizes: number[], measure: Measure) {
  const { format } = MEASURES[measure];
  const spell = (error: number) => (format === 'percent' ? percent(error) : rounded(error, 3));
  // A curve's points have the colours of their lines. A tree's keep those of their classes.
  const colours: Colour[] = format === 'percent' ? ['accent', 'contrast'] : [0, 1];
  const best = indexOfMax(fits.map(({ test }) => -test));
  const verdictOn = (at: number) => {
    if (at === best) return `No ${size} does better on the test points.`;
    if (at < best) return `A greater ${size} will do better.`;
    return fits[at].test > fits[best].test && fits[at].training < fits[best].training
      ? `It fits the training points better than ${size} ${sizes[best]} but the test points worse: it has learned noise.`
      : `That gains nothing on ${size} ${sizes[best]}.`;
  };
  const chart: Chart = {
    ...MEASURES[measure],
    across: size[0].toUpperCase() + size.slice(1),
    at: sizes,
    series: [
      { name: 'Training', colour: colours[0], values: fits.map(({ training }) => training) },
      { name: 'Test', colour: colours[1], values: fits.map(({ test }) => test) },
    ],
    most: 1.6 * Math.max(fits[0].training, fits[0].test),
  };
  return {
    chart,
    ending: `The test error is least, ${spell(fits[best].test)}, at ${size} ${sizes[best]}.`,
    textAt: (at: number) =>
      `the error is ${spell(fits[at].training)} on the training points and ${spell(fits[at].test)} on the test points. ${verdictOn(at)}`,
  };
}

const HELD_OUT = 'Hollow points are held out: no fit sees them, and they give the test error.';

export const directDegrees: Director<'polynomial'> = ({ isTest, across, fits }, view) => {
  const degrees = fits.map(({ degree }) => degree);
  const { chart, ending, textAt } = compare(fits, 'degree', degrees, 'bothMissed');
  const dots = dotsOf(view, isTest.map(Number), { hollow: isTest });
  return {
    summary: ['Each higher power lets the curve bend once more, so it fits the training points ever better.', ending],
    scenes: fits.map(({ degree, curve }, at) => ({
      text: `At degree ${degree}${[', a flat line,', ', a straight line,'][degree] ?? ''} ${textAt(at)}`,
      dots,
      curve: { x: across, y: curve },
    })),
    charts: [chart],
    caption: HELD_OUT,
  };
};

export const directDepths: Director<'depth'> = ({ isTest, fits }, view) => {
  const depths = fits.map(({ depth }) => depth);
  const { chart, ending, textAt } = compare(fits, 'depth', depths, 'bothWrong');
  const dots = classDots(view, { hollow: isTest });
  return {
    summary: ['Each further level lets a tree cut finer, until it can fence in single training points.', ending],
    scenes: fits.map(({ depth, leaves }, at) => ({
      text: `At depth ${depth}, with ${counted(leaves.length, 'leaf', 'leaves')}, ${textAt(at)}`,
      dots,
      ...regionsIn(view, leaves),
    })),
    charts: [chart],
    caption: HELD_OUT,
  };
};
