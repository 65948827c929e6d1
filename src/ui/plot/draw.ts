import type { Data, PlotlyHTMLElement, PlotMouseEvent, PlotSelectionEvent } from 'plotly.js';
import type { Figure } from '../../present/figure';
import { nextTask } from '../common/tasks';

let last: Promise<unknown> = Promise.resolve();

/** Runs `act` with plotly loaded, after the drawings before it and in a task of its own, so the page keeps answering. */
export function withPlotly<Output>(
  act: (plotly: typeof import('./plotly').Plotly) => Output | Promise<Output>,
): Promise<Output> {
  const next = last.then(async () => {
    const { Plotly } = await import('./plotly');
    await nextTask();
    return act(Plotly);
  });
  last = next.catch(() => {});
  return next;
}

const revisions = new WeakMap<Figure, number>();

/** A number that stays the same for as long as the figure does, so that what its legend hides outlasts a change of selection. */
export function revisionOf(figure: Figure): number {
  if (!revisions.has(figure)) revisions.set(figure, performance.now());
  return revisions.get(figure)!;
}

interface Events {
  plotly_click: PlotMouseEvent;
  plotly_selected: PlotSelectionEvent | undefined;
  plotly_deselect: undefined;
  plotly_doubleclick: undefined;
  plotly_relayout: object;
}

/** Replaces the plot's listener for an event. */
export function listen<Name extends keyof Events>(
  plot: PlotlyHTMLElement,
  name: Name,
  listener: (event: Events[Name]) => void,
): void {
  plot.removeAllListeners(name);
  plot.on(name as never, listener as never);
}

/** plotly's first drawing takes several times as long as its later ones, so it is made unseen, before one is waited for. */
export const warmUp = () =>
  withPlotly(async (Plotly) => {
    const element = document.createElement('div');
    const many = [...Array(500).keys()];
    const traces: Data[] = [
      { type: 'bar', x: [0, 1], y: [0, 1] },
      { mode: 'markers', x: many, y: many },
    ];
    await Plotly.newPlot(
      element,
      traces,
      { xaxis: { title: { text: 'x' }, automargin: true } },
      { displayModeBar: false },
    );
    Plotly.purge(element);
  });
