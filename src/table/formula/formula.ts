import { Problem } from '../../core/problem';
import { quoted } from '../../core/words';
import { inText } from '../expression/evaluate';
import { isScaleName, type ScaleName } from '../expression/scales';
import { namesIn, parse, PlacedProblem, type Node } from '../expression/syntax';
import { noSuchColumn } from '../table';
import { expandTerms, type Terms } from './terms';

export interface Formula {
  text: string;
  /** The column to predict. */
  target: string;
  /** The scale on which it is fitted, from `log(y)`. */
  scale?: ScaleName;
  /** From `factor(y)`: its numbers are classes. */
  asClasses: boolean;
  inputs: Node;
}

/** Reads `target ~ inputs` without needing a table. */
export function parseFormula(text: string): Formula {
  if (!text.includes('~')) throw new Problem(`The formula ${quoted(text)} needs a ~, as in: price ~ age + weight`);
  return inText('formula', text, () => {
    const root = parse(text);
    if (root.type !== 'binary' || root.operator !== '~') {
      throw new PlacedProblem('Write the target, then ~, then the inputs.', root);
    }
    const { left, right: inputs } = root;
    if (left.type === 'name') return { text, target: left.name, asClasses: false, inputs };
    if (left.type === 'call' && left.args.length === 1 && left.args[0].type === 'name') {
      const common = { text, target: left.args[0].name, inputs };
      if (left.name === 'factor') return { ...common, asClasses: true };
      if (isScaleName(left.name)) return { ...common, scale: left.name, asClasses: false };
    }
    throw new PlacedProblem(
      'The target is one column, or log, log1p, sqrt or factor of one. Derive any other target in a step.',
      left,
    );
  });
}

/** The formula's terms among the columns `names`. `.` stands for all but the target and those in `leftOut`. */
export function termsOf(formula: Formula, names: readonly string[], leftOut: readonly string[] = []): Terms {
  const { text, target, inputs } = formula;
  const known = new Set(names);
  const notInDot = new Set([target, ...leftOut]);
  return inText('formula', text, () => {
    const terms = expandTerms(
      inputs,
      names.filter((name) => !notInDot.has(name)),
    );
    for (const node of terms.mentioned) {
      const unknown = namesIn(node).find((name) => !known.has(name));
      if (unknown !== undefined) throw new PlacedProblem(noSuchColumn(unknown, names).message, node);
    }
    const circular = terms.variables.find((node) => namesIn(node).includes(target));
    if (circular)
      throw new PlacedProblem(`${quoted(target)} cannot predict itself. Take it out of the inputs.`, circular);
    return terms;
  });
}

export const hasDot = ({ inputs }: Formula) => namesIn(inputs).includes('.');
