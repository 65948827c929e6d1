import { Problem } from '../core/problem';
import { quoted, quotedList } from '../core/words';
import { indicesWhere, sequence, takeCodes } from '../numeric/indices';
import { isGap, takeColumn, type CategoryColumn } from '../table/column';
import { rescale } from '../table/expression/scales';
import { frameOf } from '../table/formula/variables';
import { takeFrame, type Frame, type Training, type Variable } from '../table/frame';
import { dropUnusedLevels, withLevels } from '../table/levels';
import { rowCountOf, type Table } from '../table/table';
import type { Fold } from './folds';
import { completeRows, filledLike, unseenLevels, withGaps, type GapPolicy, type Obstacles } from './gaps';
import { targetIn, type Question } from './question';

export interface Samples {
  training: Training;
  test: Frame;
  testRowNumbers: Int32Array;
  obstacles: Obstacles;
}

function fittedTarget({ formula, actual }: Question, table: Table): Variable {
  const target = targetIn(table, formula.target, formula);
  if (target.type === 'category') return withLevels(target, (actual as CategoryColumn).levels);
  return target;
}

const withInputs = (frame: Frame, change: (input: Variable, index: number) => Variable): Frame => ({
  ...frame,
  inputs: frame.inputs.map(change),
});

/** A fold's prepared table as the rows that a learner fits and the rows that it predicts, coded alike. */
export function samplesOf(question: Question, table: Table, fold: Fold, policy: GapPolicy): Samples {
  const { formula } = question;
  const { rowNumbers } = table;
  const frame = frameOf(formula, table, question.leftOut);
  const target = fittedTarget(question, table);
  const rowsThat = (play: (rowNumber: number) => boolean, needsTarget = true) =>
    indicesWhere(rowCountOf(table), (row) => play(rowNumbers[row]) && !(needsTarget && isGap(target, row)));
  const [offered, testRows] = [
    rowsThat((number) => fold.isTraining(number)),
    rowsThat((number) => fold.isTest(number), !fold.predictsUnknown),
  ];

  const gapped = policy === 'take' ? [] : withGaps(frame);
  const rows = policy === 'skip' ? completeRows(gapped, offered) : offered;
  if (offered.length === 0)
    throw new Problem(`No training row has a value of ${quoted(formula.target)}. Hold out fewer rows.`);
  if (rows.length === 0) {
    throw new Problem(
      `Every training row has a gap in ${quotedList(gapped.map(({ name }) => name))}. Fill the gaps, or leave those inputs out.`,
    );
  }

  const known = withInputs(takeFrame(frame, rows), (input) =>
    input.type === 'category' ? dropUnusedLevels(input) : input,
  );
  const unseen: Obstacles['unseen'][] = [];
  let test = withInputs(takeFrame(frame, testRows), (input, i) => {
    if (input.type === 'number') return input;
    unseen.push(unseenLevels(input, known.inputs[i] as CategoryColumn));
    return withLevels(input, (known.inputs[i] as CategoryColumn).levels);
  });
  let testRowNumbers = takeCodes(rowNumbers, testRows);
  if (policy === 'fill') test = withInputs(test, (input, i) => filledLike(input, known.inputs[i]));
  if (policy === 'skip') {
    const complete = completeRows(withGaps(test), sequence(test.rowCount));
    [test, testRowNumbers] = [takeFrame(test, complete), takeCodes(testRowNumbers, complete)];
  }

  const taken = rows.length === frame.rowCount ? target : takeColumn(target, rows);
  const training: Training = {
    ...(policy === 'fill' ? withInputs(known, (input) => filledLike(input, input)) : known),
    target:
      taken.type === 'number' && formula.scale
        ? { ...taken, values: rescale(taken.values, formula.scale, formula.target) }
        : taken,
    rowNumbers: takeCodes(rowNumbers, rows),
  };
  const obstacles = {
    gapped: gapped.map(({ name }) => name),
    trainingRowsLost: offered.length - rows.length,
    testRowsLost: testRows.length - test.rowCount,
    unseen: unseen.flat(),
  };
  return { training, test, testRowNumbers, obstacles };
}
