import { Button, TextInput } from '@mantine/core';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import { counted } from '../../core/words';
import { summaryName } from '../../steps/aggregate';
import { SUMMARY_LABELS, SUMMARY_TYPES, type Statistic } from '../../steps/summaries';
import type { ColumnType } from '../../table/column';
import { WrappingSelect } from '../common/WrappingSelect';
import { Checklist } from './Checklist';
import { ColumnSelect } from './columns';
import { ItemList } from './ItemList';
import { useScope, type ControlProps } from './scope';
import { useTyping } from './useTyping';

type Summary = Parameters<typeof summaryName>[0];

const STATISTICS = Object.keys(SUMMARY_LABELS) as Statistic[];

const suits = (statistic: Statistic, type?: ColumnType) => !type || SUMMARY_TYPES[statistic].includes(type);

/** What is most often wanted of each type. */
const USUAL_SUMMARY = { number: 'sum', date: 'max', category: 'distinct' } satisfies Record<ColumnType, Statistic>;

interface FieldsProps {
  summary: Summary;
  place: number;
  onChange: (summary: Summary, option: keyof Summary) => void;
}

function SummaryFields({ summary, place, onChange }: FieldsProps) {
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
  const offered = STATISTICS.filter((each) => each === summary.with || suits(each, typeOf(summary.column)));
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
        placeholder={summaryName({ ...summary, into: undefined })}
        {...name.handlers}
        value={name.text}
        onChange={(event) => name.type(event.currentTarget.value)}
      />
    </>
  );
}

/** The same summaries of many columns. */
function ManySummaries({
  isNew,
  onDone,
}: {
  isNew: (summary: Summary) => boolean;
  onDone: (added: Summary[]) => void;
}) {
  const { columns } = useScope();
  const [names, setNames] = useState<string[]>([]);
  const [statistics, setStatistics] = useState<string[]>(['mean']);
  const added = columns
    .filter(({ name }) => names.includes(name))
    .flatMap(({ name, type }) =>
      STATISTICS.filter((each) => statistics.includes(each) && suits(each, type)).map((each) => ({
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
        items={STATISTICS.map((name) => ({ name, label: SUMMARY_LABELS[name] }))}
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
  const keys = Array.isArray(siblings.by) ? siblings.by : [];
  // Measurements come before identifiers, dates and text.
  const isMeasured = ({ type, role }: (typeof columns)[number]) => Number(type === 'number' && !role);
  const next = columns
    .filter(({ name }) => !keys.includes(name))
    .sort((a, b) => isMeasured(b) - isMeasured(a))
    .map(({ name, type }) => ({ column: name, with: USUAL_SUMMARY[type] }))
    .find(isNew);
  const draw = (summary: Summary, at: number) => (
    <SummaryFields
      summary={summary}
      place={at + 1}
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
        <ManySummaries isNew={isNew} onDone={addMany} />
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
