import { clamp } from '@mantine/hooks';
import { useLayoutEffect, useRef, useState, type KeyboardEvent } from 'react';
import type { Panel } from '../../present/figure';
import { boxAfter, FIRST_BOX, BOX_STEPS } from './box-keys';
import { categoriesOf, SIDES, type Side } from './categories';
import { axisId } from './panels';
import { boxFor, type PanelPart } from './ranges';
import { valueText } from './text';
import type { Drawn } from './useDrawing';

const TURNS: Record<string, number> = { PageUp: -1, PageDown: 1 };

function rangeText(panel: Panel, side: Side, [low, high]: number[]): string {
  const { names } = categoriesOf(panel, side);
  const show = (end: number) => valueText(panel[side], names[clamp(Math.round(end), 0, names.length - 1)] ?? end);
  return `${panel[side].title} ${show(low)} to ${show(high)}`;
}

interface Props {
  drawn: Drawn;
  /** What Enter does: "selects its rows". */
  purpose: string;
  onTake: (part: PanelPart, adds: boolean) => void;
  onClose: () => void;
  /** The focus has gone elsewhere. */
  onLeave: () => void;
}

/** A box over a plot that the keys move and size, in place of a drag. */
export function KeyBox({ drawn: { element, panels, ranges }, purpose, onTake, onClose, onLeave }: Props) {
  const [steps, setSteps] = useState<PanelPart>({ panel: 0, ...FIRST_BOX });
  const [x, y] = SIDES.map((side) => steps[side].map((step) => step / BOX_STEPS) as [number, number]);
  const part = { panel: Math.min(steps.panel, panels.length - 1), x, y };
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => frame.current!.focus(), []);

  function onKeyDown(event: KeyboardEvent) {
    const { key, shiftKey } = event;
    const moved = boxAfter(steps, event);
    if (moved) setSteps({ ...steps, ...moved });
    else if (key in TURNS) setSteps({ ...steps, panel: clamp(part.panel + TURNS[key], 0, panels.length - 1) });
    else if (key === 'Enter' || key === ' ') onTake(part, shiftKey);
    else if (key === 'Escape') onClose();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  const id = axisId(part.panel);
  const area = element.querySelector<SVGRectElement>(`.nsewdrag[data-subplot=x${id}y${id}]`)!.getBBox();
  const panel = panels[part.panel];
  const box = boxFor(part, ranges, panel);
  const spans = panel.z ? [] : SIDES.map((side) => rangeText(panel, side, box[side]));
  const keys = `Arrows move the box, and with Shift size it. Enter ${purpose}.${panels.length > 1 ? ' Page Down goes to the next panel.' : ''} Esc ends.`;
  return (
    <>
      <div
        ref={frame}
        className="key-box"
        role="application"
        aria-label={keys}
        tabIndex={-1}
        onKeyDown={onKeyDown}
        onBlur={onLeave}
        style={{
          left: area.x + x[0] * area.width,
          top: area.y + (1 - y[1]) * area.height,
          width: (x[1] - x[0]) * area.width,
          height: (y[1] - y[0]) * area.height,
        }}
      />
      <p className="block-caption">
        <output>{spans.join(', ')}</output> {keys}
      </p>
    </>
  );
}
