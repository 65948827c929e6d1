import drawing, { type PointDatum } from 'plotly.js/src/components/drawing';

interface Look extends Pick<PointDatum, 'mrc' | 'om'> {
  style: string;
  path: string;
}

const setUnlessSame = (point: Element, name: string, value: string) =>
  point.getAttribute(name) === value || point.setAttribute(name, value);

/**
 * plotly works out each point's style anew, twice in a drawing, which takes half of a scatter plot's time. Where a
 * trace's points are alike it now styles the first, selected and unselected, and the rest copy that.
 */
export function styleAlikePointsOnce(): void {
  const styleOne = drawing.singlePointStyle;
  // plotly makes `rules` afresh for each pass over a trace.
  const looks = new WeakMap<object, Look[] | undefined>();
  drawing.singlePointStyle = (datum, selection, trace, rules, ...rest) => {
    if (!looks.has(rules)) {
      const areAlike = trace.type === 'scatter' && trace._arrayAttrs?.every((name) => !name.startsWith('marker'));
      looks.set(rules, areAlike ? [] : undefined);
    }
    const known = looks.get(rules);
    const point = selection.node();
    const state = Number(Boolean(datum.selected));
    const look = known?.[state];
    if (look) {
      setUnlessSame(point, 'style', look.style);
      setUnlessSame(point, 'd', look.path);
      [datum.mrc, datum.om] = [look.mrc, look.om];
      return;
    }
    styleOne(datum, selection, trace, rules, ...rest);
    if (known)
      known[state] = {
        style: point.getAttribute('style')!,
        path: point.getAttribute('d')!,
        mrc: datum.mrc,
        om: datum.om,
      };
  };
}
