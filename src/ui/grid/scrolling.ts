export const ROW_HEIGHT = 28;
export const HEAD_HEIGHT = 84;
/** What the header gains where columns have descriptions: two lines. */
export const DESCRIPTION_HEIGHT = 30;

/** Browsers cap an element's height, Firefox at about 17 million pixels. A longer table scrolls faster instead. */
const TALLEST = 8_000_000;

/** Where rows lie for a scroll position. `viewHeight` is the room under the header. */
export function rowGeometry(rowCount: number, viewHeight: number) {
  const fullHeight = rowCount * ROW_HEIGHT;
  const height = Math.min(fullHeight, TALLEST);
  const speed = fullHeight > height ? (fullHeight - viewHeight) / (height - viewHeight) : 1;
  return {
    height,
    firstAt: (scrollTop: number) => Math.floor((scrollTop * speed) / ROW_HEIGHT),
    topOf: (row: number, scrollTop: number) => row * ROW_HEIGHT - scrollTop * (speed - 1),
    /** The nearest scroll position at which the row is wholly in view. */
    reveal: (row: number, scrollTop: number) =>
      Math.min(
        Math.floor((row * ROW_HEIGHT) / speed),
        Math.max(scrollTop, Math.ceil(((row + 1) * ROW_HEIGHT - viewHeight) / speed)),
      ),
  };
}

/** Rows and columns are fetched in whole runs around those in view, so that a little scrolling needs no new request. */
export const runAround = (first: number, last: number, run: number) => [
  Math.max(0, Math.floor(first / run) - 1) * run,
  (Math.ceil(last / run) + 1) * run,
];
