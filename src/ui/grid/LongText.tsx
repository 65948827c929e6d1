import './grid.css';

const SHORT = 24;
const TAIL = 12;

/** One line that gives way in the middle, since long names often differ only at the end. */
export function LongText({ text }: { text: string }) {
  if (text.length <= SHORT) return text;
  // A line break in a cell would be kept.
  const letters = Array.from(text.replaceAll(/\s+/g, ' '));
  return (
    <span className="long-text" title={text}>
      <span className="clipped">{letters.slice(0, -TAIL).join('')}</span>
      {letters.slice(-TAIL).join('')}
    </span>
  );
}
