import { useElementSize, useMediaQuery } from '@mantine/hooks';
import { SquareDashedMousePointer, ZoomIn, ZoomOut } from 'lucide-react';
import { startTransition, useRef, useState, type MouseEvent } from 'react';
import type { Figure } from '../../present/figure';
import { useSubject } from '../blocks/subject';
import { Failure } from '../common/Boundary';
import { IconButton } from '../common/IconButton';
import { EditableFrame } from '../customise/EditableFrame';
import { SaveMenu } from '../image/SaveMenu';
import { useFitted } from '../presenting/useFitted';
import { clearSelection, selectBaskets, selectRows, selectWhere } from '../state/selection';
import { boxPick } from './box';
import { withPlotly } from './draw';
import { KeyBox } from './KeyBox';
import { usePalette } from './palette';
import { gridOf, type Ranges } from './panels';
import { actionOf, isSelectable, pickOf, type Pick } from './picks';
import { pictureOf } from './picture';
import './plot.css';
import { boxFor, zoomTo, type PanelPart } from './ranges';
import { useDrawing, type PlotTool } from './useDrawing';
import { useHighlight } from './useHighlight';
import { useTurn } from './useTurn';

const WORDS = {
  select: {
    drag: 'Drag a box to select rows. Shift adds to them.',
    enter: 'selects its rows, and Shift+Enter adds them',
  },
  zoom: { drag: 'Drag a box to zoom in.', enter: 'zooms in' },
};

export function FigureView({ figure: given }: { figure: Figure }) {
  const figure = useFitted(given);
  const { source, act } = useSubject();
  const { ref: sized, width: room } = useElementSize();
  const width = Math.floor(room);
  const { turn, handlers: turning } = useTurn();
  const isCloud = figure.panels.some(({ z }) => z);
  const canSelect = isSelectable(figure);

  // A map's ranges are at one scale only for the width that they were chosen at.
  const [zoom, setZoom] = useState<{ figure: Figure; width: number; ranges?: Ranges }>();
  const isZoomKept = zoom?.figure === figure && (zoom.width === width || !figure.panels[0].equalAxes);
  const zoomed = isZoomKept ? zoom.ranges : undefined;

  // On a touch screen a drag must still scroll the page, until a tool is chosen.
  const isTouched = useMediaQuery('(pointer: coarse)', false, { getInitialValueInEffect: false });
  const [chosen, choose] = useState<{ tool?: PlotTool; byKey?: boolean }>();
  const tool = chosen ? chosen.tool : isCloud || isTouched || !canSelect ? undefined : 'select';
  const buttons = { select: useRef<HTMLButtonElement>(null), zoom: useRef<HTMLButtonElement>(null) };

  const select = (pick: Pick, adds = false) =>
    'rows' in pick
      ? selectRows(pick.rows, { adds })
      : void ('baskets' in pick
          ? selectBaskets(source, pick.baskets, adds)
          : selectWhere(source, pick.condition, adds));
  const palette = usePalette();
  const highlight = useHighlight(figure);
  const { ref, drawn, failure } = useDrawing(
    figure,
    { width, palette, highlight, turn, zoomed, tool },
    {
      onClick(points, origins, adds) {
        const action = actionOf(points, origins);
        if (action) act(action);
        else if (canSelect) select(pickOf(points, origins), adds);
      },
      onBox: (panel, box, hidden, adds) => select(boxPick(panel, box, hidden), adds),
      onClear: clearSelection,
      onZoom: (ranges) => setZoom({ figure, width, ranges }),
    },
  );

  function take(part: PanelPart, adds: boolean) {
    const { element, panels, ranges, hidden } = drawn!;
    const panel = panels[part.panel];
    if (tool === 'select') return select(boxPick(panel, boxFor(part, ranges, panel), hidden()), adds);
    void withPlotly((Plotly) => Plotly.relayout(element, zoomTo(part, ranges, panel)));
  }
  function closeBox() {
    buttons[tool!].current!.focus();
    choose(undefined);
  }
  function zoomOut() {
    buttons.zoom.current!.focus();
    setZoom(undefined);
  }

  function picture() {
    const hidden = drawn?.hidden().flatMap((mark) => ('name' in mark && mark.name) || []);
    return pictureOf(given, { width, own: palette.own, highlight, turn, zoomed, hidden });
  }
  const choosing = (own: PlotTool) => ({
    ref: buttons[own],
    'aria-pressed': tool === own,
    // A click that counts no presses came from a key.
    onClick: ({ detail }: MouseEvent) =>
      choose(detail === 0 ? { tool: own, byKey: true } : { tool: tool === own ? undefined : own }),
  });
  const tools = (
    <>
      {zoomed && <IconButton label="Zoom out" icon={ZoomOut} onClick={zoomOut} />}
      {canSelect && <IconButton label="Select rows in a box" icon={SquareDashedMousePointer} {...choosing('select')} />}
      {!isCloud && <IconButton label="Zoom in on a box" icon={ZoomIn} {...choosing('zoom')} />}
      <SaveMenu title={figure.title} picture={picture} />
    </>
  );
  const turns = isCloud && !tool;
  const hint = turns
    ? 'Drag it or use the arrow keys to turn it.'
    : chosen?.tool && !chosen.byKey && WORDS[chosen.tool].drag;
  return (
    <EditableFrame title={figure.title} tools={tools} caption={[figure.caption, hint].filter(Boolean).join(' ')}>
      {failure && <Failure error={failure.error} />}
      <div className="plot-room">
        <div
          ref={sized}
          className="plot"
          role="img"
          aria-label={figure.title}
          data-drag={turns ? 'turn' : tool}
          style={{ height: gridOf(figure, width || 800).height }}
          {...(turns && turning)}
        >
          <div ref={ref} />
        </div>
        {chosen?.byKey && drawn && (
          <KeyBox
            key={tool}
            drawn={drawn}
            purpose={WORDS[tool!].enter}
            onTake={take}
            onClose={closeBox}
            // Not at once, or the box would go before the focus has arrived elsewhere.
            onLeave={() => startTransition(() => choose(undefined))}
          />
        )}
      </div>
    </EditableFrame>
  );
}
