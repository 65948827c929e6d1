/** A name for each of k clusters and then one for noise, no two alike. `plain` gives those that the user did not. */
export function clusterNames(
  given: readonly string[] | undefined,
  k: number,
  plain: (number: number) => string,
): string[] {
  const taken = new Set([plain(0)]);
  const names = Array.from({ length: k }, (_, c) => {
    let name = given?.[c]?.trim() || plain(c + 1);
    while (taken.has(name)) name += ` (${c + 1})`;
    taken.add(name);
    return name;
  });
  return [...names, plain(0)];
}
