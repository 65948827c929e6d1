import { expect, test } from 'vitest';
import { LIGHT } from '../../src/present/palette';
import { axisLayout } from '../../src/ui/plot/axes';

function ticksOf(range) {
  const panel = {
    x: { title: '', whole: true, range },
    y: { title: '' },
    marks: [{ type: 'line', x: [1, 2, 3], y: [0, 0, 0] }],
  };
  const { dtick, tickvals } = axisLayout(panel, 'x', [], { length: 600, room: 0, isTitled: true }, LIGHT);
  return { dtick, tickvals };
}

test('a count has a tick for each value only while the whole axis is short', () => {
  expect(ticksOf(undefined)).toEqual({ tickvals: [1, 2, 3] });
  expect(ticksOf([0, 3000])).toEqual({});
});
