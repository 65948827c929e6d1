import type { ComponentType } from 'react';
import * as z from 'zod';
import { levelName, type OptionMeta } from '../../core/options';
import { AnalysisControl, AnalysisOutputControl } from './attachment';
import { CentresControl, ClusterNamesControl } from './clusters';
import { ColumnControl, ColumnsControl, LevelControl } from './columns';
import { ExpressionControl } from './ExpressionControl';
import type { Field } from './field';
import { FutureInputsControl, OrderControl } from './forecast';
import { KindControl, ObjectControl } from './groups';
import { ItemsControl } from './ItemsControl';
import { LevelMapControl } from './LevelMapControl';
import { LevelOrderControl } from './LevelOrderControl';
import { LevelSetControl } from './LevelSetControl';
import { ClassWeightsControl, MetricControl, ReferenceLevelsControl } from './model/classes';
import { CurvesControl } from './model/CurvesControl';
import { FormulaControl } from './model/FormulaControl';
import { LayersControl } from './model/LayersControl';
import { LearnerControl } from './model/LearnerControl';
import { LearnersControl } from './model/LearnersControl';
import { MemberControl, MembersControl, VoteWeightsControl } from './model/members';
import { GridControl, TuneControl } from './model/tuning';
import { TestFromControl, ValidationControl } from './model/validation';
import { NestedColumnsControl } from './NestedColumnsControl';
import { ChoiceControl, ListControl, NumberControl, SwitchControl, TextControl } from './plain';
import type { ControlProps } from './scope';
import { SliderControl } from './SliderControl';
import { SortKeysControl } from './SortKeysControl';
import { StepsControl } from './StepsControl';
import { SummariesControl } from './SummariesControl';
import { JoinColumnsControl, JoinKeysControl, TableControl, TablesControl } from './tables';

type Control = ComponentType<ControlProps<never>>;

const WIDGETS: Partial<Record<NonNullable<OptionMeta['widget']>, unknown>> = {
  centres: CentresControl,
  clusterNames: ClusterNamesControl,
  column: ColumnControl,
  columns: ColumnsControl,
  nestedColumns: NestedColumnsControl,
  items: ItemsControl,
  level: LevelControl,
  levelMap: LevelMapControl,
  levelOrder: LevelOrderControl,
  levelSet: LevelSetControl,
  expression: ExpressionControl,
  steps: StepsControl,
  analysis: AnalysisControl,
  analysisOutput: AnalysisOutputControl,
  formula: FormulaControl,
  curves: CurvesControl,
  layers: LayersControl,
  learner: LearnerControl,
  learners: LearnersControl,
  member: MemberControl,
  members: MembersControl,
  voteWeights: VoteWeightsControl,
  tune: TuneControl,
  grid: GridControl,
  metric: MetricControl,
  classWeights: ClassWeightsControl,
  referenceLevels: ReferenceLevelsControl,
  validation: ValidationControl,
  testFrom: TestFromControl,
  futureInputs: FutureInputsControl,
  order: OrderControl,
  slider: SliderControl,
  sortKeys: SortKeysControl,
  summaries: SummariesControl,
  table: TableControl,
  tables: TablesControl,
  joinKeys: JoinKeysControl,
  joinColumns: JoinColumnsControl,
};

function byType({ core, meta }: Field): unknown {
  if (core instanceof z.ZodDiscriminatedUnion) return KindControl;
  if (core instanceof z.ZodObject) return ObjectControl;
  if (core instanceof z.ZodArray) return meta.widget ? undefined : ListControl;
  if (core instanceof z.ZodEnum || meta.labels) return ChoiceControl;
  if (core instanceof z.ZodBoolean) return SwitchControl;
  if (core instanceof z.ZodNumber) return NumberControl;
  return core instanceof z.ZodString || core === levelName ? TextControl : undefined;
}

/** The control that an option's widget names or its type implies. */
export const controlFor = (field: Field) =>
  ((field.meta.widget && WIDGETS[field.meta.widget]) ?? byType(field)) as Control | undefined;
