import { GitBranch, Table2, Wand2, type LucideIcon } from 'lucide-react';
import { analysisFor, nameOf } from '../../analyses/registry';
import type { ColumnOutline } from '../../engine/queries/outline';
import { dependentsOfTable } from '../../recipe/table-graph';
import { tablesOf } from '../../recipe/tables';
import { stepFor } from '../../steps/registry';
import { addAnalysis, addSteps } from '../state/edits';
import { startCombining } from '../state/joining';
import { gridOf, stepOf, type Place } from '../state/place';
import { currentProject, type Project } from '../state/project';
import { currentTable, tableTitle } from '../state/table';
import { branchTable } from '../state/table-edits';
import { newStep } from '../steps/making';
import { GROUPS } from './choices';
import { soughtBy } from './sought';

// What the outline and the palette both list.

/** These replace the rows, which other analyses may still want. So they start a table, under this name. */
const NEW_TABLES: Record<string, string> = { aggregate: 'summary', pivot: 'wide', unpivot: 'long' };

export function startStep(kind: string, columns: readonly ColumnOutline[] = []): void {
  const [step, table] = [newStep(kind, columns), currentTable()];
  const { recipe } = currentProject();
  const { tables, analyses } = dependentsOfTable(recipe, table);
  const isFreshBranch = tablesOf(recipe).get(table)!.from !== undefined && tables.length + analyses.length === 0;
  if (NEW_TABLES[kind] && !isFreshBranch) branchTable(table, [step], NEW_TABLES[kind]);
  else if (stepFor(step).tables) void startCombining(step, table);
  else addSteps([step], { opens: true });
}

export const startAnalysis = (kind: string, search = '') => addAnalysis(kind, undefined, soughtBy(kind, search));

export interface Entry {
  place: Place;
  icon: LucideIcon;
  title: string;
}

export interface TableEntry extends Entry {
  name: string;
  steps: Entry[];
}

export const entriesOf = (project: Project): { tables: TableEntry[]; analyses: Entry[] } => ({
  tables: [...tablesOf(project.recipe)].map(([name, { from, steps }]) => ({
    name,
    place: gridOf(name),
    icon: from === undefined ? Table2 : GitBranch,
    title: tableTitle(project, name),
    steps: steps.map((step, index) => ({
      place: stepOf({ table: name, index }),
      icon: Wand2,
      title: stepFor(step).describe(step),
    })),
  })),
  analyses: project.recipe.analyses.map((options) => ({
    place: { view: 'analysis', id: options.id },
    icon: GROUPS[analysisFor(options).group].icon,
    title: nameOf(options),
  })),
});
