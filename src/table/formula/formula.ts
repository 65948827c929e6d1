import { isProblem, Problem } from '../../core/problem';
import { quoted } from '../../core/words';
import { inText } from '../expression/evaluate';
import { isScaleName, type ScaleName } from '../expression/scales';
import { namesIn, parse, PlacedProblem, type Node, type Span } from '../expression/syntax';
import { noSuchColumn } from '../table';
import { expandTerms, type Parts, type Terms } from './terms';

export interface Formula {
  text: string;
  /** The column to predict. */
  target: string;
  /** The scale on which it is fitted, from `log(y)`. */
  scale?: ScaleName;
  /** From `factor(y)`: its numbers are classes. */
  asClasses: boolean;
  /** From `I(y)`: it is a number even if it holds only 0 and 1. */
  asNumber?: boolean;
  inputs: Node;
  /** Columns of numbers that a learner reads beside the inputs. */
  beside?: readonly string[];
  /** Names that it may mention though a fold lacks them, as each fold finds its own words in a text. */
  mayLack?: readonly string[];
}

function formulaOf(text: string): Formula {
  if (!text.includes('~')) throw new Problem(`The formula ${quoted(text)} needs a ~, as in “price ~ age + weight”.`);
  const root = parse(text);
  if (root.type !== 'binary' || root.operator !== '~') {
    throw new PlacedProblem('Write the target, then ~, then the inputs.', root);
  }
  const { left, right: inputs } = root;
  if (left.type === 'name') return { text, target: left.name, asClasses: false, inputs };
  if (left.type === 'call' && left.args.length === 1 && left.args[0].type === 'name') {
    const common = { text, target: left.args[0].name, inputs };
    if (left.name === 'factor') return { ...common, asClasses: true };
    if (left.name === 'I') return { ...common, asClasses: false, asNumber: true };
    if (isScaleName(left.name)) return { ...common, scale: left.name, asClasses: false };
  }
  throw new PlacedProblem(
    'The target is one column, or log, log1p, sqrt, factor or I of one. Derive any other target in a step.',
    left,
  );
}

/** Reads `target ~ inputs` without needing a table. */
export const parseFormula = (text: string) => inText('formula', text, () => formulaOf(text));

function checkedTerms(
  { target, inputs }: Formula,
  names: readonly string[],
  leftOut: readonly string[],
  parts?: Parts,
): Terms {
  const known = new Set(names);
  const notInDot = new Set([target, ...leftOut]);
  const terms = expandTerms(
    inputs,
    names.filter((name) => !notInDot.has(name)),
    parts,
  );
  for (const node of terms.mentioned) {
    const unknown = namesIn(node).find((name) => !known.has(name));
    if (unknown !== undefined) throw new PlacedProblem(noSuchColumn(unknown, names).message, node);
  }
  const circular = terms.variables.find((node) => namesIn(node).includes(target));
  if (circular)
    throw new PlacedProblem(`${quoted(target)} cannot predict itself. Take it out of the inputs.`, circular);
  return terms;
}

/** The formula's terms among the columns `names`. `.` stands for all but the target and those in `leftOut`. */
export const termsOf = (formula: Formula, names: readonly string[], leftOut: readonly string[] = [], parts?: Parts) =>
  inText('formula', formula.text, () => checkedTerms(formula, names, leftOut, parts));

/** What is wrong with a formula among the columns `names`, and where, as far as can be told without their values. */
export function faultIn(text: string, names: readonly string[]): (Span & { message: string }) | undefined {
  try {
    const formula = formulaOf(text);
    if (names.includes(formula.target)) checkedTerms(formula, names, []);
    else return { message: noSuchColumn(formula.target, names).message, start: 0, end: text.indexOf('~') };
    return undefined;
  } catch (error) {
    if (!isProblem(error)) throw error;
    return {
      message: error.message,
      ...(error instanceof PlacedProblem ? error.span : { start: 0, end: text.length }),
    };
  }
}

export const hasDot = ({ inputs }: Formula) => namesIn(inputs).includes('.');
