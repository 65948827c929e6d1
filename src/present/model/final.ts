import type { Part } from '../../analyses/context';
import { showsFit, type FinalModel } from '../../analyses/model/final';
import { counted, quoted, rounded } from '../../core/words';
import { learnerFor, type Entrant } from '../../learners/registry';
import type { NodeMembers } from '../../learners/single-trees/members';
import type { Decision } from '../../metrics/classes';
import type { Block, Tab, TextBlock } from '../presentation';
import { fittedTarget, presentFit } from './fits';
import { equationBlock, type EquationFit } from './regression/coefficients';
import { ruleBlocks } from './tree/rules';

/** A model, and as much of its final fit as has come. */
export interface PresentedModel {
  target: string;
  formula: string;
  learner: Entrant;
  decision: Decision;
  final?: FinalModel | { error: string };
  awaits?: Part;
}

/** A fit's summary, and what its pictures are drawn from. */
interface Reported {
  fit: unknown;
  view: unknown;
  smearingFactor?: number;
}

const HAS_EQUATION = new Set<Entrant['kind']>(['linear', 'logistic', 'ridge', 'lasso', 'elastic-net']);

export const remark = (text: string, notes?: string[]): TextBlock => ({ type: 'text', text, notes });

export const decisionIn = (
  { classes = [], positive = '' }: { classes?: readonly string[]; positive?: string },
  { cutoff }: { cutoff: number },
): Decision => ({ classes, positive: classes.indexOf(positive), cutoff });

const allRows = (rows: number) => `all ${counted(rows, 'usable row')}`;
const failure = (error: string) => remark(`The final model cannot be fitted on all rows. ${error}`);

function equationOf(
  { target, formula, final, learner, decision }: PresentedModel,
  { fit, smearingFactor }: Reported,
): Block {
  const equation = fit as EquationFit;
  const fills = (final && 'fills' in final ? final.fills : []).map(
    ({ input, column, value }) =>
      `Where ${quoted(column)} was missing, ${input === column ? 'it' : quoted(input)} is ${typeof value === 'string' ? quoted(value) : rounded(value, 10)}.`,
  );
  const caption = [
    `The final model, fitted on ${allRows(equation.rows)}. The target and the inputs are as any steps leave them.`,
    ...fills,
    ...(learner.calibrate && decision.classes.length ? ['Its probabilities are calibrated afterwards.'] : []),
    ...(smearingFactor ? [`Smearing multiplies its predictions by ${rounded(smearingFactor, 10)}.`] : []),
  ];
  return { ...equationBlock(equation, fittedTarget(target, formula)), caption: caption.join(' ') };
}

/** The final model in writing, for a learner that has rules or an equation. `shown` is given where the result reports that model itself. */
function writtenTab(subject: PresentedModel, shown?: Reported): Tab | undefined {
  const { learner, final, awaits, target, decision } = subject;
  const hasRules = learnerFor(learner).rules !== undefined;
  if (!hasRules && !HAS_EQUATION.has(learner.kind)) return undefined;
  const title = hasRules ? 'Rules' : 'Equation';
  if (!hasRules && shown) return { title, blocks: [equationOf(subject, shown)] };
  if (!final) return { title, blocks: [], awaits };
  if ('error' in final) return { title, blocks: [failure(final.error)] };
  const reported = shown ?? final.report!;
  const blocks = final.rules
    ? ruleBlocks(final.rules, final, { target, decision, members: reported.view as NodeMembers })
    : [equationOf(subject, reported)];
  return { title, blocks };
}

/** The tab that shows the final model where the result reports no such fit. `name` is a comparison's for its winner. */
export function finalTab(subject: PresentedModel, name?: string, written = writtenTab(subject)): Tab {
  const { final, awaits, target, formula, decision } = subject;
  const title = 'Final model';
  const lead = (rows: string) =>
    `This is ${name === undefined ? 'the model' : `${quoted(name)}, which ranks best,`} fitted again on ${rows}. Predict and SQL use it. No rows are left to test it on, so the scores are those of the fit that was tested.`;
  if (!final) {
    const isBare = name !== undefined && !showsFit(subject.learner);
    return {
      title,
      awaits,
      blocks: isBare
        ? [
            remark(
              `Predict uses ${quoted(name)}, which ranks best, fitted again on all usable rows. It has no fit to show.`,
            ),
          ]
        : [],
    };
  }
  if ('error' in final) return { title, blocks: [failure(final.error)] };
  const { fit, view, notes } = final.report!;
  const about = {
    target: fittedTarget(target, formula),
    options: final.learner,
    view,
    decision,
    written,
    isReadOnly: true,
  };
  const { summary, blocks } = presentFit(fit, about);
  return {
    title,
    blocks: [
      remark(lead(allRows(final.rows))),
      ...(summary.length || notes.length ? [remark(summary.join(' '), notes)] : []),
      ...blocks,
    ],
  };
}

/** What a model's result says of the final model: above its own fit, among that fit's tabs, and in a tab beside it. */
export function besideFit(subject: PresentedModel, reported: Reported, isFinal: boolean) {
  if (isFinal) {
    const lead = remark('This is the final model, fitted on all usable rows. Predict and SQL use it.');
    return { lead, written: writtenTab(subject, reported), tabs: [] };
  }
  const written = writtenTab(subject);
  const lead = remark(
    `This is the model that was tested, fitted on the training rows alone. Predictions${written ? `, SQL and the ${written.title.toLowerCase()}` : ' and exports'} come from the final model, which is fitted on all rows.`,
  );
  const pointer = remark(
    'This is from the final model, which Predict uses, not from the tested fit above. The two can differ.',
  );
  return {
    lead,
    written: written && {
      ...written,
      blocks: written.blocks.length ? [pointer, ...written.blocks] : [],
      isRepeat: true,
    },
    tabs: [finalTab(subject, undefined, written)],
  };
}
