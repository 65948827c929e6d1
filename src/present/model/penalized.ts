import { counted, rounded, whole } from '../../core/words';
import type { PathView, PenalizedSummary } from '../../learners/regression/penalized';
import { columnHeading, orBecause, stat } from '../explore/wording';
import { figure, type Mark } from '../figure';
import type { Block, StatsBlock, TableBlock } from '../presentation';
import type { FitPresenter } from './fit';
import { notStandardized, READING, referenceWords, TERM } from './regression/coefficients';
import { loggedIn, loggedReading } from './regression/readings';
import { byClass, equationsOf, tabsOf } from './regression/shared';

const MOST_NAMED = 8;
/** In a longer table the zeros come last, or they would hide the few terms that were kept. */
const MOST_IN_ORDER = 40;

const overview = ({ lambda, nonzero, effectiveDf, aicc }: PenalizedSummary): StatsBlock => ({
  type: 'stats',
  stats: [
    stat(
      columnHeading('Penalty (λ)', 'number', 'How hard the standardized coefficients are pulled towards zero.'),
      lambda,
    ),
    stat(columnHeading('Nonzero', 'count', 'How many coefficients are not zero, besides the intercept.'), nonzero),
    stat(
      columnHeading('Effective size', 'number', 'How many unpenalized coefficients would be as flexible.'),
      effectiveDf,
    ),
    stat(
      columnHeading(
        'Corrected AIC',
        'number',
        'Weighs fit against effective size, with a correction for few rows. Lower is better.',
      ),
      orBecause(aicc, 'The model is as large as its rows allow.'),
    ),
  ],
});

function shrunkTable(
  fit: PenalizedSummary,
  coefficients: NonNullable<PenalizedSummary['coefficients']>,
  left: string,
): TableBlock {
  const isLogged = !fit.modelledClasses && loggedIn(left) !== undefined;
  const terms = [...fit.coefficientNames.entries()];
  const isZero = (name: string) => Number(coefficients[name].estimate === 0);
  if (terms.length > MOST_IN_ORDER) terms.sort(([, a], [, b]) => isZero(a) - isZero(b));
  return {
    type: 'table',
    title: `Coefficients of ${left}`,
    caption: `${referenceWords(fit)}Shrunken coefficients are biased on purpose, so they have no tests or intervals.`,
    columns: [
      TERM,
      columnHeading('Estimate', 'number', 'The change for one more unit of this term, with the others held fixed.'),
      columnHeading(
        'Standardized',
        'number',
        'The estimate for one standard deviation of the term, to compare terms by.',
      ),
      ...(isLogged ? [READING] : []),
    ],
    rows: terms.map(([j, name]) => {
      const { estimate, standardized } = coefficients[name];
      const reading = isLogged ? [estimate ? loggedReading(fit.coefficientParts[j], estimate) : ''] : [];
      return {
        cells: [name, estimate, standardized ?? notStandardized(fit.coefficientParts[j]), ...reading],
        tone: estimate ? undefined : 'faint',
      };
    }),
  };
}

function pathBlocks({ lambdas, aicc, heldOut, lines, lineCount }: PathView, lambda: number): Block[] {
  if (lines.length === 0) return [];
  const x = { title: 'Penalty (λ)', scale: 'log' as const };
  const used: Mark = { type: 'rule', axis: 'x', at: lambda, label: 'Used' };
  const paths = lines.map(({ name, values }, at): Mark => ({
    type: 'line',
    x: lambdas,
    y: values,
    ...(at < MOST_NAMED ? { name, colour: at } : { colour: 'faint' }),
  }));
  const rest = lines.length < lineCount ? ` These are the ${lines.length} largest of ${whole(lineCount)}.` : '';
  return [
    figure(
      'Coefficient paths',
      {
        x,
        y: { title: 'Effect of one standard deviation' },
        marks: [...paths.slice(MOST_NAMED), ...paths.slice(0, MOST_NAMED), used],
      },
      { caption: `Each line is a coefficient, shrinking as the penalty grows to the right.${rest}`, height: 460 },
    ),
    figure(
      'Choice of penalty',
      {
        x,
        y: { title: heldOut ? 'Log loss over folds' : 'Corrected AIC' },
        marks: [{ type: 'line', colour: 'accent', x: lambdas.slice(0, heldOut?.length), y: heldOut ?? aicc }, used],
      },
      { caption: 'The lowest point is expected to predict best.' },
    ),
  ];
}

const CHOSEN_BY = {
  aicc: 'That penalty has the least corrected AIC on the training rows.',
  folds: 'The classes nearly separate, so it was chosen by log loss over folds of the training rows.',
};

export const presentPenalized: FitPresenter<PenalizedSummary, { kind: string }, PathView> = (
  fit,
  { target, options, view, written },
) => {
  const equations = equationsOf(fit, target);
  const slopes = equations.length * fit.coefficientParts.filter((parts) => parts.length > 0).length;
  const effect =
    options.kind !== 'ridge'
      ? `keeps ${whole(fit.nonzero)} of ${counted(slopes, 'coefficient')}`
      : `shrinks the ${counted(equations.length * fit.coefficientParts.length, 'coefficient')} to an effective ${rounded(fit.effectiveDf, 3)}`;
  const chosen = fit.lambdaChosenBy ? [CHOSEN_BY[fit.lambdaChosenBy]] : [];
  return {
    summary: [`A penalty of ${rounded(fit.lambda, 3)} ${effect}.`, ...chosen],
    blocks: [
      overview(fit),
      tabsOf(
        'The fit',
        [
          ['Path', view && pathBlocks(view, fit.lambda)],
          [
            'Coefficients',
            byClass(equations.map(({ name, left, coefficients }) => [name, [shrunkTable(fit, coefficients, left)]])),
          ],
        ],
        written,
      ),
    ],
  };
};
