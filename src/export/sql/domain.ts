import { own } from '../../core/records';
import { chainOf, type Node } from '../../table/expression/syntax';
import type { Rows } from './columns';
import { termSql } from './expression';

// As `domainCauses`: a value that a logarithm or a root cannot take is no gap, so nothing may fill it or route it.

/** What follows a value to say that the function cannot take it. */
export const REFUSED = { log: '<= 0', log10: '<= 0', log1p: '<= -1', sqrt: '< 0' };

/** The conditions under which a function in the expression meets such a value. */
function refusalsIn(rows: Rows, node: Node): string[] {
  const within = (part: Node) => refusalsIn(rows, part);
  switch (node.type) {
    case 'number':
    case 'text':
    case 'name':
      return [];
    case 'group':
      return within(node.inner);
    case 'unary':
      return within(node.operand);
    case 'binary': {
      const { first, links } = chainOf(node);
      return [first, ...links.map(({ right }) => right)].flatMap(within);
    }
    case 'call': {
      const [first, ...rest] = node.args;
      if (node.name === 'if') {
        // A branch is worked out only for the rows that take it.
        const taken = (side: number) => `${side ? 'NOT ' : ''}${termSql(rows, first, 'condition')}`;
        const inBranches = rest.flatMap((branch, side) => within(branch).map((met) => `(${taken(side)} AND ${met})`));
        return [...within(first), ...inBranches];
      }
      const refused = own(REFUSED, node.name);
      return [...node.args.flatMap(within), ...(refused ? [`${termSql(rows, first, 'number')} ${refused}`] : [])];
    }
  }
}

/** A name for whether an expression left a gap in `made` by meeting such a value, if it can meet any. */
export function ownErrors(rows: Rows, node: Node, made: string): string[] {
  const refusals = refusalsIn(rows, node);
  return refusals.length ? [rows.q.define(`${made} IS NULL AND (${refusals.join(' OR ')})`)] : [];
}

export const inheritedErrors = ({ domainErrors }: Rows, sources: Iterable<string>) => [
  ...new Set([...sources].flatMap((name) => domainErrors.get(name) ?? [])),
];
