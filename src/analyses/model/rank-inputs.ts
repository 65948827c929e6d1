import * as z from 'zod';
import { checkLimit, LIMITS } from '../../core/limits';
import { choiceOption, countOption } from '../../core/options';
import { Problem } from '../../core/problem';
import { keyed } from '../../core/records';
import { quoted } from '../../core/words';
import { defineTask, runAll, unmetered } from '../../core/work';
import { sizesOf } from '../../numeric/groups';
import { countBelow, indicesWhere } from '../../numeric/indices';
import { chiSquareTest, marginsOf } from '../../numeric/inference/chi-square';
import { entropy, mutualInformation } from '../../numeric/information';
import { sortedPresent } from '../../numeric/sort';
import { GAP, isGap, takeColumn } from '../../table/column';
import { takeFrame, type Variable } from '../../table/frame';
import { poseQuestion } from '../../validation/question';
import { defineAnalysis } from '../analysis';
import type { AnalysisContext } from '../context';
import { formulaOption, targetNameIn } from './options';
import { suggestQuestion } from './suggest';

export const MEASURES = {
  adjustedGain: 'Gain beyond chance',
  informationGain: 'Information gain',
  gainRatio: 'Gain ratio',
  chiSquare: 'Chi-square',
};

/** The upper ends of all but the last of up to `bins` ranges of about equal count. Few values each get their own. */
function edgesOf(values: Float64Array, bins: number): ArrayLike<number> {
  const sorted = sortedPresent(values);
  const distinct = sorted.filter((value, at) => value !== sorted[at - 1]);
  if (distinct.length <= bins) return distinct.slice(0, -1);
  const edgeAt = (bin: number) => Math.min(distinct.at(-2)!, sorted[Math.ceil((sorted.length * bin) / bins) - 1]);
  return Array.from({ length: bins - 1 }, (_, before) => edgeAt(before + 1));
}

/** Each row's level or range, numbered from 0 with none empty. Gaps are a group too, as they can tell as much. */
function discretised(variable: Variable, bins: number) {
  const edges = variable.type === 'number' ? edgesOf(variable.values, bins) : [];
  const codes =
    variable.type === 'category'
      ? variable.codes
      : Int32Array.from(variable.values, (value) => (Number.isNaN(value) ? GAP : countBelow(edges, value)));
  const shifted = codes.map((code) => code - GAP);
  const sizes = sizesOf(shifted, 1 + (variable.type === 'category' ? variable.levels.length : bins));
  let count = 0;
  const numbers = sizes.map((size) => (size ? count++ : GAP));
  return { groups: shifted.map((group) => numbers[group]), count };
}

const measureInput = defineTask(
  'rank-inputs.measure',
  (input: Variable, { target, bins }: { target: ReturnType<typeof discretised>; bins: number }) => {
    const { groups, count } = discretised(input, bins);
    const say = (cells: string) => `The levels of ${quoted(input.name)} and the target’s make ${cells} pairs`;
    checkLimit(count * target.count, LIMITS.rankedCells, say, 'Merge its rare levels, or leave it out');
    const table = Array.from({ length: count }, () => Array.from({ length: target.count }, () => 0));
    groups.forEach((group, row) => table[group][target.groups[row]]++);
    const { observed, byChance } = mutualInformation(table);
    const test = count > 1 ? chiSquareTest(table) : undefined;
    return {
      groups: count,
      informationGain: observed / Math.LN2,
      adjustedGain: (observed - byChance) / Math.LN2,
      gainRatio: test ? observed / entropy(marginsOf(table).rows) : null,
      chiSquare: test?.statistic ?? 0,
      df: test?.df ?? 0,
      pValue: test?.pValue ?? null,
      cramersV: test?.cramersV ?? null,
    };
  },
);

/** The target and the inputs as a model of all rows would have them. */
export const rankedQuestion = (formula: string, { steps, prepared, work }: AnalysisContext) =>
  poseQuestion(formula, steps, { kind: 'none' }, { prepared, work: unmetered(work) }, { hasStakes: false });

export const rankInputs = defineAnalysis({
  options: z
    .strictObject({
      kind: z.literal('rank-inputs'),
      formula: formulaOption,
      by: choiceOption('Rank by', MEASURES, {
        description: 'Gain beyond chance does not favour an input for having many levels.',
      }).default('adjustedGain'),
      bins: countOption(2, 100)
        .default(10)
        .meta({ title: 'Bins', description: 'Numbers are cut into this many ranges of about equal count.' }),
    })
    .meta({ title: 'Rank the inputs', description: 'Which columns tell most about a target?' }),
  group: 'Model',
  keywords: 'feature selection importance mutual information gain ratio chi-square entropy filter screening',
  describe: ({ formula }) => `Inputs ranked for ${targetNameIn(formula)}`,
  suggest: (table, focus) => ({ kind: 'rank-inputs' as const, formula: suggestQuestion(table, focus).formula }),

  async run({ formula, by, bins }, context) {
    const { frame, actual, notes } = await rankedQuestion(formula, context);
    const rows = indicesWhere(frame.rowCount, (row) => !isGap(actual, row));
    const { inputs } = takeFrame(frame, rows);
    if (inputs.length === 0) throw new Problem('There are no inputs to rank. Choose at least one.');
    const target = discretised(takeColumn(actual, rows), bins);
    if (target.count < 2)
      throw new Problem(`${quoted(actual.name)} never varies, so nothing can tell of it. Choose another target.`);
    const measured = await runAll(context.work, measureInput, {
      units: inputs,
      count: inputs.length,
      shared: { target, bins },
      cost: 100 * rows.length * inputs.length,
    });
    const names = inputs.map(({ name }) => name);
    // Rounding must not decide between inputs that group the rows alike.
    const scores = measured.map((measures) => Math.round(1e10 * (measures[by] ?? 0)));
    return {
      target: actual.name,
      rows: rows.length,
      targetGroups: target.count,
      isTargetCut: actual.type === 'number',
      entropy: entropy([...sizesOf(target.groups, target.count)]) / Math.LN2,
      ranking: [...names.keys()].sort((a, b) => scores[b] - scores[a]).map((at) => names[at]),
      inputs: keyed(names, (_, at) => measured[at]),
      notes,
    };
  },
});
