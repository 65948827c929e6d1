import { isProblem } from '../../core/problem';
import { parse, type Node } from './syntax';

/** A text or a number in an expression, and the column that it is compared with. */
export interface ComparedValue {
  column: string;
  value: Extract<Node, { type: 'text' | 'number' }>;
}

function partsOf(node: Node): Node[] {
  if (node.type === 'call') return node.args;
  if (node.type === 'binary') return [node.left, node.right];
  return node.type === 'group' ? [node.inner] : node.type === 'unary' ? [node.operand] : [];
}

const COMPARISONS = new Set(['==', '!=', '<', '<=', '>', '>=']);

const compares = (node: Node) =>
  node.type === 'call' ? node.name === 'isIn' : node.type === 'binary' && COMPARISONS.has(node.operator);

/** The code's one node, or none where it cannot be parsed. */
export function parsedIfSound(code: string): Node[] {
  try {
    return [parse(code)];
  } catch (error) {
    if (isProblem(error)) return [];
    throw error;
  }
}

/** As in `size == "5 kg"` and `isIn(children, "2", "3+")`. */
export function comparedValues(code: string): ComparedValue[] {
  const found: ComparedValue[] = [];
  for (const waiting = parsedIfSound(code); waiting.length > 0;) {
    const node = waiting.pop()!;
    const parts = partsOf(node);
    const column = compares(node) ? parts.find((part) => part.type === 'name') : undefined;
    for (const value of parts) {
      if (column && (value.type === 'text' || value.type === 'number')) found.push({ column: column.name, value });
      waiting.push(value);
    }
  }
  return found;
}
