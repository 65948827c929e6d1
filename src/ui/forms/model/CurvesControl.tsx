import { columnsIn } from '../../../table/formula/edit';
import { Checklist } from '../Checklist';
import { useDescriptions, type ControlProps } from '../scope';
import { useModel } from './ModelScope';
import { useFactors } from './useFactors';

/** Only a column that the model uses has a curve. */
export function CurvesControl({ value = [], onChange, labelled }: ControlProps<string[]>) {
  const used = new Set(columnsIn([...useFactors()]));
  const descriptions = useDescriptions();
  const items = useModel().facts.columns.flatMap(({ name, type }) =>
    used.has(name) ? [{ name, type, description: descriptions.get(name) }] : [],
  );
  const change = (names: string[]) => onChange(names.length > 0 ? names : undefined);
  return <Checklist labelled={labelled} items={items} chosen={value} onChange={change} />;
}
