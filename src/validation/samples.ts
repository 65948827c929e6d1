import { Problem } from '../core/problem';
import { quoted, quotedList } from '../core/words';
import { indicesWhere, placesIn, sequence, takeCodes } from '../numeric/indices';
import { isGap, takeColumn, type CategoryColumn } from '../table/column';
import { rescale, SCALES } from '../table/expression/scales';
import type { Node } from '../table/expression/syntax';
import { filledLike } from '../table/fill';
import { frameOf, termsIn } from '../table/formula/variables';
import { takeFrame, type Frame, type Training, type Variable } from '../table/frame';
import { dropUnusedLevels, withLevels } from '../table/levels';
import { rowCountOf, type Table } from '../table/table';
import { ALL_ROWS, type Fold } from './plan';
import { rowsWithoutGaps, hasGaps, unseenLevels, type GapPolicy, type Obstacles } from './gaps';
import { lostRowsContrast } from './lost-rows';
import { targetIn, type Question } from './question';

export interface Samples {
  training: Training;
  test: Frame;
  testRowNumbers: Int32Array;
  /** The test rows' target on the fitted scale, for pictures. It has a gap where that scale has no value. */
  testTarget(): Variable;
  obstacles: Obstacles;
  /** What the formula's inputs are in this fold, whose dummies and words may be its own. */
  variables: Node[];
}

function fittedTarget({ formula, actual }: Question, table: Table): Variable {
  const target = targetIn(table, formula.target, formula);
  if (target.type === 'category') return withLevels(target, (actual as CategoryColumn).levels);
  return target;
}

function without(all: Int32Array, some: Int32Array): Int32Array {
  const places = placesIn(some, all);
  return all.filter((_, i) => places[i] < 0);
}

/** A fold's prepared table as the rows that a learner fits and the rows that it predicts, coded alike. */
export async function samplesOf(
  question: Question,
  table: Table,
  fold: Fold,
  policy: GapPolicy,
  pause: () => Promise<void>,
): Promise<Samples> {
  const { formula } = question;
  const { rowNumbers } = table;
  const frame = frameOf(formula, table, question.leftOut);
  await pause();
  const target = fittedTarget(question, table);
  await pause();
  const rowsThat = (play: (rowNumber: number) => boolean, needsTarget = true) =>
    indicesWhere(rowCountOf(table), (row) => play(rowNumbers[row]) && !(needsTarget && isGap(target, row)));
  const [offered, testRows] =
    fold === ALL_ROWS && !hasGaps(target)
      ? [sequence(rowCountOf(table)), new Int32Array()]
      : [rowsThat(fold.isTraining), rowsThat(fold.isTest, !fold.predictsUnknown)];

  const gapped: Variable[] = [];
  for (const input of policy === 'take' ? [] : frame.inputs) {
    await pause();
    if (hasGaps(input)) gapped.push(input);
  }
  const rows = policy === 'skip' ? rowsWithoutGaps(gapped, offered) : offered;
  if (offered.length === 0)
    throw new Problem(`No training row has a value of ${quoted(formula.target)}. Hold out fewer rows.`);
  if (rows.length === 0) {
    throw new Problem(
      `Every training row has a gap in ${quotedList(gapped.map(({ name }) => name))}. Fill the gaps, or leave those inputs out.`,
    );
  }

  const kept = (variable: Variable) => (rows.length === frame.rowCount ? variable : takeColumn(variable, rows));
  const trainingInputs: Variable[] = [];
  const testInputs: Variable[] = [];
  const unseen: Obstacles['unseen'][] = [];
  const testGapped: Variable[] = [];
  for (const input of frame.inputs) {
    await pause();
    let [known, asked] = [kept(input), takeColumn(input, testRows)];
    let isGapped = gapped.includes(input);
    if (known.type === 'category' && asked.type === 'category') {
      known = dropUnusedLevels(known);
      unseen.push(unseenLevels(asked, known));
      isGapped ||= unseen.at(-1)!.length > 0;
      asked = withLevels(asked, known.levels);
    }
    if (isGapped && policy === 'fill') [known, asked] = [filledLike(known, known), filledLike(asked, known)];
    if (isGapped && policy === 'skip') testGapped.push(asked);
    trainingInputs.push(known);
    testInputs.push(asked);
  }
  const complete = rowsWithoutGaps(testGapped, sequence(testRows.length));
  const test = takeFrame({ ...frame, rowCount: testRows.length, inputs: testInputs }, complete);
  const testedRows = takeCodes(testRows, complete);
  const testRowNumbers = takeCodes(rowNumbers, testedRows);
  function testTarget() {
    const tested = takeColumn(target, testedRows);
    if (tested.type === 'category' || !formula.scale) return tested;
    const { allows, apply } = SCALES[formula.scale];
    return { ...tested, values: tested.values.map((value) => (allows(value) ? apply(value) : NaN)) };
  }

  const taken = kept(target);
  const training: Training = {
    ...frame,
    rowCount: rows.length,
    inputs: trainingInputs,
    target:
      taken.type === 'number' && formula.scale
        ? { ...taken, values: rescale(taken.values, formula.scale, formula.target) }
        : taken,
    rowNumbers: takeCodes(rowNumbers, rows),
    ...(table.sortRanks && { sortRanks: takeCodes(table.sortRanks, rows) }),
  };
  const obstacles = {
    gapped: gapped.map(({ name }) => name),
    trainingRowsLost: offered.length - rows.length,
    contrast: rows.length < offered.length ? lostRowsContrast(target, without(offered, rows), rows) : undefined,
    testRowsLost: testRows.length - test.rowCount,
    unseen: unseen.flat(),
  };
  const { variables } = termsIn(formula, table, question.leftOut);
  return { training, test, testRowNumbers, testTarget, obstacles, variables };
}
