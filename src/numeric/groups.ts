// Items are in groups numbered from 0. An item with a negative number is in none.

export function sizesOf(groups: Int32Array, groupCount: number): Int32Array {
  const sizes = new Int32Array(groupCount);
  for (let i = 0; i < groups.length; i++) if (groups[i] >= 0) sizes[groups[i]]++;
  return sizes;
}

/** The items group after group, ascending within each, and where each group starts, with the end last. */
export function byGroup(groups: Int32Array, groupCount: number) {
  const sizes = sizesOf(groups, groupCount);
  const starts = new Int32Array(groupCount + 1);
  for (let group = 0; group < groupCount; group++) starts[group + 1] = starts[group] + sizes[group];
  const items = new Int32Array(starts[groupCount]);
  const next = starts.slice();
  for (let i = 0; i < groups.length; i++) if (groups[i] >= 0) items[next[groups[i]]++] = i;
  return { items, starts };
}

/** Each group's items, ascending. */
export function partition(groups: Int32Array, groupCount: number): Int32Array[] {
  const { items, starts } = byGroup(groups, groupCount);
  return Array.from({ length: groupCount }, (_, group) => items.slice(starts[group], starts[group + 1]));
}
