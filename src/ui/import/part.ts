import type { Glimpse } from '../../engine/queries/reading';
import type { ReadOptions } from '../../table/read/options';

/** What each part of Import settings is given. */
export interface PartProps {
  glimpse: Glimpse;
  options: ReadOptions;
  onChange: (changes: ReadOptions) => void;
}
