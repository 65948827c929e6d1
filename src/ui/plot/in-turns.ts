import { nextTask } from '../common/tasks';

/** plotly waits for one that returns a promise. */
export type Stage = (plot: Element, ...rest: unknown[]) => unknown;

const TURN_MS = 20;

/** When the present turn began, for each plot that is being drawn in turns. */
const turnStarts = new WeakMap<Element, number>();

/** Nothing while the plot's turn lasts, and else the wait for its next. */
function nextTurn(plot: Element) {
  if (performance.now() - (turnStarts.get(plot) ?? Infinity) < TURN_MS) return undefined;
  return nextTask().then(() => void turnStarts.set(plot, performance.now()));
}

/** The same stage of a drawing, with other tasks let in before and after it. */
export const inTurn =
  (stage: Stage): Stage =>
  (plot, ...rest) => {
    function run() {
      const output = stage(plot, ...rest);
      return nextTurn(plot)?.then(() => output) ?? output;
    }
    return nextTurn(plot)?.then(run) ?? run();
  };

/**
 * A first drawing is made twice, to fit the margins, and with many panels would hold the page up. So it lets other
 * tasks in between plotly's stages, and stays hidden until it is whole.
 */
export async function inTurnsIfFirst<Output>(place: HTMLElement, draw: () => Promise<Output>): Promise<Output> {
  if (place.querySelector('svg')) return draw();
  turnStarts.set(place, performance.now());
  place.style.visibility = 'hidden';
  try {
    return await draw();
  } finally {
    turnStarts.delete(place);
    place.style.visibility = '';
  }
}
