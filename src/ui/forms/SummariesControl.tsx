import { Button, TextInput } from '@mantine/core';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import type * as z from 'zod';
import { counted } from '../../core/words';
import { summaryName } from '../../steps/aggregate';
import { SUMMARY_LABELS, SUMMARY_TYPES, summaryTitle, USUAL_SUMMARY, type Statistic } from '../../steps/summaries';
import type { ColumnType } from '../../table/column';
import { WrappingSelect } from '../common/WrappingSelect';
import { Checklist } from './Checklist';
import { ColumnSelect } from './columns';
import { fieldsOf, type Field } from './field';
import { ItemList } from './ItemList';
import { useScope, type ControlProps } from './scope';
import { useTyping } from './useTyping';

type Summary = Parameters<typeof summaryName>[0];

/** The statistics that the option allows, and whether a summary's name is that of a new column or a heading. */
function rulesOf({ core }: Field) {
  const fields = fieldsOf((core as z.ZodArray<z.ZodType>).element);
  const allowed = Object.keys(fields.find(({ key }) => key === 'with')!.meta.labels!) as Statistic[];
  return { allowed, namesColumn: fields.some(({ meta }) => meta.mentions === 'output') };
}

const suits = (statistic: Statistic, type?: ColumnType) => !type || SUMMARY_TYPES[statistic].includes(type);

interface FieldsProps {
  summary: Summary;
  place: number;
  namesColumn: boolean;
  allowed: Statistic[];
  onChange: (summary: Summary, option: keyof Summary) => void;
}

function SummaryFields({ summary, place, allowed, namesColumn, onChange }: FieldsProps) {
  const { columns } = useScope();
  const typeOf = (column: string) => columns.find(({ name }) => name === column)?.type;
  const name = useTyping(summary.into ?? '', (into) => onChange({ ...summary, into: into || undefined }, 'into'));
  function choose(column: string) {
    const type = typeOf(column);
    onChange(
      { ...summary, column, with: !type || suits(summary.with, type) ? summary.with : USUAL_SUMMARY[type] },
      'column',
    );
  }
  const offered = allowed.filter((each) => each === summary.with || suits(each, typeOf(summary.column)));
  return (
    <>
      <ColumnSelect label={`Column of summary ${place}`} value={summary.column} onChange={choose} />
      <WrappingSelect
        aria-label={`Summary ${place}`}
        data={offered.map((value) => ({ value, label: SUMMARY_LABELS[value] }))}
        value={summary.with}
        onChange={(event) => onChange({ ...summary, with: event.currentTarget.value as Statistic }, 'with')}
      />
      <TextInput
        aria-label={`Name of summary ${place}`}
        leftSection={<span className="soft">as</span>}
        leftSectionPointerEvents="none"
        placeholder={namesColumn ? summaryName({ ...summary, into: undefined }) : summaryTitle(summary)}
        {...name.handlers}
        value={name.text}
        onChange={(event) => name.type(event.currentTarget.value)}
      />
    </>
  );
}

/** The same summaries of many columns. */
function ManySummaries({
  allowed,
  isNew,
  onDone,
}: {
  allowed: Statistic[];
  isNew: (summary: Summary) => boolean;
  onDone: (added: Summary[]) => void;
}) {
  const { columns } = useScope();
  const [names, setNames] = useState<string[]>([]);
  const [statistics, setStatistics] = useState<string[]>(['mean']);
  const added = columns
    .filter(({ name }) => names.includes(name))
    .flatMap(({ name, type }) =>
      allowed
        .filter((each) => statistics.includes(each) && suits(each, type))
        .map((each) => ({
          column: name,
          with: each,
        })),
    )
    .filter(isNew);
  return (
    <div className="fields nested">
      <Checklist labelled={{ label: 'Of each of' }} items={columns} chosen={names} onChange={setNames} />
      <Checklist
        labelled={{ label: 'Take' }}
        items={allowed.map((name) => ({ name, label: SUMMARY_LABELS[name] }))}
        chosen={statistics}
        onChange={setStatistics}
      />
      <div className="cluster">
        <Button size="compact-sm" disabled={added.length === 0} onClick={() => onDone(added)}>
          Add {counted(added.length, 'summary', 'summaries')}
        </Button>
        <Button size="compact-sm" variant="default" onClick={() => onDone([])}>
          Cancel
        </Button>
      </div>
    </div>
  );
}

export function SummariesControl({
  field,
  path,
  value: summaries = [],
  onChange,
  siblings,
  labelled,
}: ControlProps<Summary[]>) {
  const { columns } = useScope();
  const [isAddingMany, setAddingMany] = useState(false);
  const isNew = (summary: Summary) =>
    summaries.every((other) => other.column !== summary.column || other.with !== summary.with);
  const taken = [siblings.by, siblings.rows, siblings.value].flat();
  // Measurements come before identifiers, dates and text.
  const isMeasured = ({ type, role }: (typeof columns)[number]) => Number(type === 'number' && !role);
  const next = columns
    .filter(({ name }) => !taken.includes(name))
    .sort((a, b) => isMeasured(b) - isMeasured(a))
    .map(({ name, type }) => ({ column: name, with: USUAL_SUMMARY[type] }))
    .find(isNew);
  const draw = (summary: Summary, at: number) => (
    <SummaryFields
      summary={summary}
      place={at + 1}
      {...rulesOf(field)}
      onChange={(changed, option) => onChange(summaries.with(at, changed), `${path}.${at}.${option}`)}
    />
  );
  function addMany(added: Summary[]) {
    setAddingMany(false);
    if (added.length) onChange([...summaries, ...added]);
  }
  return (
    <ItemList label={labelled.label} noun="summary" items={summaries} onChange={onChange} draw={draw}>
      {isAddingMany ? (
        <ManySummaries allowed={rulesOf(field).allowed} isNew={isNew} onDone={addMany} />
      ) : (
        <div className="cluster">
          <Button
            variant="subtle"
            size="compact-sm"
            leftSection={<Plus aria-hidden />}
            onClick={() => onChange([...summaries, next ?? { column: '', with: 'sum' }])}
          >
            Add a summary
          </Button>
          <Button variant="subtle" size="compact-sm" onClick={() => setAddingMany(true)}>
            Add many
          </Button>
        </div>
      )}
    </ItemList>
  );
}
