import { counted, whole } from '../../core/words';
import { figure, type Axis, type Figure } from '../figure';

const MOST_BARS = 20;

/** The inputs that count for anything, the greatest first. */
export const byImportance = (importance: Record<string, number | null>) =>
  Object.entries(importance)
    .flatMap(([name, length]) => (length ? [{ name, length }] : []))
    .sort((a, b) => b.length - a.length);

/** A bar for each of the first inputs. */
export function inputBars(title: string, x: Axis, all: { name: string; length: number }[], caption: string): Figure {
  const shown = all.slice(0, MOST_BARS);
  const [at, lengths] = [shown.map(({ name }) => name), shown.map(({ length }) => length)];
  const more = all.length > shown.length ? ` The first ${MOST_BARS} of ${whole(all.length)} are drawn.` : '';
  return figure(
    title,
    {
      x,
      y: { title: '', scale: 'category' },
      marks: [{ type: 'bars', horizontal: true, at, lengths, colour: 'accent' }],
    },
    { caption: caption + more, height: 80 + 24 * shown.length },
  );
}

/** `caption` says what the shares are of. */
export function importanceFigure(importance: Record<string, number | null>, caption: string): Figure {
  const all = byImportance(importance);
  const idle = Object.keys(importance).length - all.length;
  const rest = idle ? ` ${counted(idle, 'other input has', 'other inputs have')} none.` : '';
  return inputBars(
    'Importance of the inputs',
    { title: 'Share of importance', format: 'percent' },
    all,
    caption + rest,
  );
}
