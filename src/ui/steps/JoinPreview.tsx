import { Anchor, Button } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { counted, quoted, whole } from '../../core/words';
import { upTo, type Source } from '../../recipe/recipe';
import { ownerOfStep, tableNameOf } from '../../recipe/tables';
import type { JoinOptions } from '../../steps/join/options';
import type { JoinPreview as Preview, RowGroup, SidePreview } from '../../steps/join/preview';
import { keyOf, useQuery } from '../engine/useQuery';
import { Grid } from '../grid/Grid';
import { setStep } from '../state/edits';
import { sourceOf, useProject } from '../state/project';
import { showRows } from '../state/selection';
import { tableTitle } from '../state/table';
import './previews.css';
import { Remedy } from './Remedy';

type Side = 'here' | 'there';
type Standing = keyof SidePreview;

/** A group of rows that the grid can list. */
interface Listing {
  side: Side;
  group: Standing | 'repeated' | 'near';
}

const HEADINGS: Record<Standing, string> = { matched: 'Match', unmatched: 'No match', gaps: 'Gap in the key' };

const PHRASES: Record<Listing['group'], string> = {
  matched: 'with a match',
  unmatched: 'with no match',
  gaps: 'with a gap in the key',
  repeated: 'whose key repeats',
  near: 'with a loose match',
};

const groupIn = (preview: Preview, { side, group }: Listing) =>
  group === 'repeated' || group === 'near' ? preview[group] : preview[side][group];

function isKept(keep: JoinOptions['keep'], side: Side, standing: Standing): boolean {
  if (standing === 'matched') return keep !== 'anti';
  return keep === 'full' || (side === 'here' && keep !== 'inner');
}

const examplesOf = ({ examples, hasMoreKeys }: RowGroup) => examples.join(', ') + (hasMoreKeys ? ', …' : '');

interface PartProps {
  preview: Preview;
  step: JoinOptions;
  titles: Record<Side, string>;
  /** A group's count, as a button that lists its rows. */
  countOf: (listing: Listing, text?: string) => ReactNode;
}

