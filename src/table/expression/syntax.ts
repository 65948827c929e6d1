import { LIMITS } from '../../core/limits';
import { Problem } from '../../core/problem';
import { quoted } from '../../core/words';

// One grammar serves expressions and formulas, with R's order of operations.

/** Where a node stands in its text, as [start, end). */
export interface Span {
  start: number;
  end: number;
}

export type Node = Span &
  (
    | { type: 'number'; value: number }
    | { type: 'text'; value: string }
    | { type: 'name'; name: string; backticked: boolean }
    | { type: 'call'; name: string; args: Node[] }
    | { type: 'group'; inner: Node }
    | { type: 'unary'; operator: string; operand: Node }
    | { type: 'binary'; operator: string; left: Node; right: Node }
  );

/** A problem at a place in the text, which an editor can point at. */
export class PlacedProblem extends Problem {
  readonly span: Span;
  constructor(message: string, { start, end }: Span) {
    super(message);
    this.span = { start, end };
  }
}

const NAME = String.raw`(?:[\p{L}_]|\.(?!\d))[\p{L}\p{M}\p{N}_.]*`;
const TOKEN = new RegExp(
  [
    String.raw`(?<number>(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)`,
    `(?<name>${NAME})`,
    String.raw`(?<backticked>\x60(?:[^\x60\\]|\\[^])*\x60)`,
    String.raw`(?<text>"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\[^])*'|“[^”]*”)`,
    String.raw`(?<symbol>&&|\|\||[=!<>]=|<>|\*\*|%%|[-+*/^:~<>=!&|(),])`,
  ].join('|'),
  'uy',
);
const SYNONYMS: Record<string, string> = { '&': '&&', '|': '||', '=': '==', '<>': '!=', '**': '^' };

const BINDING: Record<string, number> = {
  '~': 1,
  '||': 2,
  '&&': 3,
  ...Object.fromEntries(['==', '!=', '<', '<=', '>', '>='].map((operator) => [operator, 5])),
  '+': 6,
  '-': 6,
  '*': 7,
  '/': 7,
  '%%': 8,
  ':': 9,
  '^': 11,
};
const PREFIX_BINDING: Record<string, number> = { '!': 4, '-': 10, '+': 10 };

interface Token extends Span {
  type: 'number' | 'name' | 'backticked' | 'text' | 'symbol' | 'end';
  text: string;
}

function tokenize(source: string): Token[] {
  const tokens: Token[] = [];
  for (let start = 0; ; start = TOKEN.lastIndex) {
    while (/\s/.test(source[start] ?? '')) start++;
    if (start >= source.length) return [...tokens, { type: 'end', text: '', start, end: start }];
    TOKEN.lastIndex = start;
    const found = Object.entries(TOKEN.exec(source)?.groups ?? {}).find(([, text]) => text !== undefined);
    if (!found) {
      const character = String.fromCodePoint(source.codePointAt(start)!);
      const message = '"\'`“'.includes(character)
        ? `The ${character} is never closed. Add one at the end of the name or text.`
        : `${quoted(character)} has no meaning here. Put a column name with odd characters in \`backticks\`.`;
      throw new PlacedProblem(message, { start, end: start + character.length });
    }
    const [type, text] = found as [Token['type'], string];
    tokens.push({ type, text: type === 'symbol' ? (SYNONYMS[text] ?? text) : text, start, end: TOKEN.lastIndex });
  }
}

