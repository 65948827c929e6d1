import { chainOf, namesIn, parse, print, type Node } from '../expression/syntax';
import { parseFormula } from './formula';
import { expandTerms } from './terms';

/** The variables that it multiplies, each in its standard spelling. */
export type Term = readonly string[];

export const termKey = (term: Term) => JSON.stringify(term.toSorted());

/** One operand of the sum after the `~`, as it was typed. A term is in the model if the last piece to name it adds it. */
export interface Piece {
  /** The sign before it, with its spaces. */
  lead: string;
  text: string;
  removes: boolean;
  hasDot: boolean;
  terms: Map<string, Term>;
}

export function termsUnder(side: Node, dot: readonly string[]): Term[] {
  const { terms, variables } = expandTerms(side, dot);
  const codes = variables.map((node) => print(node));
  return terms.map((term) => term.map((variable) => codes[variable]));
}

export function pieceOf(text: string, dot: readonly string[], lead = ' + '): Piece {
  const node = parse(text);
  const terms = new Map(termsUnder(node, dot).map((term) => [termKey(term), term]));
  return { lead, text, removes: lead.includes('-'), hasDot: namesIn(node).includes('.'), terms };
}

export function piecesOf(formula: string, dot: readonly string[]): Piece[] {
  const { first, links } = chainOf(parseFormula(formula).inputs, (operator) => operator === '+' || operator === '-');
  const textOf = ({ start, end }: Node) => formula.slice(start, end);
  return [
    pieceOf(textOf(first), dot),
    ...links.map(({ left, right }) => pieceOf(textOf(right), dot, formula.slice(left.end, right.start))),
  ];
}

/** The formula with other pieces after its `~`, and its intercept as it was. */
export function withPieces(formula: string, dot: readonly string[], pieces: readonly Piece[]): string {
  const { inputs } = parseFormula(formula);
  const [first, ...rest] = pieces.length && !pieces[0].removes ? pieces : [pieceOf('1', []), ...pieces];
  const side = first.text + rest.map(({ lead, text }) => lead + text).join('');
  const [had, has] = [inputs, parse(side)].map((node) => expandTerms(node, dot).intercept);
  return formula.slice(0, inputs.start) + side + (had === has ? '' : had ? ' + 1' : ' - 1');
}

/** The terms that the pieces leave in the model. */
export function termsAfterPieces(pieces: readonly Piece[]): Map<string, Term> {
  const sum = new Map<string, Term>();
  for (const { removes, terms } of pieces) {
    for (const [key, term] of terms) {
      if (removes) sum.delete(key);
      else sum.set(key, term);
    }
  }
  return sum;
}

/** Another spelling for a variable, or nothing to take it out. */
export type Respell = (code: string) => string | undefined;

/** A piece's text with its variables respelt. What stays keeps its spelling and spaces. */
export function respelt(text: string, dot: readonly string[], respell: Respell): string | undefined {
  function visit(node: Node): string | undefined {
    const typed = text.slice(node.start, node.end);
    if (node.type === 'group') {
      const inner = visit(node.inner);
      return inner && text.slice(node.start, node.inner.start) + inner + text.slice(node.inner.end, node.end);
    }
    if (node.type === 'name' || node.type === 'call') {
      const code = print(node);
      const changed = code === '.' ? code : respell(code);
      return changed === code ? typed : changed;
    }
    if (node.type !== 'binary') return typed;
    const { first, links } = chainOf(node);
    return links.reduce((left, link) => {
      const { operator } = link;
      const right = visit(link.right);
      if (left === undefined) return '+*'.includes(operator) ? right : undefined;
      if (right === undefined) return operator === ':' ? undefined : left;
      if (operator === '^' && termsUnder(parse(left), dot).length < 2) return left;
      return left + text.slice(link.left.end, link.right.start) + right;
    }, visit(first));
  }
  return visit(parse(text));
}