function Counts({ preview, step: { keep }, titles, countOf }: PartProps) {
  const sides = ['here', 'there'] as const;
  const hasGaps = sides.some((side) => preview[side].gaps.rows.length > 0);
  const standings: Standing[] = hasGaps ? ['matched', 'unmatched', 'gaps'] : ['matched', 'unmatched'];
  return (
    <table className="preview-table join-counts">
      <thead>
        <tr>
          <th scope="col">Rows of</th>
          {standings.map((standing) => (
            <th key={standing} scope="col">
              <i data-standing={standing} /> {HEADINGS[standing]}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {sides.map((side) => (
          <tr key={side}>
            <th scope="row">
              <span className="clipped" title={titles[side]}>
                {titles[side]}
              </span>
              <span className="match-bar">
                {standings.map((standing) => {
                  const { length } = preview[side][standing].rows;
                  return length > 0 && <i key={standing} data-standing={standing} style={{ flexGrow: length }} />;
                })}
              </span>
            </th>
            {standings.map((standing) => {
              const group = preview[side][standing];
              const fate = isKept(keep, side, standing) ? standing !== 'matched' && 'kept' : 'left out';
              return (
                <td key={standing}>
                  {countOf({ side, group: standing })} <span className="soft">{group.rows.length > 0 && fate}</span>
                  <span className="clipped soft" title={examplesOf(group)}>
                    {examplesOf(group)}
                  </span>
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Remedies({
  preview,
  step,
  titles,
  countOf,
  onChange,
}: PartProps & { onChange: (changes: Partial<JoinOptions>) => void }) {
  const { near, repeated, obstacle } = preview;
  return (
    <>
      {near && (
        <Remedy label="Match loosely" onClick={() => onChange({ loosely: true })}>
          {countOf({ side: 'here', group: 'near' }, counted(near.rows.length, 'row'))} would match but for{' '}
          {near.here === near.there ? (
            'the keys’ types.'
          ) : (
            <>
              type, letter case, spaces or leading zeros, as <q>{near.here}</q> and <q>{near.there}</q>.
            </>
          )}
        </Remedy>
      )}
      {repeated.keyCount > 0 && step.keep !== 'anti' && obstacle !== 'types' && (
        <Remedy label={step.many ? undefined : 'Repeat a row for each match'} onClick={() => onChange({ many: true })}>
          {counted(repeated.keyCount, 'key repeats', 'keys repeat')} in {quoted(titles.there)}, over{' '}
          {countOf({ side: 'there', group: 'repeated' }, counted(repeated.rows.length, 'row'))}: {examplesOf(repeated)}
        </Remedy>
      )}
    </>
  );
}

function ListedRows({ source, rows }: { source: Source; rows: Int32Array }) {
  const { answer: outline } = useQuery('outline', { source });
  return outline && <Grid source={source} outline={outline} only={{ id: keyOf(rows), rows }} />;
}

/** What matches and what does not, for the join that ends `source`. The rows behind a count take the place of `children`. */
export function JoinPreview({ source, step, children }: { source: Source; step: JoinOptions; children: ReactNode }) {
  const project = useProject();
  const { answer, answered, isPending } = useQuery('joinPreview', { source });
  const [listing, setListing] = useState<Listing>();
  // While the next answer is awaited, the last one is shown as what it was.
  const previewed = answered?.source.steps.at(-1);
  const preview = previewed?.kind === 'join' && previewed.table === step.table ? answer : undefined;
  const at = source.steps.length - 1;
  const titles = { here: tableTitle(project, tableNameOf(source)), there: tableTitle(project, step.table) };
  const rows = preview && listing && groupIn(preview, listing)?.rows;
  const listed = listing && rows?.length ? { ...listing, rows } : undefined;

  function countOf({ side, group }: Listing, text?: string) {
    const { length } = groupIn(preview!, { side, group })!.rows;
    if (length === 0) return <span className="soft">0</span>;
    const isListed = listing?.side === side && listing.group === group;
    return (
      <button
        type="button"
        className="plain-button row-count"
        aria-label={`${counted(length, 'row')} of ${titles[side]} ${PHRASES[group]}`}
        aria-pressed={isListed}
        onClick={() => setListing(isListed ? undefined : { side, group })}
      >
        {text ?? whole(length)}
      </button>
    );
  }
  const parts = preview && { preview, step, titles, countOf };
  return (
    <>
      {parts && (
        <section className={`stage-pad step-preview${isPending ? ' outdated' : ''}`} aria-label="Matches">
          <Counts {...parts} />
          <Remedies
            {...parts}
            onChange={(changes) => setStep(ownerOfStep(source, at).index, { ...step, ...changes })}
          />
        </section>
      )}
      {preview && (
        <div className="stage-pad preview-caption">
          <p>
            {listed ? (
              <>
                <strong>{counted(listed.rows.length, 'row')}</strong> of {quoted(titles[listed.side])}{' '}
                {PHRASES[listed.group]}
              </>
            ) : (
              <>
                {preview.obstacle ? 'The table before the join is below. ' : 'The result has '}
                {preview.obstacle === 'repeats' && 'With repeats, the result would have '}
                {preview.obstacle !== 'types' && (
                  <>
                    <strong>{counted(preview.rowCount, 'row')}</strong> and {counted(preview.columnCount, 'column')}.
                  </>
                )}
              </>
            )}
          </p>
          {listed?.side === 'there' && (
            <Anchor component="button" inherit onClick={() => showRows(step.table, listed.rows)}>
              Open in that table
            </Anchor>
          )}
          {listed && (
            <Button variant="default" size="compact-sm" onClick={() => setListing(undefined)}>
              Close
            </Button>
          )}
        </div>
      )}
      {listed ? (
        <ListedRows
          key={listed.side}
          source={listed.side === 'here' ? upTo(source, at) : sourceOf(project, step.table)}
          rows={listed.rows}
        />
      ) : (
        children
      )}
    </>
  );
}
