import { Loader } from '@mantine/core';
import { CircleAlert, Plus } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { counted } from '../../core/words';
import { Picker } from '../common/Picker';
import { useQuery } from '../engine/useQuery';
import { goTo, isSamePlace, type Place } from '../state/place';
import { sourceOf, useProject } from '../state/project';
import { STEP_CHOICES } from '../steps/making';
import { AnalysisStanding } from './AnalysisStanding';
import { ANALYSIS_CHOICES } from './choices';
import './outline.css';
import { entriesOf, startAnalysis, startStep, type Entry } from './places';

const addButton = (label: string) => (open: () => void) => (
  <button type="button" className="outline-item outline-add plain-button" onClick={open}>
    <Plus aria-hidden />
    {label}
  </button>
);

interface ItemProps extends Entry {
  detail?: string;
  isOutdated?: boolean;
  state?: string;
}

/** The project at a glance: its data, its steps with their effects, and its analyses. */
export function Outline({ current, onGo }: { current: Place; onGo: () => void }) {
  const project = useProject();
  const source = sourceOf(project);
  const { data, steps, analyses } = entriesOf(project);
  const prepared = useQuery('outline', { source });
  const { answer: outline, isPending } = prepared;
  const effects = useQuery('effects', { source });
  const nav = useRef<HTMLElement>(null);
  useEffect(() => {
    // Sooner, it would lay the page out inside the task that made it.
    requestAnimationFrame(() => nav.current?.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest' }));
  }, [current]);

  const item = ({ place, icon: Icon, title, detail, state, isOutdated }: ItemProps) => (
    <li key={JSON.stringify(place)}>
      <button
        type="button"
        className="outline-item plain-button"
        title={title}
        data-state={state}
        aria-current={isSamePlace(place, current) ? 'page' : undefined}
        onClick={() => {
          goTo(place);
          onGo();
        }}
      >
        {state === 'failed' ? (
          <CircleAlert aria-hidden />
        ) : state === 'running' ? (
          <Loader className="outline-loader" size={14} aria-hidden />
        ) : (
          <Icon aria-hidden />
        )}
        <span className="outline-title wrapped">{title}</span>
        {detail && <span className={`outline-detail clipped${isOutdated ? ' outdated' : ''}`}> {detail}</span>}
      </button>
    </li>
  );
  const size = outline && `${counted(outline.rowCount, 'row')} × ${counted(outline.columns.length, 'column')}`;
  return (
    <nav ref={nav} className="outline" aria-label="Project">
      <h2 className="eyebrow">Data</h2>
      <ul className="plain-list">{item({ ...data, detail: size, isOutdated: isPending })}</ul>

      <h2 className="eyebrow">Prepare</h2>
      <ol className="plain-list">
        {steps.map((step, index) => {
          const effect = effects.answer?.length === steps.length ? effects.answer[index] : undefined;
          return item({
            ...step,
            detail: effect?.status === 'failed' ? 'Cannot run' : (effect?.text ?? '…'),
            state: effect?.status,
            isOutdated: effects.isPending,
          });
        })}
      </ol>
      <Picker
        label="Add a step"
        choices={STEP_CHOICES}
        onPick={(kind) => {
          startStep(kind, outline?.columns);
          onGo();
        }}
      >
        {addButton('Add step')}
      </Picker>

      <h2 className="eyebrow">Analyses</h2>
      <ul className="plain-list">
        {project.recipe.analyses.map((options, index) => (
          <AnalysisStanding key={options.id} {...{ options, source, effects, outline: prepared }}>
            {(standing) => item({ ...analyses[index], ...standing })}
          </AnalysisStanding>
        ))}
      </ul>
      <Picker
        label="Add an analysis"
        choices={ANALYSIS_CHOICES}
        onPick={(kind, search) => void startAnalysis(kind, search).then(onGo)}
      >
        {addButton('Add analysis')}
      </Picker>
    </nav>
  );
}
