import { isProblem } from '../../core/problem';
import type { Source } from '../../recipe/recipe';
import { stepFor } from '../../steps/registry';
import { evaluate } from '../../table/expression/evaluate';
import { parse, PlacedProblem } from '../../table/expression/syntax';
import { findColumn, type Table } from '../../table/table';
import { sketchOf } from './outline';
import type { Desk } from './query';

const MOST_CHANGES = 6;

const upTo = (source: Source, count: number) => ({ ...source, steps: source.steps.slice(0, count) });

export type Effect = { status: 'done' | 'failed'; text: string } | { status: 'off' | 'waiting' };

/** What each step did. Those after one that failed are waiting. */
export async function effects({ source }: { source: Source }, { workspace, work }: Desk): Promise<Effect[]> {
  const found: Effect[] = [];
  for (const [index, options] of source.steps.entries()) {
    if (options.off || found.some(({ status }) => status === 'failed')) {
      found.push({ status: options.off ? 'off' : 'waiting' });
      continue;
    }
    try {
      const text = await workspace.cached(source.data, ['effect', upTo(source, index + 1)], work, async (own) => {
        const before = await workspace.prepare(upTo(source, index), own);
        return stepFor(options).effect(before, await workspace.prepare(upTo(source, index + 1), own), options);
      });
      found.push({ status: 'done', text });
    } catch (error) {
      if (!isProblem(error)) throw error;
      found.push({ status: 'failed', text: error.message });
    }
  }
  return found;
}

/** The columns that the last step touched, before and after it. */
export async function lastChange({ source }: { source: Source }, { workspace, work }: Desk) {
  const before = await workspace.prepare(upTo(source, source.steps.length - 1), work);
  const after = await workspace.prepare(source, work);
  const spelt = JSON.stringify(source.steps.at(-1));
  const touched = (table: Table, other: Table) => {
    const changed = table.columns.filter((column) => findColumn(other, column.name) !== column);
    // A step that removes rows changes every column, so those that it names stand for all.
    const shown = before.rowNumbers === after.rowNumbers ? changed : changed.filter(({ name }) => spelt.includes(name));
    return { more: Math.max(0, shown.length - MOST_CHANGES), sketches: shown.slice(0, MOST_CHANGES).map(sketchOf) };
  };
  return { before: touched(before, after), after: touched(after, before) };
}

/** What is wrong with an expression and where, or nothing. */
export async function expressionFault({ source, text }: { source: Source; text: string }, { workspace, work }: Desk) {
  const table = await workspace.prepare(source, work);
  try {
    evaluate(parse(text), table);
    return null;
  } catch (error) {
    if (error instanceof PlacedProblem) return { message: error.message, ...error.span };
    throw error;
  }
}
