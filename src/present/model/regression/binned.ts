import type { BinnedResiduals, LogisticView } from '../../../learners/regression/diagnostics/logistic';
import type { Mark, Panel } from '../../figure';
import type { Block } from '../../presentation';
import { inputFigures, levelsPanel, type InputPanel } from './by-input';
import { ZERO } from './influence';

const MEAN_RESIDUAL = 'Actual less fitted share';

function binnedPanel(bins: BinnedResiduals, title: string, about?: string): Panel {
  const x = bins.map(({ at }) => at);
  return {
    x: { title, about },
    y: { title: MEAN_RESIDUAL, format: 'percent' },
    marks: [
      {
        type: 'band',
        colour: 'muted',
        x,
        low: bins.map(({ margin }) => -margin),
        high: bins.map(({ margin }) => margin),
      },
      ZERO,
      { type: 'line', colour: 'accent', dotted: true, x, y: bins.map(({ residual }) => residual) },
    ],
  };
}

export const binnedBlocks = ({ byFitted }: LogisticView): Block[] => [
  {
    type: 'figure',
    title: 'Binned residuals',
    caption:
      'Each dot is a group of rows with similar probabilities. If the model is right, about 95% lie in the band.',
    panels: byFitted.map(({ name, bins }) => binnedPanel(bins, `Fitted probability of ${name}`)),
    across: Math.min(3, byFitted.length),
    ownAxes: true,
  },
];

export function binnedInputBlocks({ byInput, inputCount }: LogisticView): Block[] {
  const panels = byInput.map(({ name, bins, levels, levelCount }): InputPanel => {
    if (bins) return { name, panel: binnedPanel(bins, name, name) };
    const names = levels.map(({ level }) => level);
    const intervals: Mark = {
      type: 'intervals',
      colour: 'accent',
      names,
      estimates: levels.map(({ residual }) => residual),
      low: levels.map(({ residual, margin }) => residual - margin),
      high: levels.map(({ residual, margin }) => residual + margin),
    };
    return levelsPanel(name, names, levelCount, [intervals], 'percent');
  });
  return inputFigures(
    panels,
    inputCount,
    'Rows are grouped along each input. A curve that leaves the band asks for a logarithm, a power or bins.',
  );
}
