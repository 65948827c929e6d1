import {
  CalendarClock,
  ChartColumn,
  ChartScatter,
  CirclePlay,
  Group,
  LayoutDashboard,
  Scale,
  ScanSearch,
  TrendingUp,
  type LucideIcon,
} from 'lucide-react';
import type { AnalysisGroup } from '../../analyses/analysis';
import { ANALYSES } from '../../analyses/registry';
import { kindOf, titleOf } from '../../core/kinds';

/** The groups of analyses, in the order of the menu, each under the question that it answers. */
export const GROUPS: Record<AnalysisGroup, { question: string; icon: LucideIcon }> = {
  Show: { question: 'Make a chart or a table', icon: LayoutDashboard },
  Explore: { question: 'What does the data look like?', icon: ChartColumn },
  Test: { question: 'Is a difference or a relation real?', icon: Scale },
  Model: { question: 'What explains or predicts a column?', icon: TrendingUp },
  Forecast: { question: 'What comes next?', icon: CalendarClock },
  Cluster: { question: 'Which rows belong together?', icon: Group },
  Map: { question: 'What do many columns come down to?', icon: ChartScatter },
  Patterns: { question: 'What goes together, and what stands out?', icon: ScanSearch },
  Learn: { question: 'How does it work?', icon: CirclePlay },
};

export const ANALYSIS_CHOICES = Object.entries(GROUPS).flatMap(([name, { question, icon }]) =>
  ANALYSES.filter(({ group }) => group === name).map((analysis) => ({
    value: kindOf(analysis),
    title: titleOf(analysis),
    description: analysis.options.meta()?.description,
    keywords: `${kindOf(analysis)} ${analysis.keywords ?? ''} ${name}`,
    group: question,
    icon,
  })),
);