const unquote = (text: string) => text.slice(1, -1).replace(/\\([\\"'`])/g, '$1');

export function parse(source: string): Node {
  const tokens = tokenize(source);
  let next = 0;

  const accept = (symbol: string) => tokens[next].type === 'symbol' && tokens[next].text === symbol && tokens[next++];

  function unexpected(token: Token, wanted: string): never {
    if (token.type === 'end') throw new PlacedProblem(`It ends too soon: ${wanted} is missing.`, token);
    const twoWords = token.type === 'name' && ['name', 'number'].includes(tokens[next - 1]?.type);
    const hint = twoWords ? ' Put a column name with spaces in `backticks`.' : '';
    throw new PlacedProblem(
      `${quoted(source.slice(token.start, token.end))} stands where ${wanted} should.${hint}`,
      token,
    );
  }

  const closing = () => accept(')') || unexpected(tokens[next], 'a closing bracket');

  function operand(depth: number): Node {
    const token = tokens[next];
    const { type, text, start, end } = token;
    if (depth > LIMITS.expressionDepth)
      throw new PlacedProblem(`It nests more than ${LIMITS.expressionDepth} deep. Split it into parts.`, token);
    if (type === 'end' || (type === 'symbol' && text !== '(' && !PREFIX_BINDING[text])) {
      unexpected(token, 'a column or a value');
    }
    next++;
    if (type === 'number' && Number(text) === Infinity) throw new PlacedProblem('This number is too large.', token);
    if (type === 'number') return { type, value: Number(text), start, end };
    if (type === 'text') return { type, value: unquote(text), start, end };
    if (type === 'backticked') return { type: 'name', name: unquote(text), backticked: true, start, end };
    if (type === 'name') {
      if (!accept('(')) return { type, name: text, backticked: false, start, end };
      const args: Node[] = [];
      if (tokens[next].text !== ')') {
        do args.push(above(0, depth + 1));
        while (accept(','));
      }
      return { type: 'call', name: text, args, start, end: closing().end };
    }
    if (text === '(') return { type: 'group', inner: above(0, depth + 1), start, end: closing().end };
    const inner = above(PREFIX_BINDING[text], depth + 1);
    return { type: 'unary', operator: text, operand: inner, start, end: inner.end };
  }

  /** Precedence climbing: reads as far as the operators bind tighter than `least`. */
  function above(least: number, depth: number): Node {
    let left = operand(depth);
    while (tokens[next].type === 'symbol' && BINDING[tokens[next].text] > least) {
      const operator = tokens[next++].text;
      const right = above(BINDING[operator] - (operator === '^' ? 1 : 0), depth + 1);
      left = { type: 'binary', operator, left, right, start: left.start, end: right.end };
    }
    return left;
  }

  const root = above(0, 0);
  if (tokens[next].type !== 'end') unexpected(tokens[next], 'an operator');
  return root;
}

/** `a + b - c` as its first operand and the rest, so that a chain of thousands needs no recursion. */
export function chainOf(node: Node, isLink: (operator: string) => boolean = () => true) {
  const links: (Node & { type: 'binary' })[] = [];
  for (; node.type === 'binary' && isLink(node.operator); node = node.left) links.push(node);
  return { first: node, links: links.reverse() };
}

const BARE_NAME = new RegExp(`^${NAME}$`, 'u');

/** A column's name as it must be typed. */
export const nameCode = (name: string) =>
  BARE_NAME.test(name) && name !== '.' ? name : `\`${name.replace(/[\\`]/g, '\\$&')}\``;

/**
 * Code with its columns under other names, and all else as it was typed. It goes by tokens rather than by the parse, so
 * that code which is not finished follows too.
 */
export function renameInCode(source: string, rename: (name: string) => string): string {
  return source.replace(new RegExp(TOKEN, 'gu'), (token: string, ...found: unknown[]) => {
    const [start, , groups] = found.slice(-3) as [number, string, Partial<Record<Token['type'], string>>];
    const isColumn =
      groups.name &&
      token !== '.' &&
      !source
        .slice(start + token.length)
        .trimStart()
        .startsWith('(');
    if (!isColumn && !groups.backticked) return token;
    const name = isColumn ? token : unquote(token);
    const renamed = rename(name);
    return renamed === name ? token : nameCode(renamed);
  });
}

/** A text as it must be typed. */
export const textCode = (text: string) => `"${text.replace(/[\\"]/g, '\\$&')}"`;

/** A node in its standard spelling. With `spell` as the identity, names lose their backticks, as in results. */
export function print(node: Node, spell = nameCode): string {
  switch (node.type) {
    case 'number':
      return String(node.value);
    case 'text':
      return textCode(node.value);
    case 'name':
      return node.name === '.' && !node.backticked ? '.' : spell(node.name);
    case 'call':
      return `${node.name}(${node.args.map((arg) => print(arg, spell)).join(', ')})`;
    case 'group':
      return `(${print(node.inner, spell)})`;
    case 'unary':
      return node.operator + print(node.operand, spell);
    case 'binary': {
      const { first, links } = chainOf(node);
      const spaced = (operator: string) => ('^:/'.includes(operator) ? operator : ` ${operator} `);
      return print(first, spell) + links.map(({ operator, right }) => spaced(operator) + print(right, spell)).join('');
    }
  }
}

/** The column names that a node mentions. */
export function namesIn(node: Node): string[] {
  if (node.type === 'name') return [node.name];
  if (node.type === 'call') return node.args.flatMap(namesIn);
  if (node.type === 'group') return namesIn(node.inner);
  if (node.type === 'unary') return namesIn(node.operand);
  if (node.type !== 'binary') return [];
  const { first, links } = chainOf(node);
  return [first, ...links.map(({ right }) => right)].flatMap(namesIn);
}
