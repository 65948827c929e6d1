import type { Ensemble, Member } from '../../learners/trees/ensemble';
import { SURE_LEAD } from '../../learners/trees/tally';
import { hasManyClasses } from '../../learners/trees/target';
import { codesGoingLeft, LEFT, RIGHT, ROOT, unpackTest } from '../../learners/trees/tree';
import { GAP } from '../../table/column';
import type { Inputs } from './inputs';
import { nested } from './nesting';
import { among, below, lagsOf, softmax, when } from './numbers';

/** Whether a row goes left at a split. NULL goes right. */
function leftSql({ q, names, variables }: Inputs, { binning }: Ensemble, nodes: Int32Array, split: number): string {
  const orGap = (x: string, test: string, gapsGoLeft: boolean) => (gapsGoLeft ? `${test} OR ${x} IS NULL` : test);
  if (nodes[split] < 0) {
    const [x, codes] = [names[~nodes[split]], [...codesGoingLeft(nodes, split)]];
    return orGap(
      x,
      among(
        x,
        codes.filter((code) => code !== GAP),
      ),
      codes.includes(GAP),
    );
  }
  const { input, cut, gapsGoLeft } = unpackTest(nodes[split]);
  const x = names[input];
  const edge = cut < 0 ? -Infinity : (binning[input][cut] ?? Infinity);
  return orGap(x, variables[input].type === 'number' ? below(q, x, edge) : `${x} <= ${cut}`, gapsGoLeft);
}

/** A class's share of a leaf, where there are more than two. `Outcome` describes the layout. */
function shareIn({ leaves }: Member, leaf: number, classCount: number, code: number): number {
  if (leaf < classCount) return Number(leaf === code);
  for (let at = leaf - classCount, left = leaves[at]; left > 0; left--, at += 2) {
    if (leaves[at + 1] === code) return leaves[at + 2];
  }
  return 0;
}

/** Forests, bagging, boosting and AdaBoost, by the rules of `combinerFor`. */
export function ensembleSql(inputs: Inputs, model: Ensemble): string[] {
  const { q } = inputs;
  const { rule, trees } = model;
  const { classCount, origin } = rule;
  const treeSql = ({ nodes }: Member, valueOf: (leaf: number) => number) =>
    nested(q, nodes[ROOT], (link) =>
      link < 0
        ? q.number(valueOf(~link))
        : {
            children: [nodes[link + LEFT], nodes[link + RIGHT]],
            join: ([left, right]) => when(leftSql(inputs, model, nodes, link), left, right),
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
    return classCount ? softmax(q, classCount, new Map(scores.entries())) : [fromOrigin(scores[0])];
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
  return softmax(q, classCount, new Map(scores));
}
