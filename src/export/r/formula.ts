import { namesIn, type Node } from '../../table/expression/syntax';
import { columnFor, isFactor, partsIn, termsIn } from '../../table/formula/variables';
import type { Question } from '../../validation/question';
import { symbol, texts, wrapped } from './code';
import { expressionCode } from './expression';
import { isInNaturalOrder } from './level-order';

export const INVERSES = { log: 'exp', log1p: 'expm1', sqrt: 'function(root) root^2' };

/** A model's formula with the dot spelled out, since Assay's leaves out labels and whatever gives the target away. */
export function formulaCode({ formula, table, leftOut }: Question) {
  const { variables, terms, intercept } = termsIn(formula, table, leftOut);
  const uses = variables.flatMap(namesIn);
  /** The columns to make factors of before the split, so that training and test rows have the same levels. */
  const factors = formula.asClasses ? [formula.target] : [];

  /** R would put the texts that an expression gives in the order of its own alphabet. */
  function inOwnOrder(node: Node, code: string): string {
    const made = columnFor(node, table);
    if (made.type !== 'category') return code;
    return isInNaturalOrder(made) ? `as_category(${code})` : `factor(${code}, ${texts(made.levels)})`;
  }

  function variable(node: Node): string {
    if (isFactor(node)) {
      const [inner] = node.args;
      if (inner.type !== 'name' && expressionCode(inner, table).type === 'category') return variable(inner);
      if (inner.type !== 'name' || uses.indexOf(inner.name) !== uses.lastIndexOf(inner.name))
        return `factor(${expressionCode(inner, table).code})`;
      factors.push(inner.name);
      return symbol(inner.name);
    }
    const { code, type } = expressionCode(node, table);
    if (type !== 'category') return code;
    return node.type === 'name' ? symbol(node.name) : inOwnOrder(node, code);
  }

  // Each fold finds its own words, so a text's stand under its name, less those that the formula takes out.
  const [isUsed, isMentioned] = [new Set(uses), new Set(namesIn(formula.inputs))];
  const allParts = [...partsIn(table)];
  const wholes = allParts.filter(([, names]) => names.some((name) => isUsed.has(name) && !isMentioned.has(name)));
  const wholeOf = new Map(wholes.flatMap(([whole, names]) => names.map((name) => [name, symbol(whole)])));
  const removed = [...wholeOf.keys()].filter((name) => !isUsed.has(name));

  const written = variables.map((node) => (node.type === 'name' && wholeOf.get(node.name)) || variable(node));
  const parts = [...(intercept ? [] : ['0']), ...new Set(terms.map((term) => term.map((at) => written[at]).join(':')))];
  if (removed.length) parts.push([parts.pop(), ...removed.map((name) => symbol(name))].join(' - '));
  const target = formula.scale ? `${formula.scale}(${symbol(formula.target)})` : symbol(formula.target);
  const pieces = parts.length ? parts.map((part, at) => (at < parts.length - 1 ? `${part} +` : part)) : ['1'];
  return { code: wrapped([`${target} ~`, ...pieces]).join('\n  '), factors, hasParts: allParts.length > 0 };
}
