import { createContext, useContext } from 'react';
import type { Action } from '../../present/presentation';
import type { Source } from '../../recipe/recipe';

/** What the blocks on screen are about. */
export interface Subject {
  /** The analysis, if they are of one. */
  id?: string;
  /** The table that their conditions refer to. */
  source: Source;
  act(action: Action): void;
}

export const SubjectContext = createContext<Subject | undefined>(undefined);

export const useSubject = () => useContext(SubjectContext)!;
