import { counted, percent, rounded } from '../../../core/words';
import type { CpRow, Pruning } from '../../../learners/single-trees/binary/fit';
import type { BinaryOptions } from '../../../learners/single-trees/binary/options';
import { figure, type Figure, type Mark } from '../../figure';
import type { Action, Block, TableBlock } from '../../presentation';
import { guide } from '../curves';

type Fit = Pruning & { leaves: number; classes?: readonly string[] };

const MOST_LEAVES_ON_A_PLAIN_AXIS = 40;

const leavesOf = ({ splits }: CpRow) => splits + 1;
const leavesText = (row: CpRow) => counted(leavesOf(row), 'leaf', 'leaves');

function validationMarks(rows: readonly CpRow[]): Mark[] {
  const x = rows.map(leavesOf);
  const plus = (errors: number) => rows.map((row) => row.crossValidatedError! + errors * row.standardError!);
  const y = plus(0);
  const limit = plus(1)[y.indexOf(Math.min(...y))];
  return [
    { type: 'band', x, low: plus(-1), high: plus(1), colour: 'accent' },
    { type: 'line', name: 'Cross-validated', x, y, colour: 'accent' },
    guide('Least + 1 SE', [x[0], x.at(-1)!], [limit, limit]),
  ];
}

const pruneAt = (options: BinaryOptions, folds: number, row: CpRow): Action => ({
  label: `Prune to ${leavesText(row)}`,
  options: { learner: { ...options, prune: 'none', maxLeaves: leavesOf(row), folds } },
});

function cpFigure({ cpTable, folds, leaves }: Fit, options: BinaryOptions): Figure {
  const x = cpTable.map(leavesOf);
  const actions = cpTable.map((row) => pruneAt(options, folds, row));
  return figure(
    'Error by size of tree',
    {
      x: { title: 'Leaves', scale: x.at(-1)! > MOST_LEAVES_ON_A_PLAIN_AXIS ? 'log' : 'linear' },
      y: { title: 'Error, relative to the root' },
      marks: [
        ...(folds > 0 ? validationMarks(cpTable) : []),
        { type: 'line', name: 'Training', x, y: cpTable.map((row) => row.relativeError), colour: 'muted' },
        { type: 'rule', axis: 'x', at: leaves, label: 'This tree' },
        {
          type: 'points',
          x,
          y: cpTable.map((row) => row.crossValidatedError ?? row.relativeError),
          colour: folds > 0 ? 'accent' : 'muted',
          labels: actions.map(({ label }, i) => `${label} (cp ${rounded(cpTable[i].cp, 3)})`),
          actions,
        },
      ],
    },
    { caption: `Click a point to prune there.${folds > 0 ? ' The band is one standard error either way.' : ''}` },
  );
}

function cpTableBlock({ cpTable, folds, leaves, rootError, classes }: Fit, options: BinaryOptions): TableBlock {
  const validated = [
    { title: 'Cross-validated', format: 'number', explain: `The same error on held-out rows, over ${folds} folds.` },
    { title: 'SE', format: 'number', hasSymbol: true, explain: 'The standard error of the cross-validated error.' },
  ] as const;
  const root = classes ? `gets ${percent(rootError)} of the rows wrong` : `has an MSE of ${rounded(rootError)}`;
  return {
    type: 'table',
    title: 'cp table',
    caption: `Errors are relative to the root alone, which ${root}. Click a number of leaves to prune there.`,
    columns: [
      { title: 'Leaves', format: 'count', explain: 'The size of the pruned tree: each leaf is one rule.' },
      { title: 'cp', format: 'number', explain: 'The least complexity at which pruning gives this tree.' },
      { title: 'Training error', format: 'number', explain: 'On the rows that grew the tree. It can only fall.' },
      ...(folds > 0 ? validated : []),
    ],
    rows: cpTable.map((row) => ({
      cells: [
        leavesOf(row),
        row.cp,
        row.relativeError,
        ...(folds > 0 ? [row.crossValidatedError, row.standardError] : []),
      ],
      action: pruneAt(options, folds, row),
      tone: leavesOf(row) === leaves ? 'strong' : undefined,
    })),
  };
}

export function pruningBlocks(fit: Fit, options: BinaryOptions): Block[] {
  return fit.cpTable.length > 1 ? [cpFigure(fit, options), cpTableBlock(fit, options)] : [];
}

/** The cross-validated cost of the tree that was kept, if that is one of the table’s. */
export function costWords({ cpTable, leaves, rootError, classes }: Fit): string[] {
  const row = cpTable.find((candidate) => leavesOf(candidate) === leaves);
  if (!row || row.crossValidatedError === null || !classes) return [];
  const [cost, error] = [row.crossValidatedError, row.standardError!].map((share) => percent(share * rootError));
  return [`Its cross-validated cost is ${cost}\u00a0±\u00a0${error}.`];
}
