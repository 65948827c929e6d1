import { useElementSize, useMediaQuery } from '@mantine/hooks';
import { SquareDashedMousePointer, ZoomIn } from 'lucide-react';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type { Figure } from '../../present/figure';
import { Frame } from '../blocks/Frame';
import { useSubject } from '../blocks/subject';
import { Failure } from '../common/Boundary';
import { IconButton } from '../common/IconButton';
import { selectRows, selectWhere } from '../state/selection';
import { compose } from './compose';
import { listen, revisionOf, withPlotly } from './draw';
import type { Sight } from './map';
import { usePalette } from './palette';
import { gridOf } from './panels';
import { actionOf, boxPick, isSelectable, pickOf, type Pick } from './picks';
import { SaveMenu } from './SaveMenu';
import { useHighlight } from './useHighlight';
import { useTurn } from './useTurn';

const CONFIG = {
  displayModeBar: false,
  showTips: false,
  showAxisDragHandles: false,
  showAxisRangeEntryBoxes: false,
  doubleClick: 'reset',
} as const;

type Drag = 'select' | 'zoom' | false;

export function FigureView({ figure }: { figure: Figure }) {
  const { source, act } = useSubject();
  const { ref: sized, width } = useElementSize();
  const plot = useRef<HTMLDivElement>(null);
  const palette = usePalette();
  const highlight = useHighlight(figure);
  const { turn, handlers } = useTurn();
  const [zoom, setZoom] = useState<{ figure: Figure; width: number; sight: Sight }>();
  const zoomed = zoom?.figure === figure && zoom.width === width ? zoom.sight : undefined;
  const [failure, setFailure] = useState<{ error: unknown }>();

  const isCloud = figure.panels.some(({ z }) => z);
  const isMap = figure.panels.length === 1 && Boolean(figure.panels[0].equalAxes);
  const canSelect = isSelectable(figure);
  // On a touch screen a drag must still scroll the page, until a tool is chosen.
  const isTouched = useMediaQuery('(pointer: coarse)');
  const [chosenDrag, chooseDrag] = useState<Drag>();
  const drag = chosenDrag ?? (isCloud || isTouched || !canSelect ? false : 'select');

  const select = useEffectEvent((pick: Pick, adds = false) =>
    'rows' in pick ? selectRows(pick.rows, { adds }) : void selectWhere(source, pick.condition, adds),
  );

  // Any turn in the queue draws the newest state. Otherwise a figure that keeps changing would keep losing its place.
  const undrawn = useRef<Parameters<typeof withPlotly>[0]>(undefined);
  useEffect(() => {
    if (width === 0) return undefined;
    const element = plot.current!;
    element.ariaBusy = 'true';
    undrawn.current = async (Plotly) => {
      undrawn.current = undefined;
      const { data, layout, origins } = compose(figure, { width: Math.floor(width), palette, highlight, turn, zoomed });
      const drawn = await Plotly.react(
        element,
        data,
        { ...layout, dragmode: drag, uirevision: revisionOf(figure), selectionrevision: performance.now() },
        // plotly forgets the zoom of axes that share a scale, so a map's is kept here.
        isMap ? { ...CONFIG, doubleClick: false } : CONFIG,
      );
      listen(drawn, 'plotly_click', ({ points, event }) => {
        const action = actionOf(points, origins);
        if (action) act(action);
        else if (canSelect) select(pickOf(points, origins), event.shiftKey);
      });
      listen(drawn, 'plotly_selected', (event) => {
        if (!event?.range) return;
        select(boxPick(event, origins, figure.panels));
        void Plotly.relayout(element, { selections: [] } as object);
      });
      listen(drawn, 'plotly_deselect', () => select({ rows: [] }));
      listen(drawn, 'plotly_relayout', (changes) => {
        if (!isMap || !Object.keys(changes).some((key) => key.includes('range'))) return;
        const [x, y] = [drawn.layout.xaxis, drawn.layout.yaxis].map(({ range }) => [...range!]);
        setZoom({ figure, width, sight: { x, y } as Sight });
      });
      listen(drawn, 'plotly_doubleclick', () => setZoom(undefined));
      setFailure(undefined);
    };
    void withPlotly((Plotly) => undrawn.current?.(Plotly))
      .catch((error: unknown) => setFailure({ error }))
      .then(() => (element.ariaBusy = String(undrawn.current !== undefined)));
    return () => void (undrawn.current = undefined);
  }, [figure, width, palette, highlight, turn, zoomed, drag, canSelect, isMap, act]);

  useEffect(() => {
    const element = plot.current!;
    return () => void withPlotly((Plotly) => element.isConnected || Plotly.purge(element));
  }, []);

  const imageAs = (format: 'png' | 'svg') =>
    withPlotly((Plotly) =>
      Plotly.toImage(plot.current!, { format, width: null, height: null, scale: format === 'png' ? 2 : 1 }),
    );
  const tool = (mode: Drag) => ({
    'aria-pressed': drag === mode,
    onClick: () => chooseDrag(drag === mode ? false : mode),
  });
  const tools = (
    <>
      {canSelect && <IconButton label="Drag to select rows" icon={SquareDashedMousePointer} {...tool('select')} />}
      {!isCloud && <IconButton label="Drag to zoom; double-click to go back" icon={ZoomIn} {...tool('zoom')} />}
      <SaveMenu title={figure.title} imageAs={imageAs} />
    </>
  );
  const turns = isCloud && !drag;
  const caption = turns ? `${figure.caption ?? ''} Drag it or use the arrow keys to turn it.`.trim() : figure.caption;
  return (
    <Frame title={figure.title} tools={tools} caption={caption}>
      {failure && <Failure error={failure.error} />}
      <div
        ref={sized}
        className="plot"
        role="img"
        aria-label={figure.title}
        data-turns={turns || undefined}
        style={{ height: gridOf(figure, width || 800).height }}
        {...(turns && handlers)}
      >
        <div ref={plot} />
      </div>
    </Frame>
  );
}
