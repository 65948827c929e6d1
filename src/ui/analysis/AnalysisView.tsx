import { CopyPlus } from 'lucide-react';
import { useDeferredValue } from 'react';
import { analysisOptions, type AnalysisOptions } from '../../analyses/registry';
import { seenBy } from '../../recipe/seen-by';
import { IconButton } from '../common/IconButton';
import { useQuery } from '../engine/useQuery';
import { variantFor } from '../forms/field';
import { OptionsForm } from '../forms/OptionsForm';
import { Panes } from '../shell/Panes';
import { appendAnalysis, setAnalysis } from '../state/edits';
import { currentProject, sourceOf, useProject } from '../state/project';
import { startRun } from '../state/runs';
import { TablePicker } from '../tables/TablePicker';
import { Pager } from './Pager';
import { RemoveButton } from './RemoveButton';
import { Stage } from './Stage';
import { WordingButton } from './WordingButton';

/** The engine starts on the change while the page is still drawing it. */
function change(options: AnalysisOptions, control?: string): void {
  setAnalysis(options, control);
  const project = currentProject();
  // As the recipe has it, where it may have followed a renamed column.
  void startRun(project, project.recipe.analyses.find(({ id }) => id === options.id) ?? options);
}

function Options({ options }: { options: AnalysisOptions }) {
  const shared = sourceOf(useProject(), options.table);
  const source = seenBy(options, shared);
  const own = useQuery('outline', { source });
  // Where the analysis's own steps fail, the form must stay, to mend them in.
  const fallback = useQuery('outline', own.error ? { source: { ...shared, steps: [] } } : undefined);
  const outline = useDeferredValue(own.answer ?? fallback.answer);
  if (!outline) return null;
  return (
    <OptionsForm
      schema={variantFor(analysisOptions, options.kind).schema}
      options={options}
      source={source}
      columns={outline.columns}
      onChange={change}
    />
  );
}

export function AnalysisView({ options }: { options: AnalysisOptions }) {
  const tools = (
    <>
      <WordingButton options={options} />
      <IconButton label="Duplicate this analysis" icon={CopyPlus} onClick={() => appendAnalysis(options, options.id)} />
      <RemoveButton options={options} />
    </>
  );
  const aside = (
    <>
      <TablePicker options={options} />
      <Options key={options.table} options={options} />
    </>
  );
  return (
    <Panes asideTitle="Options" asideTools={tools} aside={aside}>
      <Stage options={options} />
      <Pager id={options.id} />
    </Panes>
  );
}
