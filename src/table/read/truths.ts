const isTruth = (text: string) => text.length < 6 && /^(true|false)$/i.test(text);

/**
 * The one spelling for each other spelling of true or false among a category's texts: that of the `known` levels of an
 * earlier file, or else the first.
 */
export function truthRespellings(texts: readonly string[], known: readonly string[] = []): [string, string][] {
  const truths = texts.filter(isTruth);
  const usual = truths.length ? [...known.filter(isTruth), ...truths] : [];
  const pairs = truths.map((text): [string, string] => [
    text,
    usual.find((other) => other.toLowerCase() === text.toLowerCase())!,
  ]);
  return pairs.filter(([text, kept]) => text !== kept);
}
