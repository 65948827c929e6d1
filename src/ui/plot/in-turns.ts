import type Stages from 'plotly.js/src/plot_api/subroutines';
import { nextTask } from './draw';

const TURN_MS = 30;

/** When the present turn began, for each plot that is being drawn in turns. */
const turnStarts = new WeakMap<Element, number>();

export function pauseBetween(stages: typeof Stages): void {
  for (const name of ['layoutStyles', 'drawData'] as const) {
    const stage = stages[name];
    stages[name] = (plot) => {
      if (performance.now() - (turnStarts.get(plot) ?? Infinity) < TURN_MS) return stage(plot);
      return nextTask().then(() => {
        turnStarts.set(plot, performance.now());
        return stage(plot);
      });
    };
  }
}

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
