import type { AxisEdit } from '../analyses/figure-options';
import { targetNameIn } from '../analyses/model/options';
import type { AnalysisOptions } from '../analyses/registry';
import { withNamesAs } from './column-names';
import { axesOf, columnOf, type Axis, type Colour, type Figure, type Mark } from './figure';
import { mapBlocks } from './map-blocks';
import type { Block, Identity, Level } from './presentation';

// What the user's edits hold on to, so that they stay with a figure, an axis or a level wherever it comes to stand.

type Coloured = { name?: string; colour?: Colour };

/** A bar, box or interval that has a colour to itself is named by its place. */
function colouredIn(mark: Mark): Coloured[] {
  if (mark.type === 'rule' || mark.type === 'heatmap') return [];
  const name = 'name' in mark ? mark.name : undefined;
  if (mark.type === 'boxes') return mark.boxes.map((box) => ({ name: name ?? box.name, colour: box.colour }));
  const places = mark.type === 'bars' ? mark.at : mark.type === 'intervals' ? mark.names : [];
  const place = places.length === 1 && typeof places[0] === 'string' ? places[0] : undefined;
  return [{ name: name ?? place, colour: mark.colour }];
}

export const colouredInFigure = ({ panels }: Figure) => panels.flatMap(({ marks }) => marks.flatMap(colouredIn));

function colouredInBlock(block: Block): Coloured[] {
  switch (block.type) {
    case 'figure':
      return colouredInFigure(block);
    case 'table':
      return block.rows.flatMap(({ cells: [name], colour }) =>
        typeof name === 'string' && colour !== undefined ? [{ name, colour }] : [],
      );
    case 'tree':
      return (block.classes ?? []).map((name, colour) => ({ name, colour }));
    case 'dendrogram':
      return block.colours.map((colour) => ({ colour }));
    case 'watch':
      return block.legend;
    default:
      return [];
  }
}

/** A colour that a block does not name, as a dendrogram's, has the name that a table beside it gives. */
function levelsIn(coloured: readonly Coloured[], tabled: readonly Coloured[]): Level[] {
  const names = new Map<Colour | undefined, string>();
  for (const { name, colour } of [...coloured, ...tabled])
    if (name !== undefined && !names.has(colour)) names.set(colour, name);
  return [...new Set(coloured.map(({ colour }) => colour))].flatMap((colour) =>
    typeof colour === 'number' && names.has(colour) ? [{ name: names.get(colour)!, colour }] : [],
  );
}

/** The column whose levels have colours in a block. */
function colouredBy(block: Block, options: AnalysisOptions): string | undefined {
  if (block.type === 'watch') return block.legendTitle;
  if (block.type === 'figure' && block.colouredBy !== undefined) return block.colouredBy;
  if (options.kind === 'model') return targetNameIn(options.formula);
  return 'colour' in options ? options.colour : undefined;
}

function ownKeyOf(block: Block): readonly string[] {
  if (block.type === 'figure') return block.key ?? [block.title];
  return [block.type === 'tree' ? 'Tree' : block.type === 'dendrogram' ? 'Dendrogram' : block.type];
}

/** An analysis's blocks, each with its `identity`. */
export function identified(blocks: readonly Block[], options: AnalysisOptions): Block[] {
  const tabled: Coloured[] = [];
  mapBlocks(blocks, (block) => (block.type === 'table' && tabled.push(...colouredInBlock(block)), block));
  const target = 'formula' in options ? targetNameIn(options.formula) : undefined;
  const counts = new Map<string, number>();
  return mapBlocks(blocks, (block, tabs) => {
    const key = [...tabs, ...ownKeyOf(block)];
    const count = (counts.get(JSON.stringify(key)) ?? 0) + 1;
    counts.set(JSON.stringify(key), count);
    const identity: Identity = {
      key: count > 1 ? [...key, String(count)] : key,
      levels: levelsIn(colouredInBlock(block), tabled),
      colouredBy: colouredBy(block, options),
      target,
    };
    return { ...block, identity };
  });
}

export type AxisKey = Pick<AxisEdit, 'shows' | 'column'>;

export const isSameAxis = (a: AxisKey, b: AxisKey) => a.shows === b.shows && a.column === b.column;

/** An axis of counts or of residuals shows no column itself, and belongs to the one that the figure is about. */
export function axisKeyer(figure: Figure, { target }: Identity): (axis: Axis) => AxisKey {
  const subject = target ?? axesOf(figure).flatMap((axis) => columnOf(axis) ?? [])[0];
  return (axis) => {
    const column = columnOf(axis) ?? subject;
    return { shows: withNamesAs(axis.title, column === undefined ? [] : [column], () => '…'), column };
  };
}
