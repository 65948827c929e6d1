import { LIMITS } from '../../core/limits';
import { Problem } from '../../core/problem';
import { whole } from '../../core/words';
import { chainOf, nameCode, PlacedProblem, print, type Node } from '../expression/syntax';

/** Ascending indices of variables. */
type Term = readonly number[];

export interface Terms {
  /** In order of first mention, and only those that some term uses. */
  variables: Node[];
  /** Single variables first, then pairs, and so on. */
  terms: Term[];
  intercept: boolean;
  /** Every variable that the text spells out, even to remove it. */
  mentioned: Node[];
}

const distinct = (terms: readonly Term[]) => [...new Map(terms.map((term) => [term.join(), term])).values()];

function crossed(left: readonly Term[], right: readonly Term[]): Term[] {
  if (left.length * right.length > 20 * LIMITS.interactions) throw tooMany();
  return distinct(left.flatMap((a) => right.map((b) => [...new Set([...a, ...b])].sort((x, y) => x - y))));
}

const tooMany = () =>
  new Problem(`The formula has more than ${whole(LIMITS.interactions)} interactions. Cross fewer columns.`);

/** For names that are no column, the columns that they stand for. */
export type Parts = ReadonlyMap<string, readonly string[]>;

/** Expands a formula's right-hand side as R does. `dot` lists the columns that `.` stands for. */
export function expandTerms(side: Node, dot: readonly string[], parts?: Parts): Terms {
  const variables: Node[] = [];
  const mentioned: Node[] = [];
  const indexOf = new Map<string, number>();
  let intercept = true;

  function variable(node: Node, code: string): Term {
    if (!indexOf.has(code)) indexOf.set(code, variables.push(node) - 1);
    return [indexOf.get(code)!];
  }

  function sum(node: Node, removing: boolean): Term[] {
    const { first, links } = chainOf(node, (operator) => operator === '+' || operator === '-');
    const terms = new Map(product(first, removing).map((term) => [term.join(), term]));
    for (const { operator, right } of links) {
      for (const term of product(right, removing !== (operator === '-'))) {
        if (operator === '-') terms.delete(term.join());
        else terms.set(term.join(), term);
      }
    }
    return [...terms.values()];
  }

  function product(node: Node, removing: boolean): Term[] {
    const { first, links } = chainOf(node);
    return links.reduce((left, link) => distinct(join(left, link, removing)), single(first, removing));
  }

  function join(left: Term[], link: Node & { type: 'binary' }, removing: boolean): Term[] {
    if (link.operator === '^') return power(left, link);
    if (!'*:/'.includes(link.operator)) throw new PlacedProblem(`Wrap arithmetic and conditions in I( ).`, link);
    const right = product(link.right, removing);
    if (link.operator === ':') return crossed(left, right);
    if (link.operator === '*') return [...left, ...right, ...crossed(left, right)];
    return [...left, ...crossed([left.flat()], right)];
  }

  function power(terms: Term[], link: Node & { type: 'binary' }): Term[] {
    // R reads x^2 as x and says nothing, which is never what was meant.
    if (terms.length === 1) throw new PlacedProblem(`Write a power as I(${print(link)}).`, link);
    if (link.right.type !== 'number' || !Number.isInteger(link.right.value) || link.right.value < 1) {
      throw new PlacedProblem('After ^ comes the highest order of interaction, such as 2.', link.right);
    }
    let all = terms;
    for (let order = 1; order < Math.min(link.right.value, terms.length); order++) all = crossed(terms, all);
    return all;
  }

  function single(node: Node, removing: boolean): Term[] {
    if (node.type === 'group') return sum(node.inner, removing);
    if (node.type === 'unary' && node.operator === '+') return product(node.operand, removing);
    if (node.type === 'unary' && node.operator === '-') {
      product(node.operand, !removing);
      return [];
    }
    if (node.type === 'number' && (node.value === 0 || node.value === 1)) {
      intercept = (node.value === 1) !== removing;
      return [];
    }
    if (node.type === 'name') {
      const names = node.name === '.' && !node.backticked ? dot : parts?.get(node.name);
      if (names) return names.map((name) => variable({ ...node, name, backticked: true }, nameCode(name)));
    }
    if (node.type === 'name' || node.type === 'call') {
      mentioned.push(node);
      return [variable(node, print(node))];
    }
    throw new PlacedProblem('A term is a column. Put an odd name in `backticks`, and arithmetic in I( ).', node);
  }

  const terms = sum(side, false).sort((a, b) => a.length - b.length);
  if (terms.filter(({ length }) => length > 1).length > LIMITS.interactions) throw tooMany();
  const used = [...new Set(terms.flat())].sort((a, b) => a - b);
  const placeOf = new Map(used.map((index, place) => [index, place]));
  return {
    variables: used.map((index) => variables[index]),
    terms: terms.map((term) => term.map((index) => placeOf.get(index)!)),
    intercept,
    mentioned,
  };
}
