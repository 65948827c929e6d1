import { counted, listed, named } from '../../core/words';
import type { boosting } from '../../learners/boosting';
import type { forest } from '../../learners/forest';
import type { SummaryOf } from '../../learners/learner';
import type { ErrorByTrees } from '../../learners/trees/curve';
import type { Block, Presentation } from '../presentation';
import { errorFigure } from './error-by-trees';
import type { FitPresenter } from './fit';
import { byImportance, importanceFigure } from './importance';
import { stoppingWords } from './progress';

const CAPTIONS = {
  impurity: 'How much each input’s splits improved the fit. Inputs with many distinct values are favoured.',
  permutation: 'How much the out-of-bag error rises when each input is shuffled.',
};

/** The least. It grows to stand level with the bars beside it. */
const CURVE_HEIGHT = 300;

interface Telling {
  /** "A forest", as in "A forest of 100 trees". */
  subject: string;
  importance: keyof typeof CAPTIONS;
  /** How to read the curves. */
  reading: string;
  target: string;
  view?: ErrorByTrees;
  /** Where early stopping cut the trees off. */
  kept?: number;
}

function presentEnsemble(
  { trees, importance }: { trees: number; importance: Record<string, number | null> },
  { subject, reading, target, view, kept, ...telling }: Telling,
): Presentation {
  const leading = byImportance(importance)
    .filter(({ length }) => length > 0)
    .slice(0, 3);
  if (leading.length === 0) return { summary: ['No tree found a useful split.'], blocks: [] };
  const bars = importanceFigure(importance, CAPTIONS[telling.importance]);
  const blocks: Block[] = [bars];
  if (view?.curves.some((curve) => curve.trees.length > 0)) {
    const units = view.error === 'rmse' || view.error === 'mae' ? ` Errors are in the units of ${target}.` : '';
    blocks.unshift({ ...errorFigure(view, reading + units, { kept }), height: Math.max(CURVE_HEIGHT, bars.height!) });
  }
  return {
    summary: [
      `${subject} of ${counted(trees, 'tree')} leans most on ${listed(leading.map(({ name }) => named(name)))}.`,
    ],
    blocks: [{ type: 'row', blocks }],
  };
}

type BagOptions = { kind: string; importance?: keyof typeof CAPTIONS };

export const presentBagged: FitPresenter<SummaryOf<typeof forest>, BagOptions, ErrorByTrees> = (
  fit,
  { options, ...about },
) =>
  presentEnsemble(fit, {
    ...about,
    subject: options.kind === 'bagging' ? 'A bag' : 'A forest',
    importance: options.importance ?? 'impurity',
    reading: 'Once the error is level, more trees change little.',
  });

export const presentBoosted: FitPresenter<SummaryOf<typeof boosting>, unknown, ErrorByTrees> = (fit, about) => {
  const { trees, earlyStopping } = fit;
  const hasHeldOut = about.view?.curves.some(({ rows }) => rows !== 'training');
  const { summary, blocks } = presentEnsemble(fit, {
    ...about,
    subject: 'A boosted model',
    importance: 'impurity',
    reading: hasHeldOut
      ? 'Where the error on unseen rows turns up, further trees fit noise.'
      : 'Training error flatters the model. Test on a holdout to see where further trees fit noise.',
    kept: earlyStopping && trees,
  });
  if (earlyStopping) summary.push(stoppingWords(earlyStopping, earlyStopping.grown - trees, 'trees'));
  return { summary, blocks };
};
