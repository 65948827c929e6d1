import { describe, expect, test } from 'vitest';
import { analyse } from '../support/tables';
import { dates, DAY, iso, months } from './support';

const seriesOf = (time, options = {}, value = time.map((_, at) => at + 1)) =>
  analyse({ time, value }, { kind: 'seasons', time: 'time', column: 'value', ...options });
const next = (time, options = {}) =>
  analyse(
    { time, value: time.map((_, at) => at % 5) },
    { kind: 'forecast', time: 'time', column: 'value', method: 'naive', horizon: 2, ...options },
  );
const isWeekday = (day) => new Date(day).getUTCDay() % 6 !== 0;

test.each([45_352, 20_240_301])('dates written as numbers from %i are not taken for weeks', async (first) =>
  expect((await next([first, first + 1, first + 8], { every: 'week' })).error).toContain('look like dates'),
);

describe('the spacing and the season follow from the dates', () => {
  const monthEnds = months(2023, 14).map((day) => iso(Date.parse(day) - DAY));
  test.each([
    ['months', months(2023, 14), 12, ['2024-03-01', '2024-04-01']],
    ['month ends', monthEnds, 12, ['2024-02-29', '2024-03-31']],
    [
      'last working days',
      ['2024-02-29', '2024-03-29', '2024-04-30', '2024-05-31', '2024-06-28'],
      12,
      ['2024-07-01', '2024-08-01'],
    ],
    ['quarters from February', ['2023-02-15', '2023-05-15', '2023-08-15'], 4, ['2023-11-15', '2024-02-15']],
    [
      'years that are 365 days each',
      ['2021-01-01', '2022-01-01', '2023-01-01', '2024-01-01'],
      1,
      ['2025-01-01', '2026-01-01'],
    ],
    ['Thursdays before 1970', dates('1969-01-02', 9, 7), 52, ['1969-03-06', '1969-03-13']],
    ['four weeks', dates('2024-01-01', 20, 28), 13, ['2025-07-14', '2025-08-11']],
    ['days', dates('2024-02-01', 28), 7, ['2024-02-29', '2024-03-01']],
    ['working days', dates('2024-01-01', 33).filter(isWeekday), 5, ['2024-02-05', '2024-02-06']],
    ['hours', [9, 10, 11].map((hour) => `2024-01-01 ${hour}:30`), 24, ['2024-01-01T12:30:00', '2024-01-01T13:30:00']],
    ['numbers', [1990, 1995, 2000], 1, [2005, 2010]],
  ])('%s', async (_, time, period, ahead) => {
    expect(await next(time.toReversed())).toMatchObject({ period, forecast: { time: ahead } });
  });

  test('a missing row is a gap, which is filled and listed', async () => {
    const { values, gaps, notes } = await seriesOf(months(2024, 6).toSpliced(2, 1), {}, [1, 2, 4, 5, 6]);
    expect(values).toEqual([1, 2, null, 4, 5, 6]);
    expect(gaps).toMatchObject([{ time: '2024-03-01', expected: 3 }]);
    expect(notes[0]).toContain('“value” has a gap in 1 month');
  });

  test('repeated and uneven dates are named, with the fix', async () => {
    expect((await next([...months(2022, 30), '2022-03-01'])).error).toMatch(
      /“time” has repeated dates: 2022-03-01 is in 2 rows.*"every": "month"/,
    );
    expect((await next(['2024-01-01', '2024-01-02', '2024-01-09', '2024-01-30'])).error).toMatch(
      /unevenly spaced.* 1 to 21 days.*"every": "day"/,
    );
    expect((await next([202311, 202312, 202401, 202402])).error).toContain('unevenly spaced');
  });

  test('a span past the limit is refused before it is laid out', async () => {
    expect((await next([1, 2, 9e12], { every: 'day' })).error).toContain('the limit is 100,000');
  });
});

describe('totals by period', () => {
  test('an empty period is 0, but a gap for a mean or where its rows lack the value', async () => {
    const time = ['2024-01-01', '2024-01-20', '2024-03-10', '2024-04-05', '2024-05-31'];
    const value = [1, 2, 4, null, 8];
    expect((await seriesOf(time, { every: 'month' }, value)).values).toEqual([3, 0, 4, null, 8]);
    expect((await seriesOf(time, { every: 'month', summary: 'mean' }, value)).values).toEqual([1.5, null, 4, null, 8]);
  });

  test.each([
    ['days to the month’s end', dates('2024-01-01', 91), 'month', ['2024-01-01', '2024-03-01']],
    ['days that lack the last', dates('2024-01-01', 90), 'month', ['2024-01-01', '2024-02-01']],
    [
      'working days to a month’s last Friday',
      dates('2024-01-01', 91).filter(isWeekday),
      'month',
      ['2024-01-01', '2024-03-01'],
    ],
    ['working days to a Thursday', dates('2024-01-01', 32).filter(isWeekday), 'week', ['2024-01-01', '2024-01-22']],
    ['days from late in a month', dates('2024-01-25', 67), 'month', ['2024-02-01', '2024-03-01']],
    ['days from early in a month', dates('2024-01-04', 88), 'month', ['2024-01-01', '2024-03-01']],
    ['the firsts of nine months', months(2024, 9), 'quarter', ['2024-01-01', '2024-07-01']],
    [
      'month ends from February to August',
      months(2024, 9)
        .slice(2)
        .map((day) => iso(Date.parse(day) - DAY)),
      'quarter',
      ['2024-04-01', '2024-04-01'],
    ],
    [
      'a last day that stops at noon',
      dates('2024-01-01', 9)
        .flatMap((day) => [`${day} 12:00`, `${day} 18:00`])
        .slice(0, -1),
      'day',
      ['2024-01-01', '2024-01-08'],
    ],
  ])('only whole periods are history: %s', async (_, days, every, ends) => {
    const { time } = await seriesOf(days, { every });
    expect([time[0], time.at(-1)]).toEqual(ends);
  });

  test('the unfinished period is forecast first, unless it is kept', async () => {
    const days = dates('2024-01-01', 70);
    const { forecast, notes } = await next(days, { every: 'month' });
    expect(forecast.time[0]).toBe('2024-03-01');
    expect(notes[0]).toContain('The last month (Mar 2024) is unfinished');
    expect((await next(days, { every: 'month', keepUnfinished: true })).forecast.time[0]).toBe('2024-04-01');
  });
});

test('days have a weekly and a yearly season, and their parts add up to them', async () => {
  const days = dates('2021-01-04', 1100);
  const value = days.map(
    (_, at) => 100 + 10 * Number(at % 7 === 5) + 30 * Math.sin((2 * Math.PI * at) / 365.25) + Math.sin(at * at),
  );
  const { trend, seasonal, longSeasonal, remainder, outliers } = await seriesOf(days, {}, value.with(500, 400));
  expect(Math.max(...longSeasonal)).toBeCloseTo(30, -1);
  expect(seasonal[1048] - seasonal[1047]).toBeCloseTo(10, -0.5);
  expect(trend[9] + seasonal[9] + longSeasonal[9] + remainder[9]).toBeCloseTo(value[9]);
  expect(outliers).toMatchObject([{ time: days[500], value: 400 }]);
});
