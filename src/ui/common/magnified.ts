/** Pixels of the screen to one of the element's own. Presenting magnifies a result, and pointer events know nothing of it. */
export function magnificationOf(element: Element): number {
  return element.closest('.stage') ? Number(getComputedStyle(element).getPropertyValue('--magnified') || 1) : 1;
}
