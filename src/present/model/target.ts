import type { DateSplit } from '../../analyses/model/drift';
import { quoted } from '../../core/words';
import type { Block } from '../presentation';

// What a model and a comparison both say of their target.

export const positiveWords = ({ classes, positive }: { classes?: readonly string[]; positive?: string }) =>
  classes?.length === 2 ? [`The positive class, the one to find, is ${quoted(positive!)}.`] : [];

/** Other shares to hold out are random too, so they go. */
export function dateSplitOffer(dateSplit: DateSplit | undefined, options: object): Block[] {
  if (!dateSplit) return [];
  const changes = { validation: dateSplit, ...('splits' in options && { splits: undefined }) };
  return [
    { type: 'actions', actions: [{ label: `Test on the latest rows, from ${dateSplit.from}`, options: changes }] },
  ];
}
