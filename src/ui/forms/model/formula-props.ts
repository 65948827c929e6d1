import type { Formula } from '../../../table/formula/formula';
import type { Term } from '../../../table/formula/pieces';

export interface FormulaProps {
  formula: Formula;
  dot: readonly string[];
  terms: readonly Term[];
  onChange: (formula: string) => void;
}
