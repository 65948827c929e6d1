import { analysisFor, nameOf } from '../../analyses/registry';
import { tableNameOf } from '../../recipe/tables';
import { useProject } from '../state/project';
import { Choose } from './plain';
import { useScope, type ControlProps } from './scope';

export function AnalysisControl(props: ControlProps<string>) {
  const { root, source } = useScope();
  const offered = useProject().recipe.analyses.filter(
    (options) =>
      options.id !== root.id && tableNameOf(options) === tableNameOf(source) && analysisFor(options).attachment,
  );
  return (
    <>
      <Choose {...props} choices={offered.map((options) => [options.id, nameOf(options)])} />
      {offered.length === 0 && (
        <p className="soft">First add a model, a clustering or a map of this table under Analyses.</p>
      )}
    </>
  );
}

export function AnalysisOutputControl(props: ControlProps<string>) {
  const chosen = useProject().recipe.analyses.find(({ id }) => id === props.siblings.analysis);
  const outputs = Object.keys((chosen && analysisFor(chosen).attachment?.outputs) ?? {});
  return <Choose {...props} choices={outputs.map((name) => [name, name[0].toUpperCase() + name.slice(1)])} />;
}
