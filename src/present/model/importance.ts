import { whole } from '../../core/words';
import { figure, type Figure } from '../figure';

const MOST_BARS = 20;

export const byImportance = (importance: Record<string, number | null>) =>
  Object.entries(importance)
    .map(([name, share]) => ({ name, share: share ?? 0 }))
    .sort((a, b) => b.share - a.share);

/** `caption` says what the shares are of. */
export function importanceFigure(importance: Record<string, number | null>, caption: string): Figure {
  const all = byImportance(importance);
  const shown = all.slice(0, MOST_BARS);
  return figure(
    'Importance of the inputs',
    {
      x: { title: 'Share of importance', format: 'percent' },
      y: { title: '', scale: 'category' },
      marks: [
        {
          type: 'bars',
          horizontal: true,
          at: shown.map(({ name }) => name),
          lengths: shown.map(({ share }) => share),
          colour: 'accent',
        },
      ],
    },
    {
      caption:
        all.length > shown.length ? `${caption} The first ${MOST_BARS} of ${whole(all.length)} are drawn.` : caption,
      height: 80 + 24 * shown.length,
    },
  );
}
