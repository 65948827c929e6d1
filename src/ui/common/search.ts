export interface Searchable {
  title: string;
  description?: string;
  /** Searched, but not shown. */
  keywords?: string;
  isDisabled?: boolean;
}

export interface Section<Command> {
  title: string;
  commands: Command[];
  /** Too many to list before anything is typed. */
  isSearchedOnly?: boolean;
}

const MOST_IN_A_SECTION = 40;

/** Lower case, without accents. */
const plain = (text: string) => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

export const wordsOf = (text: string) => plain(text).split(/[^\p{L}\d]+/u);

export const startsAWord = (text: string, start: string) => wordsOf(text).some((word) => word.startsWith(start));

/** The commands that have every word, the closest first. A section stands where its closest command would. */
export function search<Command extends Searchable>(sections: Section<Command>[], typed: string): Section<Command>[] {
  const query = plain(typed.trim());
  const words = query.split(/[\s-]+/);
  function distance(command: Command, section: string): number {
    const title = plain(command.title);
    const hasAll = (text: string) => words.every((word) => text.includes(word));
    const startAll = (text: string) => wordsOf(query).every((word) => startsAWord(text, word));
    const hasPhrase = (text: string) => ` ${wordsOf(text).join(' ')} `.includes(` ${wordsOf(query).join(' ')} `);
    const named = `${plain(section)} ${title}`;
    const described = `${named} ${plain(`${command.description ?? ''} ${command.keywords ?? ''}`)}`;
    if (!hasAll(described)) return -1;
    return [
      title === query,
      title.startsWith(query),
      startAll(title),
      hasPhrase(command.keywords ?? ''),
      startAll(named),
      startAll(described),
      hasAll(named),
      true,
    ].indexOf(true);
  }
  return sections
    .filter(({ isSearchedOnly }) => query || !isSearchedOnly)
    .map(({ title, commands }) => ({
      title,
      found: commands
        .map((command) => ({ command, far: distance(command, title) }))
        .filter(({ command, far }) => far >= 0 && !command.isDisabled)
        .sort((a, b) => a.far - b.far)
        .slice(0, MOST_IN_A_SECTION),
    }))
    .filter(({ found }) => found.length > 0)
    .sort((a, b) => a.found[0].far - b.found[0].far)
    .map(({ title, found }) => ({ title, commands: found.map(({ command }) => command) }));
}
