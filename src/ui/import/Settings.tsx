import { readOptions, type Guess } from '../../table/read/options';
import { fieldsOf } from '../forms/field';
import { Choose } from '../forms/plain';
import { GapMarks } from './GapMarks';
import type { PartProps } from './part';

const FIELDS = fieldsOf(readOptions).filter(({ key, meta }) => !meta.hidden && key !== 'missing');
const MOST_LABEL_CHOICES = 2000;

const plain = (names: readonly string[]) => names.map((name): [string, string] => [name, name]);

interface Props extends PartProps {
  doubts: readonly Guess[];
  contradicted: readonly string[];
}

/** The settings that apply to this file. Each says what was guessed, and one that the file leaves open or contradicts is marked. */
export function Settings({ glimpse, doubts, contradicted, options, onChange }: Props) {
  const { format, settings, sheets, names, rawRows } = glimpse;
  const hasLayout = settings.header !== undefined;
  const applies: Record<string, boolean> = {
    // Numbers and dates that were misread stand as text, so nothing shows that these two are needed.
    decimal: hasLayout,
    dateOrder: hasLayout,
    quote: format === 'csv',
    longRows: format === 'csv',
    extraRows: hasLayout,
    label: true,
  };
  const listed: Record<string, [string, string][]> = {
    sheet: plain(sheets),
    label: plain(names.slice(0, MOST_LABEL_CHOICES)),
    header: [['0', 'No header'], ...rawRows.map((_, at): [string, string] => [String(at + 1), `Row ${at + 1}`])],
  };
  return (
    <div className="import-settings">
      {FIELDS.map((field) => {
        const { key, meta } = field;
        const [given, used] = [options, settings].map((all) =>
          (all as Record<string, string | number>)[key]?.toString(),
        );
        if (!applies[key] && given === undefined && used === undefined) return null;
        const choices = listed[key] ?? Object.entries(meta.labels!);
        const guess = given === undefined && (choices.find(([value]) => value === used)?.[1] ?? used);
        const isDoubted = contradicted.includes(key) || (given === undefined && doubts.includes(key as Guess));
        return (
          <div key={key} data-doubted={isDoubted || undefined} title={meta.description}>
            <Choose
              field={field}
              path={key}
              siblings={options}
              choices={choices}
              value={given}
              labelled={{
                label: isDoubted ? `${meta.title} (please check)` : meta.title!,
                placeholder: guess ? `Guess: ${guess}` : meta.placeholder,
              }}
              onChange={(value) =>
                onChange(
                  key === 'sheet'
                    ? { sheet: value, header: undefined }
                    : { [key]: key === 'header' && value ? Number(value) : value },
                )
              }
            />
          </div>
        );
      })}
      <GapMarks glimpse={glimpse} options={options} onChange={onChange} />
    </div>
  );
}
