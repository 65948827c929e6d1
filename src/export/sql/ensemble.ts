import type { Member } from '../../learners/trees/combiner';
import type { Ensemble } from '../../learners/trees/ensemble';
import { SURE_LEAD } from '../../learners/trees/averaging';
import { hasManyClasses } from '../../learners/trees/target';
import { codesGoingLeft, LEFT, RIGHT, ROOT_LINK, unpackTest } from '../../learners/trees/tree';
import { GAP } from '../../table/column';
import { lagsOf, softmaxSql } from './probabilities';
import type { SqlInputs } from './inputs';
import { nested } from './nesting';
import { above, among, below, when } from './numbers';
import { exp } from './range';

/** A split's test, which fails for NULL, and whether the rows that pass it go left. So gaps need no test of their own. */
function testSql({ q, names, variables }: SqlInputs, { binning }: Ensemble, nodes: Int32Array, split: number) {
  if (nodes[split] < 0) {
    const [x, codes] = [names[~nodes[split]], [...codesGoingLeft(nodes, split)]];
    const levels = codes.filter((code) => code !== GAP);
    if (levels.length === codes.length) return { test: among(x, levels), goesLeft: true };
    return { test: levels.length ? `${x} NOT IN (${levels.join(', ')})` : `${x} IS NOT NULL`, goesLeft: false };
  }
  const { input, cut, gapsGoLeft } = unpackTest(nodes[split]);
  const x = names[input];
  const edge = cut < 0 ? -Infinity : (binning[input][cut] ?? Infinity);
  const [left, right] =
    variables[input].type === 'number' ? [below(q, x, edge), above(q, x, edge)] : [`${x} <= ${cut}`, `${x} > ${cut}`];
  return { test: gapsGoLeft ? right : left, goesLeft: !gapsGoLeft };
}

/** A subtree under ELSE joins its parent's CASE, which makes a forest's query shorter. */
function splitSql({ test, goesLeft }: ReturnType<typeof testSql>, [left, right]: string[]): string {
  const [passed, failed] = goesLeft ? [left, right] : [right, left];
  return failed.startsWith('CASE ') ? `CASE WHEN ${test} THEN ${passed}${failed.slice(4)}` : when(test, passed, failed);
}

/** A class's share of a leaf, where there are more than two. `LeafFormat` describes the layout. */
function shareIn({ leaves }: Member, leaf: number, classCount: number, code: number): number {
  if (leaf < classCount) return Number(leaf === code);
  for (let at = leaf - classCount, left = leaves[at]; left > 0; left--, at += 2) {
    if (leaves[at + 1] === code) return leaves[at + 2];
  }
  return 0;
}

/** Forests, bagging, boosting and AdaBoost, by the rules of `combinerFor`. */
export function ensembleSql(inputs: SqlInputs, model: Ensemble): string[] {
  const { q } = inputs;
  const { rule, trees } = model;
  const { classCount, origin } = rule;
  const treeSql = ({ nodes }: Member, valueOf: (leaf: number) => number) =>
    nested(q, nodes[ROOT_LINK], (link) =>
      link < 0
        ? q.number(valueOf(~link))
        : {
            children: [nodes[link + LEFT], nodes[link + RIGHT]],
            join: (parts) => splitSql(testSql(inputs, model, nodes, link), parts),
          },
    );
  const weighted = (tree: Member) => treeSql(tree, (leaf) => tree.weight * tree.leaves[leaf]);
  const fromOrigin = (sql: string) => (origin ? `${q.number(origin)} + ${sql}` : sql);
  const total = trees.reduce((sum, { weight }) => sum + weight, 0);

  if (rule.kind === 'median') {
    const values = trees.map((tree) => treeSql(tree, (leaf) => tree.leaves[leaf]));
    const weights = trees.map(({ weight }) => q.number(weight));
    return [fromOrigin(q.dialect.weightedMedian(values.join(', '), weights.join(', '), q.number(total / 2)))];
  }
  if (rule.kind === 'sum') {
    const scores = rule.starts.map((start, k) => {
      const own = trees.filter((_, at) => rule.outputs[at % rule.outputs.length] === k);
      return q.sum([q.number(start), ...own.map(weighted)]);
    });
    if (rule.link) return [exp(q, q.define(scores[0]))];
    return classCount ? softmaxSql(q, classCount, new Map(scores.entries())) : [fromOrigin(scores[0])];
  }

  const meanOf = (write: (tree: Member) => string) => q.define(`${q.sum(trees.map(write))} / ${q.number(total || 1)}`);
  if (classCount === 0) return [fromOrigin(meanOf(weighted))];
  const second = hasManyClasses(rule) ? undefined : meanOf(weighted);
  const shares = Array.from({ length: classCount }, (_, code) => {
    if (second) return code ? second : `(1 - ${second})`;
    return meanOf((tree) => treeSql(tree, (leaf) => tree.weight * shareIn(tree, leaf, classCount, code)));
  });
  if (rule.kind !== 'votes') return shares;
  const scores = lagsOf(
    q,
    rule.present.map((code) => shares[code]),
  ).map((behind, at) => {
    const lag = q.define(`${q.number(total)} * ${behind}`);
    return [
      rule.present[at],
      `-${when(`${lag} > ${SURE_LEAD}`, `${SURE_LEAD} + ln(${lag} - ${SURE_LEAD - 1})`, lag)}`,
    ] as const;
  });
  return softmaxSql(q, classCount, new Map(scores));
}
