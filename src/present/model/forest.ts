import { counted, listed } from '../../core/words';
import type { forest } from '../../learners/forest';
import type { SummaryOf } from '../../learners/learner';
import type { FitPresenter } from './fit';
import { byImportance, importanceFigure } from './importance';

const CAPTIONS = {
  impurity: 'How much each input’s splits improved the fit. Inputs with many distinct values are favoured.',
  permutation: 'How much the out-of-bag error rises when each input is shuffled.',
};

export const presentForest: FitPresenter<SummaryOf<typeof forest>, { importance: keyof typeof CAPTIONS }> = (
  fit,
  { options },
) => {
  const leading = byImportance(fit.importance)
    .filter(({ share }) => share > 0)
    .slice(0, 3);
  if (leading.length === 0)
    return { summary: [`None of the ${counted(fit.trees, 'tree')} found a useful split.`], blocks: [] };
  return {
    summary: [`A forest of ${counted(fit.trees, 'tree')} leans most on ${listed(leading.map(({ name }) => name))}.`],
    blocks: [importanceFigure(fit.importance, CAPTIONS[options.importance])],
  };
};
