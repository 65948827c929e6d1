import { nextTask } from '../common/tasks';

/** plotly waits for one that returns a promise. */
export type PlotlyStage = (plot: Element, ...rest: unknown[]) => unknown;

/** A later drawing is seen as it goes, so only a long one is broken up. */
const TURN_MS = { first: 20, later: 45 };

/** For each plot that is being drawn: how long its turns are, and when the present one began. */
const turns = new WeakMap<Element, { length: number; start: number }>();

/** Nothing while the plot's turn lasts, and else the wait for its next. */
function nextTurn(plot: Element) {
  const turn = turns.get(plot);
  if (!turn || performance.now() - turn.start < turn.length) return undefined;
  return nextTask().then(() => void (turn.start = performance.now()));
}

/** The same stage of a drawing, with other tasks let in before and after it. */
export const inTurn =
  (stage: PlotlyStage): PlotlyStage =>
  (plot, ...rest) => {
    function run() {
      const output = stage(plot, ...rest);
      return nextTurn(plot)?.then(() => output) ?? output;
    }
    return nextTurn(plot)?.then(run) ?? run();
  };

/**
 * A drawing of many panels would hold the page up, so it lets other tasks in between plotly's stages. A first one is
 * made twice, to fit the margins, and stays hidden until it is whole.
 */
export async function inTurns<Output>(place: HTMLElement, draw: () => Promise<Output>): Promise<Output> {
  const isFirst = !place.querySelector('svg');
  turns.set(place, { length: isFirst ? TURN_MS.first : TURN_MS.later, start: performance.now() });
  if (isFirst) place.style.visibility = 'hidden';
  try {
    return await draw();
  } finally {
    turns.delete(place);
    place.style.visibility = '';
  }
}
