import { Problem } from '../../core/problem';
import { whole } from '../../core/words';
import type { Query } from './query';

const MOST_NESTED = 30;
const DEEPEST = 1000;

/** A node of a tree: a leaf's value, or its children and how their SQL is joined. */
export type Branching<Node> = string | { children: Node[]; join(parts: string[]): string };

/** A tree as one expression. Tall subtrees get names, since the databases' parsers recurse. */
export function nested<Node>(q: Query, root: Node, open: (node: Node) => Branching<Node>): string {
  function visit(node: Node, depth: number): { sql: string; height: number } {
    if (depth > DEEPEST) throw new Problem(`A tree for SQL may be ${whole(DEEPEST)} splits deep. Limit the depth.`);
    const opened = open(node);
    if (typeof opened === 'string') return { sql: opened, height: 0 };
    const parts = opened.children.map((child) => visit(child, depth + 1));
    if (parts.length > 1 && parts.every(({ sql }) => sql === parts[0].sql)) return parts[0];
    const sql = opened.join(parts.map((part) => part.sql));
    const height = 1 + parts.reduce((tallest, part) => Math.max(tallest, part.height), 0);
    return height < MOST_NESTED ? { sql, height } : { sql: q.define(q.spend(sql)), height: 0 };
  }
  return q.spend(visit(root, 0).sql);
}
