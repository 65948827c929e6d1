const twoDigits = (value: number) => String(value).padStart(2, '0');

/** Seconds as a time, with hours that run on past a day: 8:30:00, 37:30:00, 0:00:10.23. */
export function durationText(seconds: number, decimals = 3): string {
  const size = Math.abs(seconds);
  if (!(size < 1e15)) return String(seconds);
  const [whole, fraction = ''] = size.toFixed(decimals).split('.');
  const [total, digits] = [Number(whole), fraction.replace(/0+$/, '')];
  const clock = `${Math.floor(total / 3600)}:${twoDigits(Math.floor(total / 60) % 60)}:${twoDigits(total % 60)}`;
  return `${seconds < 0 && (total || digits) ? '-' : ''}${clock}${digits && `.${digits}`}`;
}

/** Without seconds where there are none. Two parts are hours and minutes, as they are when read. */
export const briefDurationText = (seconds: number, decimals?: number) =>
  durationText(seconds, decimals).replace(/:00$/, '');
