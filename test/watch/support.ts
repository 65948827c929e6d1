import { watchOptions } from '../../src/analyses/watch/options';
import { presentWatch } from '../../src/present/watch';
import { openTable } from '../support/workspace';

/** Runs a `watch` analysis on plain columns, as far as the scenes that the player is given. */
export async function watched(data, options, steps = []) {
  const asked = { kind: 'watch', ...options };
  const result = await openTable(data).result(steps, { id: 'w', ...asked });
  const { summary, blocks } = presentWatch(result, { id: 'w', ...watchOptions.parse(asked) });
  const [block] = blocks;
  return { result, summary, block, scenes: block.scenes, last: block.scenes.at(-1) };
}

export const ordinary = (data, options) => openTable(data).result([], { id: 'o', ...options });
