import { childrenOf, NO_BRANCH, ROOT_NODE, type SingleTree } from '../../learners/single-trees/tree';
import type { Bins } from '../../steps/bin';
import type { SqlInputs } from './inputs';
import { nested, type Branching } from './nesting';
import { among, below, binOf, cases, when } from './numbers';

/** As `branchByTest`, with NULL for no branch. */
function testSql({ q, names, variables }: SqlInputs, { tests, routes, closed }: SingleTree, test: number): string {
  const x = names[tests.input[test]];
  if (variables[tests.input[test]].type === 'number') {
    const isLow = below(q, x, tests.threshold[test], closed);
    return `CAST(${tests.lowBranch[test] ? isLow : `NOT ${isLow}`} AS INTEGER)`;
  }
  if (tests.routeCount[test] === 0) return x;
  const own = [...routes.subarray(tests.firstRoute[test], tests.firstRoute[test] + tests.routeCount[test])];
  const codesTo = (branch: number) => own.filter((route) => (route & 1) === branch).map((route) => route >> 1);
  return cases([0, 1].map((branch) => [among(x, codesTo(branch)), String(branch)]));
}

/** As `branchAt`. */
function branchSql(inputs: SqlInputs, tree: SingleTree, node: number): string {
  const { firstTest, surrogateCount, fallback } = tree.nodes;
  const tries = Array.from({ length: 1 + surrogateCount[node] }, (_, i) => testSql(inputs, tree, firstTest[node] + i));
  if (fallback[node] !== NO_BRANCH) tries.push(String(fallback[node]));
  return tries.length > 1 ? `COALESCE(${tries.join(', ')})` : tries[0];
}

/** The tree's number, or each class's probability. */
export function treeSql(inputs: SqlInputs, tree: SingleTree): string[] {
  const { q } = inputs;
  const { classCount, values, nodes } = tree;
  const { weight, childCount, fallback } = nodes;
  return Array.from({ length: classCount || 1 }, (_, k) =>
    nested(q, { node: ROOT_NODE, stops: false }, ({ node, stops }): Branching<{ node: number; stops: boolean }> => {
      if (stops || childCount[node] === 0)
        return q.number(classCount ? Math.min(1, values[node * classCount + k] / weight[node]) : values[node]);
      const children = childrenOf(tree, node);
      const branch = branchSql(inputs, tree, node);
      // Each subtree is written once, though a row with a gap visits them all.
      const shared = (part: string, at: number) => {
        const share = when(`${branch} IS NULL`, q.number(weight[children[at]] / weight[node]), '1');
        return when(`COALESCE(${branch}, ${at}) = ${at}`, `${share} * ${part}`, '0');
      };
      return {
        // A row stops before a branch that no training row took.
        children: children.map((child) => (weight[child] > 0 ? { node: child, stops: false } : { node, stops: true })),
        join: (parts) =>
          fallback[node] === NO_BRANCH
            ? q.sum(parts.map(shared))
            : cases(
                parts.slice(0, -1).map((part, at) => [`${branch} = ${at}`, part]),
                parts.at(-1),
              ),
      };
    }),
  );
}

/** ID3 sees each number as the category of its bin. */
export function binnedTreeSql(
  { q, names, variables }: SqlInputs,
  { tree, bins }: { tree: SingleTree; bins: (Bins | undefined)[] },
) {
  return treeSql(
    {
      q,
      names: names.map((x, at) => (bins[at] ? q.define(binOf(q, x, bins[at].edges, String)) : x)),
      variables: variables.map(({ name }) => ({ type: 'category', name, codes: Int32Array.of(), levels: [] })),
    },
    tree,
  );
}
