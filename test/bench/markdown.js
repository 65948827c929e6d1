// What the benchmarks' tables are written with.

export const digits = (value, count = 3) =>
  Number(value.toPrecision(count)).toLocaleString('en-US', { maximumFractionDigits: 8 });
export const geometricMean = (all) => Math.exp(all.reduce((sum, each) => sum + Math.log(each), 0) / all.length);
export const line = (cells) => console.log(`| ${cells.join(' | ')} |`);
