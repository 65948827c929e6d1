import { byLevels, cutAt, rankAmong, type Candidate } from '../builder';
import { LevelTable } from '../level-table';
import { midpoint } from '../sample';
import { NO_BRANCH, TIE_TOLERANCE, routeOf } from '../tree';
import type { BinaryNode } from './node';

/** A surrogate must send this many rows each way. */
const LEAST_ROWS = 2;

/**
 * Finds the splits on other inputs that best mimic a node's own, as section 5.2 of rpart's long introduction has it.
 * Agreement is a share of the rows that have the node's own input, so a surrogate's gaps count against it.
 */
export class Surrogates {
  /** The weight that the node's own test sends each way. */
  private left = 0;
  private right = 0;
  /** A row's weight if it goes left, the negative if it goes right, and 0 if the test cannot place it. */
  private readonly votes: Float64Array;
  private readonly slots: Int32Array;
  private readonly table: LevelTable;
  private readonly node: BinaryNode;
  private readonly most: number;

  constructor(node: BinaryNode, most: number) {
    this.node = node;
    this.most = most;
    this.votes = new Float64Array(node.rows.length);
    this.slots = new Int32Array(node.rows.length);
    this.table = new LevelTable(node.inputs, 2);
  }

  reset(): void {
    this.left = this.right = 0;
  }

  /** Tells where the node's own test sends a row. */
  note(row: number, branch: number): void {
    const weight = branch === NO_BRANCH ? 0 : this.node.weights[row];
    const side = branch & 1;
    this.left += weight * (1 - side);
    this.right += weight * side;
    if (this.most === 0) return;
    this.votes[row] = weight * (1 - 2 * side);
    this.slots[row] = side;
  }

  majority(): number {
    return Number(this.right > this.left * (1 + TIE_TOLERANCE));
  }

  /** Those that beat sending every row the same way, best first. */
  find(ownInput: number): Candidate[] {
    const { inputs, start, end } = this.node;
    const found: Candidate[] = [];
    if (this.most === 0 || end - start < 2 * LEAST_ROWS) return found;
    const total = this.left + this.right;
    const blind = Math.max(this.left, this.right);
    let floor = blind;
    for (let at = 0; at < inputs.length; at++) {
      const input = inputs[at];
      if (at === ownInput) continue;
      const test =
        input.type === 'number'
          ? this.bestCut(at, input.values, floor + total * TIE_TOLERANCE)
          : this.bestLevels(at, input.codes, floor + total * TIE_TOLERANCE);
      if (!test) continue;
      rankAmong(found, test, this.most);
      if (found.length === this.most) floor = found[this.most - 1].score;
    }
    for (const test of found) {
      test.merit = (test.score - blind) / (total - blind);
      test.score /= total;
    }
    return found;
  }

  private bestCut(input: number, values: Float64Array, floor: number): Candidate | undefined {
    const { votes, node } = this;
    const order = node.orders[input];
    const present = node.presentEnd(input, values);
    let { left, right } = this;
    for (let i = present; i < node.end; i++) {
      left -= Math.max(0, votes[order[i]]);
      right += Math.min(0, votes[order[i]]);
    }
    let first = node.start;
    let last = present;
    let lead = 0;
    for (let seen = 0; seen < LEAST_ROWS && first < last; first++) {
      lead += votes[order[first]];
      seen += Number(votes[order[first]] !== 0);
    }
    for (let seen = 0; seen < LEAST_ROWS && last >= first;) seen += Number(votes[order[--last]] !== 0);

    // With `lead` more weight of the left below a cut, the rows that agree weigh right + lead, or reversed left - lead.
    const centre = (left - right) / 2;
    let reach = floor - (left + right) / 2;
    let best = -1;
    let bestLead = 0;
    for (let i = first; i <= last; i++) {
      if (Math.abs(lead - centre) > reach && values[order[i - 1]] < values[order[i]]) {
        reach = Math.abs(lead - centre) + floor * TIE_TOLERANCE;
        best = i;
        bestLead = lead;
      }
      lead += votes[order[i]];
    }
    if (best < 0) return undefined;
    const threshold = midpoint(values[order[best - 1]], values[order[best]]);
    return cutAt(input, threshold, Math.max(right + bestLead, left - bestLead), NaN, Number(bestLead < centre));
  }

  private bestLevels(input: number, codes: Int32Array, floor: number): Candidate | undefined {
    const { table, votes } = this;
    const placed = this.node.ownRows().filter((row) => votes[row] !== 0);
    table.fill(codes, placed, this.slots, this.node.weights);
    const sent = [0, 0];
    let agreeing = 0;
    const routes = table.present.map((code) => {
      const [left, right] = [table.sums[2 * code], table.sums[2 * code + 1]];
      const branch = left === right ? this.majority() : Number(right > left);
      agreeing += Math.max(left, right);
      sent[branch] += table.counts[code];
      return routeOf(code, branch);
    });
    return agreeing > floor && Math.min(sent[0], sent[1]) >= LEAST_ROWS ? byLevels(input, routes, agreeing) : undefined;
  }
}
