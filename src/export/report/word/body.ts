import type { Block } from '../../../present/presentation';
import type { DrawnBlock } from '../blocks';
import type { Report } from '../gather';
import { markup, type Markup } from '../markup';
import { captionOf, shownCode, shownStills, shownTabs, type Remark } from '../reading';
import { FAULT, openingOf, sectionsOf, type Passage } from '../sections';
import { LIGHT } from '../../../present/palette';
import { gridXml } from './grid';
import { BULLETS } from './parts';
import { hexOf } from './styles';
import { pivotOf, statsOf, tableOf, type WordTable } from './tables';
import { field, paragraph, run } from './text';

const HEADINGS = ['Heading1', 'Heading2', 'Heading3'] as const;

/** A paragraph or a table, or a figure that is still to be drawn. */
export type Piece = Markup | { figure: DrawnBlock; notes: Markup[] };

const heading = (level: number, text: string) => paragraph(HEADINGS[level - 1] ?? 'Heading3', text);

const itemOf = (list: number, runs: Markup[]) =>
  paragraph('ListParagraph', runs, markup`<w:numPr><w:ilvl w:val="0"/><w:numId w:val="${list}"/></w:numPr>`);

const notesOf = (notes: readonly string[] = []) => [...new Set(notes)].map((text) => itemOf(BULLETS, [run({ text })]));

function noteOf(remarks: readonly Remark[], isApa?: boolean): Markup[] {
  const text = captionOf(remarks);
  return text ? [paragraph('Note', [isApa && run({ text: 'Note. ', isItalic: true }), run({ text })])] : [];
}

/** The report from top to bottom, and how many numbered lists it has. */
export function bodyOf(report: Report): { pieces: Piece[]; lists: number } {
  const counts = { Table: 0, Figure: 0, lists: 0 };
  const isApa = report.tableStyle?.apa;

  /** Word keeps the numbers in order, and can refer to them. APA style gives the title a line of its own. */
  function caption(kind: 'Table' | 'Figure', title = '') {
    const number = [run({ text: `${kind} `, isBold: true }), field(`SEQ ${kind} \\* ARABIC`, ++counts[kind], true)];
    return paragraph('Caption', [number, title && run({ text: (isApa ? '\n' : '  ') + title, isItalic: isApa })]);
  }

  // Word joins tables that nothing parts.
  const table = (title: string | undefined, { grids, remarks }: WordTable): Piece[] => [
    caption('Table', title),
    ...grids.flatMap((grid, at) => [
      ...(at ? [paragraph('Caption', `Table ${counts.Table}, continued`)] : []),
      gridXml(grid),
    ]),
    ...noteOf(remarks, isApa),
  ];

  function blockOf(block: Block, level: number): Piece[] {
    const blocksOf = (blocks: readonly Block[], inner = level) => blocks.flatMap((each) => blockOf(each, inner));
    switch (block.type) {
      case 'figure':
      case 'dendrogram':
        return [caption('Figure', block.title), { figure: block, notes: noteOf([block.caption], isApa) }];
      case 'tree':
        return [caption('Figure', block.title), { figure: block, notes: [] }];
      case 'table':
        return table(block.title, tableOf(block));
      case 'pivot':
        return table(block.title, pivotOf(block));
      case 'stats':
        return block.stats.length ? table(block.title, statsOf(block)) : [];
      case 'findings':
        return [
          paragraph('Caption', [run({ text: block.title, isBold: true })]),
          ...block.findings.map(({ tag, text }) =>
            itemOf(BULLETS, [run({ text: `${tag}. `, isBold: true }), run({ text })]),
          ),
        ];
      case 'code': {
        const { text, remarks } = shownCode(block);
        return [
          paragraph('Caption', [run({ text: block.title, isBold: true })]),
          paragraph('Code', text),
          ...noteOf(remarks),
        ];
      }
      case 'text':
        return [paragraph('BodyText', block.text, markup`<w:spacing w:before="160"/>`), ...notesOf(block.notes)];
      case 'watch':
        return blocksOf(shownStills(block));
      case 'actions':
        return [];
      case 'tabs':
        return shownTabs(block).flatMap(({ title, blocks }) => [heading(level, title), ...blocksOf(blocks, level + 1)]);
      case 'row':
        return blocksOf(block.blocks);
    }
  }

  function passageOf(passage: Passage): Piece[] {
    switch (passage.type) {
      case 'lede':
      case 'remarks':
        return [paragraph('BodyText', passage.text)];
      case 'soft':
        return [paragraph('Note', passage.text)];
      case 'fault':
        return [paragraph('BodyText', [run({ text: `${FAULT} `, isBold: true }), run({ text: passage.text })])];
      case 'notes':
        return notesOf(passage.notes);
      case 'steps': {
        const list = BULLETS + ++counts.lists;
        return passage.steps.map(({ title, status, text }) =>
          itemOf(list, [
            run({ text: title, isStruck: status === 'off' }),
            run({ text: text ? `\n${text}` : '', colour: hexOf(LIGHT.softInk) }),
          ]),
        );
      }
      case 'own-steps':
      case 'table-steps':
        return [heading(2, passage.title), ...passage.passages.flatMap(passageOf)];
      case 'blocks':
        return passage.blocks.flatMap((block) => blockOf(block, 2));
    }
  }

  const pieces = [
    paragraph('Title', report.title),
    ...openingOf(report).flatMap(passageOf),
    ...sectionsOf(report).flatMap(({ title, passages }) => [heading(1, title), ...passages.flatMap(passageOf)]),
  ];
  return { pieces, lists: counts.lists };
}
