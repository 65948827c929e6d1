import { leadingClass, NO_BRANCH, TIE_TOLERANCE, type SingleTree } from './tree';

/** A test before it is written into a tree. See `Tests` for the fields. */
export interface Candidate {
  input: number;
  threshold: number;
  lowBranch: number;
  routes: readonly number[];
  score: number;
  merit: number;
}

const NO_ROUTES: readonly number[] = [];

export const cutAt = (input: number, threshold: number, score: number, merit = NaN, lowBranch = 0): Candidate => ({
  input,
  threshold,
  lowBranch,
  routes: NO_ROUTES,
  score,
  merit,
});

export const byLevels = (input: number, routes: readonly number[], score: number, merit = NaN): Candidate => ({
  ...cutAt(input, NaN, score, merit),
  routes,
});

/** Puts a test in its place among the best `most`, where it belongs, after any that score the same. */
export function rankAmong(best: Candidate[], test: Candidate, most: number): void {
  let place = Math.min(best.length, most - 1);
  for (; place > 0 && test.score > best[place - 1].score * (1 + TIE_TOLERANCE); place--) best[place] = best[place - 1];
  best[place] = test;
}

export const MOST_COMPETITORS = 4;
/** Nobody will look at the competitors of a node with a smaller share of the rows. */
export const LEAST_SHARE_SHOWN = 1 / 5000;

type List = Int32Array | Float64Array;

function resized<Kind extends List>(list: Kind, length: number): Kind {
  const copy = list instanceof Int32Array ? new Int32Array(length) : new Float64Array(length);
  copy.set(list.subarray(0, length));
  return copy as Kind;
}

function resize(lists: Record<string, List>, length: number): void {
  for (const name of Object.keys(lists)) lists[name] = resized(lists[name], length);
}

const wholes = () => new Int32Array(1);
const reals = () => new Float64Array(1);

/** A tree as it grows, starting from a root. Its lists are replaced as they fill, so read them through `tree`. */
export class TreeBuilder {
  readonly tree: SingleTree;
  nodeCount = 1;
  private testCount = 0;
  private routeCount = 0;

  constructor(classCount: number, closed: boolean) {
    this.tree = {
      nodes: {
        firstChild: wholes(),
        childCount: wholes(),
        firstTest: wholes(),
        surrogateCount: wholes(),
        competitorCount: wholes(),
        fallback: wholes(),
        weight: reals(),
        risk: reals(),
      },
      tests: {
        input: wholes(),
        threshold: reals(),
        lowBranch: wholes(),
        firstRoute: wholes(),
        routeCount: wholes(),
        score: reals(),
        merit: reals(),
      },
      routes: wholes(),
      values: new Float64Array(classCount || 1),
      classCount,
      closed,
    };
  }

  /** Gives a node its test and empty children, and returns the first of them. */
  split(node: number, test: Candidate, branches: number): number {
    const first = this.nodeCount;
    this.nodeCount += branches;
    const { nodes } = this.tree;
    if (this.nodeCount > nodes.weight.length) this.resizeNodes(2 * this.nodeCount);
    nodes.firstChild[node] = first;
    nodes.childCount[node] = branches;
    nodes.firstTest[node] = this.testCount;
    nodes.fallback[node] = NO_BRANCH;
    this.write(test);
    return first;
  }

  /** For the node that was split last. */
  addAlternatives(node: number, surrogates: readonly Candidate[], competitors: readonly Candidate[]): void {
    this.tree.nodes.surrogateCount[node] = surrogates.length;
    this.tree.nodes.competitorCount[node] = competitors.length;
    for (const test of surrogates) this.write(test);
    for (const test of competitors) this.write(test);
  }

  finish(): SingleTree {
    this.resizeNodes(this.nodeCount);
    resize(this.tree.tests, this.testCount);
    return this.tree;
  }

  private resizeNodes(length: number): void {
    resize(this.tree.nodes, length);
    this.tree.values = resized(this.tree.values, length * (this.tree.classCount || 1));
  }

  private write({ input, threshold, lowBranch, routes, score, merit }: Candidate): void {
    const { tree } = this;
    const { tests } = tree;
    const at = this.testCount++;
    if (at === tests.input.length) resize(tests, 2 * at);
    tests.input[at] = input;
    tests.threshold[at] = threshold;
    tests.lowBranch[at] = lowBranch;
    tests.score[at] = score;
    tests.merit[at] = merit;
    if (routes.length === 0) return;
    tests.firstRoute[at] = this.routeCount;
    tests.routeCount[at] = routes.length;
    this.routeCount += routes.length;
    if (this.routeCount > tree.routes.length) tree.routes = resized(tree.routes, 2 * this.routeCount);
    tree.routes.set(routes, tests.firstRoute[at]);
  }
}

/** Records the weight of each class at a node, and what follows from it. */
export function setClasses(tree: SingleTree, node: number, classes: Float64Array): void {
  tree.values.set(classes, node * tree.classCount);
  const leading = leadingClass(tree, node);
  let others = 0;
  for (let k = 0; k < classes.length; k++) if (k !== leading) others += classes[k];
  tree.nodes.risk[node] = others;
  tree.nodes.weight[node] = others + classes[leading];
}
