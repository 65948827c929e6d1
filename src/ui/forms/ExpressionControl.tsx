import { useQuery } from '../engine/useQuery';
import { CodeInput } from './CodeInput';
import { useScope, type ControlProps } from './scope';

export function ExpressionControl({ field, value = '', onChange, labelled }: ControlProps<string>) {
  const { source } = useScope();
  const { answer, isPending } = useQuery('expressionFault', value.trim() ? { source, text: value } : undefined);
  const change = (text: string) => onChange(text === '' && field.isOptional ? undefined : text);
  return <CodeInput labelled={labelled} value={value} onChange={change} fault={isPending ? null : answer} />;
}
