import * as z from 'zod';

// How the user wants figures to look. No result depends on any of it. `present/customise.ts` applies it.

export const LEGEND_PLACES = ['above', 'right', 'below', 'none'] as const;

const colour = z.string().regex(/^#[\da-fA-F]{6}$/, 'must be a colour such as “#0072b2”');
const end = z.union([z.number().min(-Number.MAX_VALUE).max(Number.MAX_VALUE), z.iso.date()]).optional();

const axisEdit = z.strictObject({
  /** The automatic title, with "…" for the name of `column`. The edit holds only for an axis that has both. */
  shows: z.string(),
  column: z.string().optional(),
  title: z.string().optional(),
  min: end,
  max: end,
});

const figureEdit = z.strictObject({
  /** The titles of the tabs that it is in, and then its own key. */
  figure: z.array(z.string()).min(1),
  title: z.string().optional(),
  legend: z.enum(LEGEND_PLACES).optional(),
  /** Of the marks that stand for no level. */
  colour: colour.optional(),
  axes: z.array(axisEdit).optional(),
});

/** Clusters and models are levels of no column. */
const levelColour = z.strictObject({ column: z.string().optional(), level: z.string(), colour });

export const figuresOption = z.array(figureEdit).optional().meta({ hidden: true });
export const coloursOption = z.array(levelColour).optional().meta({ hidden: true });

export type AxisEdit = z.output<typeof axisEdit>;
export type FigureEdit = z.output<typeof figureEdit>;
export type LevelColour = z.output<typeof levelColour>;
export type LegendPlace = (typeof LEGEND_PLACES)[number];
