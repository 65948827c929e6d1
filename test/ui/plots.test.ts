import { expect, test } from 'vitest';
import { figure, type Panel } from '../../src/present/figure';
import { LIGHT } from '../../src/present/palette';
import { boxPick } from '../../src/ui/plot/box';
import { FIRST_TURN, flattened } from '../../src/ui/plot/cloud';
import { compose } from '../../src/ui/plot/compose';
import { boxFor } from '../../src/ui/plot/ranges';

const AXES = { x: { title: '' }, y: { title: '' } };

function heatmap(count, width, zoomed?) {
  const names = Array.from({ length: count }, (_, i) => `c${i}`);
  const grid = (cell) => names.map(() => names.map(() => cell));
  const mark = {
    type: 'heatmap',
    name: 'r',
    scale: 'diverging',
    x: names,
    y: names,
    cells: grid(0),
    text: grid('−0.25*'),
    details: grid('p = 1'),
  };
  const panel = { ...AXES, marks: [mark] } as Panel;
  return compose(figure('', panel), { width, palette: LIGHT, turn: FIRST_TURN, zoomed });
}

test('a heat map’s numbers shorten and then go as its cells narrow', () => {
  const written = (width) => (heatmap(11, width).data[0] as { text?: string[][] }).text?.[0][0];
  expect([900, 450, 300].map(written)).toEqual(['−0.25*', '−.25*', undefined]);
});

test('a cell’s hover names its row and column', () => {
  expect((heatmap(3, 800).data[0] as { hovertext: unknown }).hovertext[0][2]).toBe('c0<br>c2<br>p = 1');
});

test('zooming in names the categories that had no room', () => {
  const named = (zoomed) => heatmap(200, 800, zoomed).layout.xaxis.ticktext;
  expect(named(undefined)).not.toContain('c11');
  expect(named({ xaxis: [9.5, 19.5] })).toContain('c11');
});

test('a box takes the parts of a stack that it touches', () => {
  const bars = (name) => ({
    type: 'bars',
    horizontal: true,
    at: ['a', 'b'],
    lengths: [1, 2],
    conditions: [`a${name}`, `b${name}`],
  });
  const panel = { ...AXES, marks: [bars(1), bars(2)] } as Panel;
  expect(boxPick(panel, { x: [1.2, 1.8], y: [0.2, 0.8] })).toEqual({ condition: 'b1 || a2' });
  expect(boxPick(panel, { x: [3, 4], y: [-0.5, 0.5] })).toEqual({ rows: [] });
});

test('a part of a panel becomes ranges in the data’s units, on logarithmic and falling axes', () => {
  const axes = { x: { title: '', scale: 'log' }, y: { title: '' } } as const;
  const box = boxFor({ panel: 1, x: [0.25, 0.5], y: [0, 0.25] }, { xaxis2: [0, 4], yaxis2: [8, 0] }, axes);
  expect(box).toEqual({ x: [10, 100], y: [6, 8] });
});

test('a lopsided cloud is drawn in the middle of its panel', () => {
  const far = [-1, 9];
  const cloud = { ...AXES, z: { title: '' }, equalAxes: true, marks: [{ type: 'points', x: far, y: far, z: far }] };
  const { panel } = flattened(cloud as Panel, FIRST_TURN, { width: 600, height: 500 });
  const [low, high] = panel.marks.find((mark) => mark.type === 'points').y as number[];
  expect(low + high).toBeCloseTo(panel.y.range[0] + panel.y.range[1]);
});

test('a heat map’s numbers are white only on its deepest cells', () => {
  const cells = [[0.6, -0.95]];
  const mark = { type: 'heatmap', name: 'r', scale: 'diverging', x: ['a', 'b'], y: ['c'], cells, text: [['<', '>']] };
  const { data } = compose(figure('', { ...AXES, marks: [mark] } as Panel), {
    width: 800,
    palette: LIGHT,
    turn: FIRST_TURN,
  });
  expect(data[0]).toMatchObject({
    text: [['&lt;', '<span style="color:#fff">&gt;</span>']],
    textfont: { color: LIGHT.ink },
  });
});
