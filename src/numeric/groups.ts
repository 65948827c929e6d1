// Items are in groups numbered from 0. An item with a negative number is in none.

export function sizesOf(groups: Int32Array, groupCount: number): Int32Array {
  const sizes = new Int32Array(groupCount);
  for (let i = 0; i < groups.length; i++) if (groups[i] >= 0) sizes[groups[i]]++;
  return sizes;
}

/** Where each group starts once the items are in order of their groups, with the end last. */
export function startsOf(groups: Int32Array, groupCount: number): Int32Array {
  const sizes = sizesOf(groups, groupCount);
  const starts = new Int32Array(groupCount + 1);
  for (let group = 0; group < groupCount; group++) starts[group + 1] = starts[group] + sizes[group];
  return starts;
}

function dealItems(groups: Int32Array, next: Int32Array, items: Int32Array): void {
  for (let i = 0; i < groups.length; i++) if (groups[i] >= 0) items[next[groups[i]]++] = i;
}

/** The items group after group, ascending within each, and where each group starts, with the end last. */
export function byGroup(groups: Int32Array, groupCount: number) {
  const starts = startsOf(groups, groupCount);
  const items = new Int32Array(starts[groupCount]);
  dealItems(groups, starts.slice(), items);
  return { items, starts };
}

/** Each group's items, ascending. */
export function partition(groups: Int32Array, groupCount: number): Int32Array[] {
  const { items, starts } = byGroup(groups, groupCount);
  return Array.from({ length: groupCount }, (_, group) => items.slice(starts[group], starts[group + 1]));
}

// These two deal a value for each item into the places that `byGroup` gives the items. Every item must be in a group.

export function numbersByGroup(values: Float64Array, groups: Int32Array, starts: Int32Array): Float64Array {
  const dealt = new Float64Array(values.length);
  const next = starts.slice();
  for (let i = 0; i < values.length; i++) dealt[next[groups[i]]++] = values[i];
  return dealt;
}

export function codesByGroup(codes: Int32Array, groups: Int32Array, starts: Int32Array): Int32Array {
  const dealt = new Int32Array(codes.length);
  const next = starts.slice();
  for (let i = 0; i < codes.length; i++) dealt[next[groups[i]]++] = codes[i];
  return dealt;
}
