declare module 'plotly.js/src/components/drawing' {
  export interface PointDatum {
    selected?: number;
    /** The marker's radius, and whether it is open, which hovering reads. */
    mrc?: number;
    om?: boolean;
  }

  const drawing: {
    singlePointStyle: (
      datum: PointDatum,
      selection: { node(): Element },
      trace: { type: string; _arrayAttrs?: string[] },
      rules: object,
      ...rest: unknown[]
    ) => void;
  };
  export default drawing;
}

declare module 'plotly.js/src/plot_api/subroutines' {
  const stages: Record<'layoutStyles' | 'drawData', import('./in-turns').PlotlyStage>;
  export default stages;
}

declare module 'plotly.js/src/plots/cartesian/axes' {
  const axes: { drawOne: import('./in-turns').PlotlyStage };
  export default axes;
}
