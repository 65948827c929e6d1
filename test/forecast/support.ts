export const DAY = 864e5;

export const iso = (time) => new Date(time).toISOString().slice(0, 10);

export const dates = (from, length, step = 1) =>
  Array.from({ length }, (_, at) => iso(Date.parse(from) + at * step * DAY));

export const months = (year, length) => Array.from({ length }, (_, at) => iso(Date.UTC(year, at)));
