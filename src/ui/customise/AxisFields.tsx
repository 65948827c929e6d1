import { NumberInput, TextInput } from '@mantine/core';
import type { AxisEdit } from '../../analyses/figure-options';
import { toDigits } from '../../core/words';
import { rangeFault } from '../../present/customise';
import type { Axis, Figure } from '../../present/figure';
import { axisKeyer, isSameAxis, type AxisKey } from '../../present/identity';
import type { Identity } from '../../present/presentation';
import { useTyping } from '../forms/useTyping';
import { categoriesOf } from '../plot/categories';
import type { FigureEditor } from '../state/figure-edits';
import { TitleField } from './TitleField';

const SIDE_NAMES = { x: 'Across', y: 'Up', z: 'Depth' };

interface EditableAxis {
  key: AxisKey;
  axis: Axis;
  name: string;
  takesRange: boolean;
}

/** Panels that show the same on an axis share its edit. A map's ranges are tied to its one scale. */
export function editableAxes(figure: Figure, identity: Identity): EditableAxis[] {
  const keyOf = axisKeyer(figure, identity);
  const found: EditableAxis[] = [];
  for (const side of ['x', 'y', 'z'] as const) {
    const isShared = new Set(figure.panels.map((panel) => panel[side]?.title)).size === 1;
    for (const panel of figure.panels) {
      const axis = panel[side];
      const key = axis && keyOf(axis);
      if (!key || found.some((other) => isSameAxis(other.key, key))) continue;
      const takesRange = side !== 'z' && !panel.z && !panel.equalAxes && categoriesOf(panel, side).names.length === 0;
      const name = isShared && !panel.z ? SIDE_NAMES[side] : axis.title || SIDE_NAMES[side];
      found.push({ key, axis, name, takesRange });
    }
  }
  return found;
}

type End = AxisEdit['min'];

interface EndProps {
  label: string;
  'aria-label': string;
  error: boolean;
  end: End;
  onChange: (end: End) => void;
}

function DateEnd({ end = '', onChange, ...input }: EndProps) {
  const { text, type, handlers } = useTyping(String(end), (typed) =>
    onChange(/^\d{4}-/.test(typed) ? typed : undefined),
  );
  return <TextInput type="date" {...input} {...handlers} value={text} onChange={({ target }) => type(target.value)} />;
}

function NumberEnd({ format, end, onChange, ...input }: EndProps & Pick<Axis, 'format'>) {
  const unit = format === 'percent' ? 100 : 1;
  const shown = typeof end === 'number' ? (unit === 1 ? end : toDigits(end * unit, 15)) : '';
  const { text, type, handlers } = useTyping<number | string>(shown, (typed) =>
    onChange(typed !== '' && Number.isFinite(Number(typed)) ? Number(typed) / unit : undefined),
  );
  const sign = format && { percent: '%', duration: 's' }[format];
  return (
    <NumberInput
      {...input}
      {...handlers}
      placeholder="Automatic"
      rightSection={sign}
      hideControls
      value={text}
      onChange={type}
    />
  );
}

interface Props {
  editable: EditableAxis;
  edits?: readonly AxisEdit[];
  editor: FigureEditor;
}

export function AxisFields({ editable: { key, axis, name, takesRange }, edits, editor }: Props) {
  const edit = edits?.find((other) => isSameAxis(other, key));
  const fault = takesRange && edit && rangeFault(axis, edit);
  function endField(end: 'min' | 'max', label: string) {
    const field: EndProps = {
      label,
      'aria-label': `${name}: ${label}`,
      error: Boolean(fault),
      end: edit?.[end],
      onChange: (value) => editor.setAxis(key, { [end]: value }),
    };
    return axis.scale === 'date' ? <DateEnd {...field} /> : <NumberEnd {...field} format={axis.format} />;
  }
  return (
    <div className="figure-form-row">
      <TitleField
        label={`${name}: title`}
        automatic={axis.title}
        title={edit?.title}
        onChange={(title) => editor.setAxis(key, { title })}
      />
      {takesRange && endField('min', 'From')}
      {takesRange && endField('max', 'To')}
      {fault && <p role="alert">{fault}</p>}
    </div>
  );
}
