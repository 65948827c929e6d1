import { expect, test } from 'vitest';
import { calendarOf } from '../../src/analyses/explore/periods';
import { LIGHT } from '../../src/present/palette';
import { axisLayout } from '../../src/ui/plot/axes';
import { CHARACTER_WIDTH } from '../../src/ui/plot/text';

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

function periodTicksOf(period, times, length = 700) {
  const panel = {
    x: { title: '', scale: 'date', period },
    y: { title: '' },
    marks: [{ type: 'line', x: times, y: times }],
  };
  return axisLayout(panel, 'x', [], { length, room: 0, isTitled: true }, LIGHT);
}

test('a period’s name stands under its mark, whether that is at its start or its middle', () => {
  const starts = [0, 1, 2].map((month) => Date.UTC(2024, month));
  const middles = [0, 1, 2].map((month) => (Date.UTC(2024, month) + Date.UTC(2024, month + 1)) / 2);
  for (const times of [starts, middles]) {
    const { tickvals, ticktext } = periodTicksOf('month', times);
    expect(ticktext).toEqual(['Jan 2024', 'Feb 2024', 'Mar 2024']);
    expect(tickvals.map(Date.parse)).toEqual(times);
  }
  expect(periodTicksOf('quarter', [Date.UTC(1969, 9), Date.UTC(1970, 0)]).ticktext).toEqual(['Q4 1969', 'Q1 1970']);
  expect(periodTicksOf('year', [Date.UTC(1900, 0), Date.UTC(1965, 0)], 200).ticktext).toEqual([
    '1900',
    '1920',
    '1940',
    '1960',
  ]);
});

test.each(['minute', 'hour', 'day', 'week', 'month', 'quarter', 'year'])(
  'names of %ss never run together',
  (period) => {
    const { startOf, indexOf } = calendarOf(period);
    for (const first of [1931, 2024].map((year) => indexOf(Date.UTC(year, 4, 9))))
      for (const count of [1, 2, 7, 30, 200, 5000])
        for (const length of [200, 500, 1200]) {
          const [low, high] = [startOf(first), startOf(first + count)];
          const { tickvals, ticktext } = periodTicksOf(period, [low, high], length);
          const pixels = tickvals.map((tick) => (length * Date.parse(tick)) / (high - low));
          expect(ticktext.length).toBeGreaterThan(0);
          for (let i = 1; i < pixels.length; i++)
            expect(pixels[i] - pixels[i - 1]).toBeGreaterThan(CHARACTER_WIDTH * ticktext[i].length);
        }
  },
);

test('one end of the user’s is given to plotly in its own units, unless it lies beyond the marks', () => {
  function endsOf(scale, limits) {
    const panel = {
      x: { title: '', scale, limits },
      y: { title: '' },
      marks: [{ type: 'line', x: [1, 50], y: [0, 0] }],
    };
    return axisLayout(panel, 'x', [], { length: 600, room: 0, isTitled: true }, LIGHT).autorangeoptions;
  }
  expect(endsOf('log', { max: 1000 })).toEqual({ maxallowed: 3 });
  expect(endsOf('date', { min: 5 })).toEqual({ minallowed: 5 });
  expect(endsOf('linear', { min: 60 })).toBeUndefined();
});
