const MONTHS = 120;

/** Monthly sales, each series with its own growth, wandering level, strength of season and noise. */
export const salesTable = (series) => ({
  rows: series * MONTHS,
  names: ['series', 'month', 'sales'],
  key: MONTHS,
  rowsFrom: ({ uniform, normal }) => {
    let level, growth, wander, noise, echo, season, error;
    return (row) => {
      const month = row % MONTHS;
      if (month === 0) {
        const swing = uniform() < 0.3 ? 0 : 0.15 * uniform();
        season = Array.from({ length: 12 }, () => swing * normal());
        [level, growth, wander] = [7 + normal(), 0.002 + 0.004 * normal(), 0.03 * uniform()];
        [noise, echo, error] = [0.01 + 0.15 * uniform(), 0.6 * uniform(), 0];
      }
      growth += 0.0002 * normal();
      level += growth + wander * normal();
      error = echo * error + noise * normal();
      const date = new Date(Date.UTC(2014, month)).toISOString().slice(0, 10);
      return [`item-${Math.floor(row / MONTHS)}`, date, Math.exp(level + season[month % 12] + error).toFixed(1)];
    };
  },
});

/** Searches twice for each series: without its last 18 months, to score them, and then on all of it. */
export const salesWorkload = (method, series) => ({
  table: salesTable(series),
  analysis: { kind: 'forecast', time: 'month', column: 'sales', by: ['series'], method, horizon: 18, holdout: 18 },
  quality: { name: 'sMAPE', of: (result) => result.test.smape },
});
