import { counted, rounded } from '../../../core/words';
import type { StepInput } from '../../../steps/registry';
import { codeList, type MissingCodes } from '../../../table/missing-codes';
import { namesOf, type QualityCheck, type Profiled } from './finding';

type Coded = Profiled & { missingCodes: MissingCodes };

const codesOf = (columns: Coded[]) =>
  [...new Set(columns.flatMap(({ missingCodes }) => missingCodes.codes))].sort((a, b) => a - b);

/** One column's code may be another's real value, as 99 is among ages. */
function canShareStep(columns: Coded[]): boolean {
  const codes = codesOf(columns);
  return columns.every(({ missingCodes: { least, greatest } }) =>
    codes.every((code) => code < least || code > greatest),
  );
}

function stepsFor(columns: Coded[]): StepInput[] {
  const groups: Coded[][] = [];
  for (const column of columns) {
    const group = groups.find((members) => canShareStep([...members, column]));
    if (group) group.push(column);
    else groups.push([column]);
  }
  return groups.map((group) => ({ kind: 'missing', columns: namesOf(group), codes: codesOf(group).map(String) }));
}

export const noAnswerCodes: QualityCheck<Coded> = {
  tag: 'Missing codes',
  level: 'warning',
  find: (columns) => columns.filter((column): column is Coded => column.missingCodes !== undefined),
  one: ({ missingCodes: { codes, rows, least, greatest } }) =>
    `is ${codeList(codes, 'or')} in ${counted(rows, 'row')}, while its other values ` +
    `${least === greatest ? `are ${rounded(least)}` : `lie between ${rounded(least)} and ${rounded(greatest)}`}. ` +
    'That usually stands for no answer, but every analysis takes it as a number.',
  many: 'seem to have codes for no answer',
  fixes: (columns) => [{ label: `Treat ${codeList(codesOf(columns))} as missing`, steps: stepsFor(columns) }],
};
