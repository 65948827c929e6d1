/**
 * Whether a name fits a pattern in which `*` is any text and `?` one character, in any letter case. Each `*` takes as
 * little as it can and only the last is ever widened, so no pattern is slow.
 */
export function fitsPattern(name: string, pattern: string): boolean {
  const [text, marks] = [name, pattern].map((each) => Array.from(each.toLowerCase()));
  let [at, mark, star, resume] = [0, 0, -1, 0];
  while (at < text.length) {
    if (marks[mark] === '*') [star, resume] = [mark++, at];
    else if (marks[mark] === '?' || marks[mark] === text[at]) [at, mark] = [at + 1, mark + 1];
    else if (star < 0) return false;
    else [at, mark] = [++resume, star + 1];
  }
  return marks.slice(mark).every((each) => each === '*');
}
