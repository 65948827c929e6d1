import { Loader } from '@mantine/core';
import {
  ChartColumn,
  ChartScatter,
  CircleAlert,
  Group,
  Plus,
  Table2,
  TrendingUp,
  Wand2,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { analysisFor, ANALYSES, nameOf } from '../../analyses/registry';
import { kindOf, titleOf } from '../../core/options';
import { counted } from '../../core/words';
import { stepFor } from '../../steps/registry';
import { Picker } from '../common/Picker';
import { useQuery } from '../engine/useQuery';
import { addAnalysis, addSteps } from '../state/edits';
import { DATA, goTo, isSamePlace, type Place } from '../state/place';
import { sourceOf, useProject } from '../state/project';
import { useRuns } from '../state/runs';
import { newStep, STEP_CHOICES } from '../steps/making';

const GROUP_ICONS: Record<string, LucideIcon> = {
  Explore: ChartColumn,
  Cluster: Group,
  Map: ChartScatter,
  Model: TrendingUp,
};

const ANALYSIS_CHOICES = ANALYSES.map((analysis) => ({
  value: kindOf(analysis),
  title: titleOf(analysis),
  description: analysis.options.meta()?.description,
  group: analysis.group,
}));

const addButton = (label: string) => (open: () => void) => (
  <button type="button" className="outline-item outline-add plain-button" onClick={open}>
    <Plus aria-hidden />
    {label}
  </button>
);

interface ItemProps {
  place: Place;
  icon: ReactNode;
  title: string;
  detail?: string;
  isOutdated?: boolean;
  state?: string;
}

/** The project at a glance: its data, its steps with their effects, and its analyses. */
export function Outline({ current, onGo }: { current: Place; onGo: () => void }) {
  const project = useProject();
  const source = sourceOf(project);
  const { steps, analyses } = project.recipe;
  const runs = useRuns();
  const { answer: outline, isPending } = useQuery('outline', { source });
  const effects = useQuery('effects', { source });

  const item = ({ place, icon, title, detail, state, isOutdated }: ItemProps) => (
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
        {state === 'failed' ? <CircleAlert aria-hidden /> : icon}
        <span className="outline-title">{title}</span>
        {detail && <span className={`outline-detail clipped${isOutdated ? ' outdated' : ''}`}> {detail}</span>}
      </button>
    </li>
  );
  const size = outline && `${counted(outline.rowCount, 'row')} × ${counted(outline.columns.length, 'column')}`;
  return (
    <nav className="outline" aria-label="Project">
      <h2 className="eyebrow">Data</h2>
      <ul className="plain-list">
        {item({
          place: DATA,
          icon: <Table2 aria-hidden />,
          title: project.file.name,
          detail: size,
          isOutdated: isPending,
        })}
      </ul>

      <h2 className="eyebrow">Prepare</h2>
      <ol className="plain-list">
        {steps.map((step, index) => {
          const effect = effects.answer?.length === steps.length ? effects.answer[index] : undefined;
          return item({
            place: { view: 'step', index },
            icon: <Wand2 aria-hidden />,
            title: stepFor(step).describe(step),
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
          addSteps([newStep(kind, outline?.columns ?? [])], { opens: true });
          onGo();
        }}
      >
        {addButton('Add step')}
      </Picker>

      <h2 className="eyebrow">Analyses</h2>
      <ul className="plain-list">
        {analyses.map((options) => {
          const analysis = analysisFor(options);
          const state = runs.get(options.id)?.progress.state;
          const Icon = GROUP_ICONS[analysis.group];
          const icon = state === 'running' ? <Loader size={14} aria-hidden /> : <Icon aria-hidden />;
          return item({ place: { view: 'analysis', id: options.id }, icon, title: nameOf(options), state });
        })}
      </ul>
      <Picker label="Add an analysis" choices={ANALYSIS_CHOICES} onPick={(kind) => void addAnalysis(kind).then(onGo)}>
        {addButton('Add analysis')}
      </Picker>
    </nav>
  );
}
