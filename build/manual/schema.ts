import * as z from 'zod';
import { memberOptions } from '../../src/learners/registry';
import { sharedOptions } from '../../src/learners/shared-options';
import { recipeSchema } from '../../src/recipe/recipe';
import { ownStepsOption, stepOptions } from '../../src/steps/registry';
import { validationOptions } from '../../src/validation/options';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** Parts that recur are written once, under `$defs`. */
const NAMES = new Map<z.core.$ZodType, string>([
  [stepOptions, 'step'],
  [ownStepsOption, 'ownSteps'],
  [memberOptions, 'member'],
  [sharedOptions.tune, 'tune'],
  [sharedOptions.classWeights, 'classWeights'],
  [validationOptions, 'validation'],
]);

/** Leaves out what only forms need. */
class EditorMeta extends z.core.$ZodRegistry<Record<string, unknown>> {
  override get(schema: z.core.$ZodType) {
    const { title, description } = z.globalRegistry.get(schema) ?? {};
    const given = Object.entries({ id: NAMES.get(schema), title, description }).filter(([, value]) => value);
    return given.length ? Object.fromEntries(given) : undefined;
  }
}

/** What may be written for a schema. The named parts that it refers to are added to `$defs`. */
export function jsonSchemaOf(schema: z.ZodType, $defs: Record<string, unknown> = {}): JsonSchema {
  const json = z.toJSONSchema(schema, {
    io: 'input',
    metadata: new EditorMeta(),
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      const entries = z.globalRegistry.get(zodSchema)?.entries as z.ZodType | undefined;
      if (entries) Object.assign(jsonSchema, { type: 'object', additionalProperties: jsonSchemaOf(entries, $defs) });
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
    },
  });
  const { $schema: _, $defs: named, ...rest } = json;
  Object.assign($defs, named);
  return rest;
}

export function recipeJsonSchema(): string {
  const $defs = {};
  const head = { $schema: 'https://json-schema.org/draft/2020-12/schema', title: 'Assay recipe' };
  return `${JSON.stringify({ ...head, ...jsonSchemaOf(recipeSchema, $defs), $defs }, null, 1)}\n`;
}
