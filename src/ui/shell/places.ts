import { ChartColumn, ChartScatter, CirclePlay, Group, Table2, TrendingUp, Wand2, type LucideIcon } from 'lucide-react';
import { analysisFor, nameOf } from '../../analyses/registry';
import type { ColumnOutline } from '../../engine/queries/outline';
import { stepFor } from '../../steps/registry';
import { addAnalysis, addSteps } from '../state/edits';
import { DATA, type Place } from '../state/place';
import type { Project } from '../state/project';
import { newStep } from '../steps/making';
import { soughtBy } from './sought';

// What the outline and the palette both list.

export const GROUP_ICONS: Record<string, LucideIcon> = {
  Explore: ChartColumn,
  Cluster: Group,
  Map: ChartScatter,
  Model: TrendingUp,
  Learn: CirclePlay,
};

export const startStep = (kind: string, columns: readonly ColumnOutline[] = []) =>
  addSteps([newStep(kind, columns)], { opens: true });

export const startAnalysis = (kind: string, search = '') => addAnalysis(kind, undefined, soughtBy(kind, search));

export interface Entry {
  place: Place;
  icon: LucideIcon;
  title: string;
}

export const entriesOf = ({ recipe, files }: Project): { data: Entry; steps: Entry[]; analyses: Entry[] } => ({
  data: { place: DATA, icon: Table2, title: files.get(recipe.data.file)!.name },
  steps: recipe.steps.map((step, index) => ({
    place: { view: 'step', index },
    icon: Wand2,
    title: stepFor(step).describe(step),
  })),
  analyses: recipe.analyses.map((options) => ({
    place: { view: 'analysis', id: options.id },
    icon: GROUP_ICONS[analysisFor(options).group],
    title: nameOf(options),
  })),
});
