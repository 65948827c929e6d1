import { Button } from '@mantine/core';
import { counted, quoted, whole } from '../../core/words';
import type { Source } from '../../recipe/recipe';
import { ownerOfStep, tableNameOf } from '../../recipe/tables';
import type { Misfit } from '../../steps/append-preview';
import { TYPE_TITLES } from '../../table/column';
import { TypeIcon } from '../common/TypeIcon';
import { useQuery } from '../engine/useQuery';
import { repairAppend } from '../state/joining';
import { useProject } from '../state/project';
import { tableTitle } from '../state/table';
import './previews.css';
import { Remedy } from './Remedy';

const MOST_LISTED = 50;

const OUTCOMES: Record<Misfit['fault'], string> = {
  spelling: 'Separate columns',
  type: 'Becomes text',
  missing: 'Gets gaps',
};

function repairLabel({ name, repairs: [{ step }] }: Misfit): string {
  return step.kind === 'convert' ? `Treat as ${step.to}s` : `Rename to ${quoted(name)}`;
}

function PartCell({ part, fault }: { part: Misfit['parts'][number]; fault: Misfit['fault'] }) {
  if (!part) return <td className="soft">Not there</td>;
  return (
    <td>
      <span className="column-name" title={part.name}>
        <TypeIcon type={part.type} />
        <span className="clipped">{part.name}</span>
        {fault === 'type' && <span className="soft">{TYPE_TITLES[part.type].toLowerCase()}</span>}
      </span>
    </td>
  );
}

/** The columns that do not line up, for the append that ends `source`. */
export function AppendPreview({ source }: { source: Source }) {
  const project = useProject();
  const { answer: preview, answered, isPending } = useQuery('appendPreview', { source });
  const step = answered?.source.steps.at(-1);
  if (!preview || step?.kind !== 'append') return null;
  const { misfits, rowCounts, alignedCount } = preview;
  const titles = [tableNameOf(source), ...step.tables].map((name) => tableTitle(project, name));
  function repair(chosen: readonly Misfit[]) {
    // A second click must not add the same steps again.
    if (!isPending && step?.kind === 'append')
      repairAppend(
        chosen.flatMap(({ repairs }) => repairs),
        step.tables,
        ownerOfStep(source, source.steps.length - 1),
      );
  }
  const repairable = misfits.filter(({ repairs }) => repairs.length > 0);
  const aligned = `${counted(alignedCount, misfits.length ? 'other column lines' : 'column lines', misfits.length ? 'other columns line' : 'columns line')} up.`;
  return (
    <section className={`stage-pad step-preview${isPending ? ' outdated' : ''}`} aria-label="Columns">
      <div className="preview-scroll" role="group" aria-label="Columns that do not line up" tabIndex={0}>
        <table className="preview-table append-columns">
          <thead>
            <tr>
              {titles.map((title, at) => (
                <th key={at} scope="col">
                  <span className="clipped" title={title}>
                    {title}
                  </span>
                  <span className="soft">{counted(rowCounts[at], 'row')}</span>
                </th>
              ))}
              {misfits.length > 0 && <th scope="col">In the result</th>}
            </tr>
          </thead>
          <tbody>
            {misfits.slice(0, MOST_LISTED).map((misfit) => (
              <tr key={misfit.name}>
                {misfit.parts.map((part, at) => (
                  <PartCell key={at} part={part} fault={misfit.fault} />
                ))}
                <td>
                  <span className="column-name">
                    {OUTCOMES[misfit.fault]}
                    {misfit.repairs.length > 0 && (
                      <Button variant="default" size="compact-xs" onClick={() => repair([misfit])}>
                        {repairLabel(misfit)}
                      </Button>
                    )}
                  </span>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p className="soft">
        {misfits.length > MOST_LISTED && `And ${whole(misfits.length - MOST_LISTED)} more. `}
        {misfits.length ? aligned : 'Every column lines up.'}
      </p>
      {repairable.length > 1 && (
        <Remedy label="Line them up" onClick={() => repair(repairable)}>
          {whole(repairable.length)} columns differ only in how their names or values are written.
        </Remedy>
      )}
    </section>
  );
}
