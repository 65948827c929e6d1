import type { PlotData, PlotDatum, PlotlyHTMLElement } from 'plotly.js';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type { Figure, Mark, Panel } from '../../present/figure';
import { nextTask } from '../common/tasks';
import type { Box } from './box';
import { compose, type Origin, type Setting } from './compose';
import { listen, revisionOf, withPlotly } from './draw';
import { inTurns } from './in-turns';
import type { Ranges } from './panels';
import { draggedBox, rangesOf } from './ranges';

const CONFIG = {
  displayModeBar: false,
  showTips: false,
  showAxisDragHandles: false,
  showAxisRangeEntryBoxes: false,
  doubleClick: false,
} as const;

export type PlotTool = 'select' | 'zoom';

export interface Drawn {
  element: PlotlyHTMLElement;
  /** As they lie on the page, so a cloud's is flat. */
  panels: Panel[];
  ranges: Ranges;
  /** The marks that are switched off in the legend just now. */
  hidden: () => Mark[];
}

interface Handlers {
  onClick: (points: PlotDatum[], origins: Origin[], adds: boolean) => void;
  onBox: (panel: Panel, box: Box, hidden: Mark[], adds: boolean) => void;
  onClear: () => void;
  /** With no ranges, the whole figure is wanted again. */
  onZoom: (ranges?: Ranges) => void;
}

/** Keeps a figure drawn in the element that is given `ref`. */
export function useDrawing(figure: Figure, setting: Setting & { tool?: PlotTool }, handlers: Handlers) {
  const { width, palette, highlight, turn, zoomed, tool } = setting;
  const ref = useRef<HTMLDivElement>(null);
  const [drawn, setDrawn] = useState<Drawn>();
  const [failure, setFailure] = useState<{ error: unknown }>();
  const current = useEffectEvent(() => handlers);

  // plotly's event for a box does not say which keys were held.
  const isShifted = useRef(false);

  // Any turn in the queue draws the newest state. Otherwise a figure that keeps changing would keep losing its place.
  const undrawn = useRef<Parameters<typeof withPlotly>[0]>(undefined);
  useEffect(() => {
    if (width === 0) return undefined;
    const place = ref.current!;
    place.ariaBusy = 'true';
    undrawn.current = async (Plotly) => {
      undrawn.current = undefined;
      const { data, layout, origins, panels } = compose(figure, { width, palette, highlight, turn, zoomed });
      // Asking for its size lays the page out now, rather than inside plotly's own long task.
      place.getBoundingClientRect();
      await nextTask();
      const legend = { ...layout.legend, uirevision: revisionOf(figure) };
      const isResized = ((place as Partial<PlotlyHTMLElement>).layout?.width ?? width) !== width;
      const element = await inTurns(place, () =>
        Plotly.react(place, data, { ...layout, legend, dragmode: tool ?? false }, CONFIG),
      );
      // plotly leaves a legend that now takes fewer lines where the old margin ended, over the plot.
      if (isResized && layout.showlegend) await Plotly.relayout(element, { showlegend: true });
      const hidden = () =>
        origins.filter((_, at) => (element.data[at] as PlotData).visible === 'legendonly').map(({ mark }) => mark);
      listen(element, 'plotly_click', ({ points, event }) => current().onClick(points, origins, event.shiftKey));
      listen(element, 'plotly_selected', (event) => {
        if (!event?.range) return;
        const { panel, box } = draggedBox(event);
        current().onBox(panels[panel], box, hidden(), isShifted.current);
        void Plotly.relayout(element, { selections: [] } as object);
      });
      listen(element, 'plotly_deselect', () => current().onClear());
      listen(element, 'plotly_relayout', (changes) => {
        if (Object.keys(changes).some((key) => key.includes('range'))) current().onZoom(rangesOf(element));
      });
      listen(element, 'plotly_doubleclick', () => current().onZoom());
      setDrawn({ element, panels, ranges: rangesOf(element), hidden });
      setFailure(undefined);
    };
    void withPlotly((Plotly) => undrawn.current?.(Plotly))
      .catch((error: unknown) => setFailure({ error }))
      .then(() => (place.ariaBusy = String(undrawn.current !== undefined)));
    return () => void (undrawn.current = undefined);
  }, [figure, width, palette, highlight, turn, zoomed, tool]);

  useEffect(() => {
    const place = ref.current!;
    place.onpointerdown = ({ shiftKey }) => void (isShifted.current = shiftKey);
    return () => void withPlotly((Plotly) => place.isConnected || Plotly.purge(place));
  }, []);
  return { ref, drawn, failure };
}
