import { createContext, useContext, useMemo, type ComponentType } from 'react';
import type { ColumnOutline } from '../../engine/queries/outline';
import type { Source } from '../../recipe/recipe';
import type { Field, Values } from './field';

/** What every control in a form may need to know. */
export interface Scope {
  /** The table that the options refer to, and its columns. */
  source: Source;
  columns: readonly ColumnOutline[];
  /** The whole form's values. */
  root: Values;
  /** Replaces the whole form's values, for a choice that others depend on. */
  setRoot: Change<Values>;
  /** What is wrong, by the option's path joined with dots. */
  errors: ReadonlyMap<string, string>;
  /** Handed down rather than imported, because controls and groups of controls hold each other. */
  controlFor(field: Field): ComponentType<ControlProps<never>> | undefined;
}

export const ScopeContext = createContext<Scope | undefined>(undefined);

export const useScope = () => useContext(ScopeContext)!;

/** The descriptions of the scope's columns, by name. */
export function useDescriptions() {
  const { columns } = useScope();
  return useMemo(() => new Map(columns.map(({ name, description }) => [name, description])), [columns]);
}

/** `path` names the control that made the change, where that is not the one being told. */
export type Change<Value> = (value: Value | undefined, path?: string) => void;

export interface ControlProps<Value = unknown> {
  field: Field;
  path: string;
  value: Value | undefined;
  onChange: Change<Value>;
  /** The object that this option is a part of. */
  siblings: Values;
  /** Changes several of that object's options at once. */
  onSiblingsChange?: (changes: Values) => void;
  /** Props that label a Mantine input. */
  labelled: { label: string; placeholder?: string; error?: string };
}
