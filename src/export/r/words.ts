import { skippedWords, type WordsOptions } from '../../analyses/patterns/words';
import { tokenize } from '../../table/tokenize';
import { call, column, texts, type Code } from './code';

export function wordsCode(options: WordsOptions): Code {
  const { by, find = '', most } = options;
  const sought = tokenize(find);
  return [
    `data <- data[!is.na(${column(options.column)}), , drop = FALSE]`,
    `words <- tokenize(as.character(${column(options.column)}))`,
    `skipped <- ${texts(skippedWords(options))}`,
    `result <- head(commonest_words(words, skipped), ${most})`,
    'result',
    by !== undefined && [
      `marking <- lapply(${call('marking_words', 'words', `as_category(${column(by)})`, 'skipped')}, head, ${most})`,
      'marking',
    ],
    sought.length > 0 && [
      `found <- vapply(words, function(own) all(${texts(sought)} %in% own), TRUE)`,
      `head(data[found, ${texts([options.column])}, drop = FALSE], 200)`,
    ],
  ];
}
