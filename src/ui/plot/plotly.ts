import type * as PlotlyTypes from 'plotly.js';
import bar from 'plotly.js/lib/bar';
import box from 'plotly.js/lib/box';
import core from 'plotly.js/lib/core';
import heatmap from 'plotly.js/lib/heatmap';
import stages from 'plotly.js/src/plot_api/subroutines';
import { styleAlikePointsOnce } from './alike-points';
import { pauseBetween } from './in-turns';

// Only SVG traces, so that every plot works without WebGL and saves as a true vector file.
export const Plotly = core as unknown as typeof PlotlyTypes;
Plotly.register([bar, box, heatmap] as never);
styleAlikePointsOnce();
pauseBetween(stages);
