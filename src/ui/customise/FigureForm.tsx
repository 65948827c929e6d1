import { Button, NativeSelect } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { useEffect, useRef, type KeyboardEvent } from 'react';
import { LEGEND_PLACES } from '../../analyses/figure-options';
import { colouredInFigure } from '../../present/identity';
import { colourOf, usePalette } from '../plot/palette';
import { figureEditor } from '../state/figure-edits';
import { AxisFields, editableAxes } from './AxisFields';
import './customise.css';
import type { Editable } from './Customised';
import { TitleField } from './TitleField';

const LEGENDS = [
  { value: '', label: 'Automatic' },
  ...LEGEND_PLACES.map((value) => ({ value, label: value[0].toUpperCase() + value.slice(1) })),
];

/** A drag in the browser's picker gives many colours a second. */
const PICKING_MS = 80;

function Swatch({ name, colour, onChange }: { name: string; colour: string; onChange: (colour: string) => void }) {
  const input = useRef<HTMLInputElement>(null);
  const pick = useDebouncedCallback(onChange, { delay: PICKING_MS, flushOnUnmount: true });
  useEffect(() => void (input.current!.value = colour), [colour]);
  return (
    <label title={name}>
      <input ref={input} type="color" aria-label={`Colour of ${name}`} onChange={({ target }) => pick(target.value)} />
      <span className="clipped">{name}</span>
    </label>
  );
}

/** What the user may change of a figure. An empty field leaves it automatic. */
export function FigureForm({ id, block, identity, edits, onClose }: Editable & { onClose: () => void }) {
  const palette = usePalette();
  const editor = figureEditor(id, identity);
  const figure = block.type === 'figure' ? block : undefined;
  const hasLegend = figure?.panels.some(({ marks }) =>
    marks.some((mark) => mark.type !== 'heatmap' && 'name' in mark && mark.name && !('shade' in mark && mark.shade)),
  );
  const hasAccent = figure && colouredInFigure(figure).some(({ colour }) => colour === 'accent');
  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== 'Escape') return;
    event.preventDefault();
    event.stopPropagation();
    onClose();
  }
  return (
    <div className="figure-form" role="group" aria-label="Edit this figure" onKeyDown={onKeyDown}>
      <div className="figure-form-row">
        <TitleField
          label="Figure title"
          automatic={'title' in block ? block.title : undefined}
          title={edits.figure?.title}
          onChange={(title) => editor.set({ title })}
          autoFocus
        />
        {hasLegend && (
          <NativeSelect
            label="Legend"
            data={LEGENDS}
            value={edits.figure?.legend ?? ''}
            onChange={({ target }) => editor.set({ legend: LEGEND_PLACES.find((place) => place === target.value) })}
          />
        )}
      </div>
      {figure &&
        editableAxes(figure, identity).map((axis) => (
          <AxisFields key={JSON.stringify(axis.key)} editable={axis} edits={edits.figure?.axes} editor={editor} />
        ))}
      <div className="figure-form-foot">
        <div className="figure-form-colours">
          {hasAccent && (
            <Swatch name="Marks" colour={colourOf(palette)} onChange={(colour) => editor.set({ colour })} />
          )}
          {identity.levels.map(({ name, colour }) => (
            <Swatch
              key={colour}
              name={name}
              colour={colourOf(palette, colour)}
              onChange={(picked) => editor.setColour(name, picked)}
            />
          ))}
        </div>
        <div className="cluster">
          <Button variant="default" onClick={editor.reset}>
            Reset
          </Button>
          <Button onClick={onClose}>Done</Button>
        </div>
      </div>
    </div>
  );
}
