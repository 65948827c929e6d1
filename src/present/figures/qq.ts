import { whole } from '../../core/words';
import type { Qq } from '../../numeric/qq';
import { figure, type Panel } from '../figure';

/** `column` names the table's column, where the values are that column's own. */
export const qqPanel = ({ scores, values, rows, band }: Qq, title: string, column?: string): Panel => ({
  x: { title: 'Normal quantile' },
  y: { title, column },
  marks: [
    { type: 'band', colour: 'muted', x: band.x, low: band.low, high: band.high },
    { type: 'line', colour: 'contrast', x: band.x, y: band.line },
    { type: 'points', colour: 'accent', x: scores, y: values, rows },
  ],
});

export const qqCaption = ({ rows, total }: Qq) =>
  'Normal values follow the line, and each falls inside the band 95% of the time.' +
  (rows.length < total
    ? ` Of ${whole(total)} points, those that would cover one another are neither drawn nor selected by a box.`
    : '');

export const qqFigure = (qq: Qq, title: string, column?: string) =>
  figure('Normal QQ plot', qqPanel(qq, title, column), { caption: qqCaption(qq) });
