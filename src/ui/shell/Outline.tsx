import { useEffect, useMemo, useRef } from 'react';
import { tableNameOf } from '../../recipe/tables';
import { Picker } from '../common/Picker';
import { useQuery } from '../engine/useQuery';
import type { Place } from '../state/place';
import { sourceOf, useProject, type Project } from '../state/project';
import { tableTitle } from '../state/table';
import { AddTable } from '../tables/AddTable';
import { AnalysisStanding } from './AnalysisStanding';
import { ANALYSIS_CHOICES } from './choices';
import './outline.css';
import { addButton, OutlineContext, OutlineItem } from './OutlineItem';
import { OutlineTable } from './OutlineTable';
import { entriesOf, startAnalysis, type Entry } from './places';

/** With more tables and steps than this, the analyses would be out of sight. */
const MOST_LINES = 12;

/** Analyses of one table that follow each other, which share the answers about it. */
function Analyses({ project, start, entries }: { project: Project; start: number; entries: Entry[] }) {
  const analyses = project.recipe.analyses.slice(start, start + entries.length);
  const table = tableNameOf(analyses[0]);
  const source = sourceOf(project, table);
  const outline = useQuery('outline', { source });
  const effects = useQuery('effects', { source });
  const of = project.recipe.tables && tableTitle(project, table);
  return analyses.map((options, index) => (
    <AnalysisStanding key={options.id} {...{ options, source, effects, outline }}>
      {({ state, detail }) => (
        <OutlineItem {...entries[index]} state={state} detail={[of, detail].filter(Boolean).join(': ')} />
      )}
    </AnalysisStanding>
  ));
}

/** The project at a glance: its tables, their steps with their effects, and its analyses. */
export function Outline({ current, onGo }: { current: Place; onGo: () => void }) {
  const project = useProject();
  const { tables, analyses } = entriesOf(project);
  const lines = tables.reduce((sum, { steps }) => sum + 1 + steps.length, 0);
  const nav = useRef<HTMLElement>(null);
  useEffect(() => {
    // Sooner, it would lay the page out inside the task that made it.
    requestAnimationFrame(() => nav.current?.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest' }));
  }, [current]);
  const context = useMemo(() => ({ current, onGo }), [current, onGo]);
  const starts = project.recipe.analyses.flatMap(({ table }, at, all) =>
    at && table === all[at - 1].table ? [] : [at],
  );
  return (
    <nav ref={nav} className="outline" aria-label="Project">
      <OutlineContext value={context}>
        <div className="outline-head">
          <h2 className="eyebrow">{tables.length > 1 ? 'Tables' : 'Data'}</h2>
          <AddTable onDone={onGo} />
        </div>
        {tables.map((entry) => (
          <OutlineTable key={entry.name} entry={entry} isCrowded={lines > MOST_LINES} />
        ))}

        <h2 className="eyebrow">Analyses</h2>
        <ul className="plain-list">
          {starts.map((start, at) => (
            <Analyses key={at} project={project} start={start} entries={analyses.slice(start, starts[at + 1])} />
          ))}
        </ul>
        <Picker
          label="Add an analysis"
          choices={ANALYSIS_CHOICES}
          onPick={(kind, search) => void startAnalysis(kind, search).then(onGo)}
        >
          {addButton('Add analysis')}
        </Picker>
      </OutlineContext>
    </nav>
  );
}
