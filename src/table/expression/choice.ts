import { indicesWhere } from '../../numeric/indices';
import { GAP } from '../column';
import { sortLevels, withLevels } from '../levels';
import { alike } from './operators';
import { PlacedProblem, type Node } from './syntax';
import { KIND_WORDS, type EvaluationScope, type Value } from './value';

function scatter<Cells extends Float64Array | Int32Array>(into: Cells, parts: Cells[], rows: Int32Array[]): Cells {
  parts.forEach((part, side) => {
    const step = part.length === 1 ? 0 : 1;
    for (let i = 0; i < rows[side].length; i++) into[rows[side][i]] = part[i * step];
  });
  return into;
}

const isBareGap = (node: Node) => node.type === 'call' && node.name === 'missing';

/** Each branch sees only the rows that take it, so `if(x > 0, log(x), 0)` never meets the logarithm of 0. */
export function choose(truth: Float64Array, branches: Node[], { rowCount, evaluate }: EvaluationScope): Value {
  const step = truth.length === 1 ? 0 : 1;
  const rows = [1, 0].map((wanted) => indicesWhere(rowCount, (row) => truth[row * step] === wanted));
  const taken = branches.flatMap((node, side) =>
    isBareGap(node) ? [] : [{ node, rows: rows[side], value: evaluate(node, rows[side]) }],
  );
  const values = taken.map(({ node, value }, i) => alike(value, node, taken.at(i - 1)!.value));
  const places = taken.map((branch) => branch.rows);
  const texts = values.filter((value) => value.type === 'category');
  const numbers = values.filter((value) => value.type !== 'category');
  const dates = numbers.filter(({ type }) => type === 'date');
  if ((texts.length && numbers.length) || (dates.length && dates.length < numbers.length)) {
    const [first, second] = values.map(({ type }) => KIND_WORDS[type]);
    throw new PlacedProblem(`One answer is ${first} and the other ${second}. Make them the same kind.`, branches[1]);
  }
  if (texts.length) {
    const levels = sortLevels([...new Set(texts.flatMap((text) => text.levels))]);
    const parts = texts.map((text) => withLevels({ ...text, name: '' }, levels).codes);
    return { type: 'category', levels, codes: scatter<Int32Array>(new Int32Array(rowCount).fill(GAP), parts, places) };
  }
  const type = numbers.length && numbers.every((value) => value.type === numbers[0].type) ? numbers[0].type : 'number';
  const parts = numbers.map((value) => value.values);
  return { type, values: scatter<Float64Array>(new Float64Array(rowCount).fill(NaN), parts, places) };
}
