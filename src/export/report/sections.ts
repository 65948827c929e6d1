import { version } from '../../../package.json';
import { listed, paragraphsOf, quoted } from '../../core/words';
import type { Block } from '../../present/presentation';
import type { ReportedOutcome, Report, TableDone } from './gather';
import type { OwnSteps, Preparation, StepDone } from './steps';

// What a report says, and in what order, whichever kind of file it becomes.

export type Passage =
  | { type: 'soft' | 'lede' | 'remarks' | 'fault'; text: string }
  | { type: 'notes'; notes: readonly string[] }
  | { type: 'steps'; steps: readonly StepDone[] }
  | { type: 'own-steps' | 'table-steps'; title: string; passages: Passage[] }
  | { type: 'blocks'; blocks: readonly Block[] };

export interface Section {
  title: string;
  passages: Passage[];
}

export const FAULT = 'This could not run.';

const said = (type: 'soft' | 'lede' | 'remarks', text?: string | false): Passage[] => (text ? [{ type, text }] : []);

const remarksOf = (remarks = '') => paragraphsOf(remarks).flatMap((text) => said('remarks', text));

function outcomeOf(outcome: ReportedOutcome): Passage[] {
  if ('error' in outcome) return [{ type: 'fault', text: outcome.error }];
  const { summary, notes, blocks } = outcome;
  return [...said('lede', summary.join(' ')), { type: 'notes', notes }, { type: 'blocks', blocks }];
}

const stepsOf = ({ steps, prepared }: Preparation): Passage[] => [
  ...said('lede', prepared && `The steps leave ${prepared}.`),
  { type: 'steps', steps },
];

const ownStepsOf = ({ title, steps, prepared }: OwnSteps): Passage => ({
  type: 'own-steps',
  title,
  passages: [{ type: 'steps', steps }, ...said('soft', prepared && `That leaves ${prepared}.`)],
});

function startOf({ start }: TableDone): Passage[] {
  if ('from' in start)
    return said('soft', `From the table ${quoted(start.from)}${start.size ? `, which has ${start.size}` : ''}`);
  const sheet = start.sheet ? `${quoted(start.sheet)} in ` : '';
  return [...said('soft', `From ${sheet}${start.fileName}`), ...outcomeOf(start.profile)];
}

/** An only table has no need of a name, and its data and its steps are a section each. */
function sectionsOfTables(tables: readonly TableDone[]): Section[] {
  const [first] = tables;
  if (tables.length === 1 && 'profile' in first.start)
    return [
      { title: 'The data', passages: outcomeOf(first.start.profile) },
      ...(first.steps.length ? [{ title: 'Preparation', passages: stepsOf(first) }] : []),
    ];
  return tables.map((table) => {
    const preparation: Passage = { type: 'table-steps', title: 'Preparation', passages: stepsOf(table) };
    return {
      title: `The table ${quoted(table.title)}`,
      passages: [...startOf(table), ...(table.steps.length ? [preparation] : [])],
    };
  });
}

/** What stands under the title. */
export function openingOf({ tables, remarks }: Report): Passage[] {
  const fileNames = new Set(tables.flatMap(({ start }) => ('fileName' in start ? start.fileName : [])));
  return [...said('soft', `Made with Assay ${version} from ${listed([...fileNames])}`), ...remarksOf(remarks)];
}

export const sectionsOf = ({ tables, results }: Report): Section[] => [
  ...sectionsOfTables(tables),
  ...results.map(({ title, table, remarks, ownSteps, outcome }) => ({
    title,
    passages: [
      ...said('soft', tables.length > 1 && `Of the table ${quoted(table)}`),
      ...remarksOf(remarks),
      ...ownSteps.map(ownStepsOf),
      ...outcomeOf(outcome),
    ],
  })),
];
